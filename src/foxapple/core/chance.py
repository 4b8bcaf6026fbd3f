"""Random choices that a seed repeats on every platform and in every Python version."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A stream of choices: BLAKE2 over a counter. With no seed, the key comes from `secrets`.

    Labels split one seed into unrelated streams, such as one for each game of a match.

    >>> Chance(7, "deal").shuffled("abcde") == Chance(7, "deal").shuffled("abcde")
    True
    """

    def __init__(self, seed: int | str | None = None, *labels: int | str) -> None:
        text = "\x1f".join(map(str, (seed, *labels))).encode()
        self._key = secrets.token_bytes(32) if seed is None else hashlib.blake2s(text).digest()
        self._drawn = 0

    def below(self, limit: int) -> int:
        """Return a whole number from 0 to `limit` − 1. With 128 bits, the bias is negligible."""
        self._drawn += 1
        digest = hashlib.blake2s(self._drawn.to_bytes(8), key=self._key, digest_size=16).digest()
        return int.from_bytes(digest) % limit

    def random(self) -> float:
        """Return a number from 0 up to, but never, 1."""
        return self.below(2**53) / 2**53

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            pick = self.below(last + 1)
            result[last], result[pick] = result[pick], result[last]
        return result
