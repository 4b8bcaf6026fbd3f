"""What the games' compiled searches are built from. Private: no game imports Numba itself.

Defining a kernel loads no compiler. Its first call does, through `native`, or in a browser `wasm`.
"""

from foxapple.kernel.decorators import KERNELS, helper, kernel

__all__ = ["KERNELS", "helper", "kernel"]
