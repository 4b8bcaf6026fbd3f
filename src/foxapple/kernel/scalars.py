"""Those of the intrinsics that plain Python can run without loading NumPy."""

from foxapple.kernel.decorators import helper


def count(mask: int) -> int:
    """Return the number of set bits."""
    return (int(mask) % 2**64).bit_count()


def lowest(mask: int) -> int:
    """Return the index of the lowest set bit, or 64 if there is none."""
    return count(~int(mask) & int(mask) - 1)


def clip(number: int, low: int, high: int) -> int:
    """Return the nearest number from `low` to `high`."""
    return min(max(number, low), high)


@helper
def exp(x: float) -> float:
    """Return about e**x for small x. It is positive, and rises everywhere above -64."""
    y = (x if x > -64.0 else -64.0) / 64.0
    y = 1.0 + y + 0.5 * y * y
    for _ in range(6):
        y *= y
    return y
