"""What the terminal needs from each game's drawing code."""

from __future__ import annotations

from typing import Any, Protocol, cast

from rich.text import Text

from foxapple.core.parsing import Json
from foxapple.core.seats import Names
from foxapple.games import game_part, get_game
from foxapple.locales import Message
from foxapple.terminal.screen import Screen


class Picture(Protocol):
    """A module with these functions. Each takes a view, so none can show a secret."""

    def variants(self, options: Json) -> list[Message | str]:
        """The options in words."""

    def draw(self, view: Any, names: Names, screen: Screen) -> list[Text]:
        """The table in at most 14 lines of 79 columns. Nothing may depend on colour."""

    def describe(self, view: Any, names: Names, whole: bool) -> list[Message]:
        """The table in sentences: the `whole` of it, or just what the next choice needs."""

    def question(self, view: Any, names: Names) -> Message:
        """What the seat must choose now, and what it may type."""

    def complete(self, typed: str, view: Any, screen: Screen) -> str:
        """The move that a short answer to the question means."""

    def shorten(self, move: str, screen: Screen) -> str:
        """The shortest answer that means `move`."""


def picture_of(game: str) -> Picture:
    return cast(Picture, game_part(get_game(game), "terminal"))
