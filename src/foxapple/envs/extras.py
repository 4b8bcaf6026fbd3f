"""The optional libraries, and what to do when one is missing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Turn a failed import within the block into advice to install `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'In Foxapple\'s folder, run: pip install ".[{extra}]"'
        raise ModuleNotFoundError(
            f"{error}: this needs the {extra} extra. {advice}", name=error.name
        ) from None
