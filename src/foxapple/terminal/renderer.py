"""What the terminal needs from each game's drawing code."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from rich.text import Text

from foxapple.core.errors import OptionError
from foxapple.core.parsing import Json
from foxapple.core.seats import Names
from foxapple.core.state import Event, View
from foxapple.games import game_part, get_game
from foxapple.locales import Message
from foxapple.terminal.screen import Screen

V = TypeVar("V", bound=View)


class Renderer(ABC, Generic[V]):
    """Draws one game. It is given only views, so it cannot show a secret.

    A game's ``terminal`` module has one, named ``RENDERER``.
    """

    @abstractmethod
    def variants(self, options: Json) -> list[Message | str]:
        """Return the options in words."""

    @abstractmethod
    def draw(self, view: V, names: Names, screen: Screen) -> list[Text]:
        """Return the table in at most 14 lines of 79 columns. Nothing may depend on colour."""

    @abstractmethod
    def describe(self, view: V, names: Names, whole: bool) -> list[Message]:
        """Return the table in sentences: the `whole` of it, or what the next choice needs."""

    @abstractmethod
    def question(self, view: V, names: Names) -> Message:
        """Say what the seat must choose now, and what it may type."""

    @abstractmethod
    def complete(self, typed: str, view: V, screen: Screen) -> str:
        """Return the move that a short answer to the question means."""

    @abstractmethod
    def shorten(self, move: str, screen: Screen) -> str:
        """Return the shortest answer that means `move`."""

    def narrates(self, event: Event) -> bool:
        """Return whether an event is told in words. One that the table shows need not be."""
        return True

    def notation(self, view: V) -> str | None:
        """Return the state as a line that other commands read, if the game has such a form."""
        return None


def renderer_of(name: str) -> Renderer[View]:
    """Return the renderer of the game `name`; raises `OptionError` if it has none."""
    part = game_part(get_game(name), "terminal")
    if part is None:
        raise OptionError("terminal.no-renderer", game=Message.of(f"game.{name}"))
    renderer: Renderer[View] = part.RENDERER
    return renderer
