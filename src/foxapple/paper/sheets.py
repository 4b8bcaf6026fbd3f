"""What a game declares in order to be printed."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from foxapple.core.parsing import Json, read_number, tidy
from foxapple.paper.pen import Pen

Sheet: TypeAlias = Callable[[Json, int | None], Callable[[Pen], None]]
"""Takes checked options and a seed, does any slow work, and returns what draws the pages."""


def read_count(name: str, most: int, value: object) -> int:
    """Return a number from 1 to `most`, which a command line gives as text."""
    digits = tidy(value) if isinstance(value, str) else ""
    return read_number(name, int(digits) if re.fullmatch("[0-9]{1,9}", digits) else value, 1, most)


@dataclass(frozen=True)
class GamePaper:
    """A game's sheets. Its ``paper.sheets`` module has one of these, named ``PAPER``."""

    sheets: Mapping[str, Sheet]
    """By name. The PDF's title is the catalogue's ``paper.title.NAME``."""
    options: Mapping[str, Callable[[object], object]] = field(default_factory=dict)
    """The reader of each argument that the game adds to `render`."""
    handouts: Collection[str] = ()
    """The sheets for a class. Their pages go to different people, and may carry square codes."""
    vivid: Collection[str] = ()
    """The pictures whose colour matters to the game. They fade less when ink is saved."""
