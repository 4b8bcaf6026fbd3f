"""What a game declares in order to be printed."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from foxapple.core.parsing import Json
from foxapple.paper.pen import Pen

Sheet: TypeAlias = Callable[[Json, int | None], Callable[[Pen], None]]
"""Takes checked options and a seed, does any slow work, and returns what draws the pages."""


@dataclass(frozen=True)
class GamePaper:
    """A game's sheets. Its ``paper.sheets`` module has one of these, named ``PAPER``."""

    sheets: Mapping[str, Sheet]
    """By name. The PDF's title is the catalogue's ``paper.title.NAME``."""
    options: Mapping[str, Callable[[object], object]] = field(default_factory=dict)
    """The reader of each argument that the game adds to `render`."""
    vivid: Collection[str] = ()
    """The pictures whose colour matters to the game. They fade less when ink is saved."""
