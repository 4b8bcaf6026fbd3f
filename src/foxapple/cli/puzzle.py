"""``foxapple puzzle``, for any game whose package has a ``puzzles`` part."""

from __future__ import annotations

from foxapple.cli import output
from foxapple.cli.command import Command, Option
from foxapple.cli.flags import GAME, JSON, whole_number
from foxapple.core.errors import OptionError
from foxapple.core.puzzles import Puzzle
from foxapple.games import GAMES, game_part, get_game
from foxapple.locales import Message


def puzzle(name: str, grade: str, number: str, as_json: bool = False) -> None:
    game = get_game(name)
    part = game_part(game, "puzzles")
    if part is None:
        known = tuple(other.name for other in GAMES.values() if game_part(other, "puzzles"))
        raise OptionError("cli.puzzle.none", game=Message.of(f"game.{game.name}"), known=known)
    chosen = whole_number("--grade", grade), whole_number("--number", number)
    with output.progress("cli.puzzle.busy", 1):
        found: Puzzle = part.make_puzzle(*chosen)
    if as_json:
        fields = {"record": found.record.to_json(), "line": list(found.line)}
        output.show_json(fields | found.conditions)
        return
    from foxapple.terminal import show_record

    show_record(found.record, steps=False, file=None, lang=output.SPOKEN.get())
    output.show(found.task)
    output.show(Message.of("cli.puzzle.line", moves=found.line))


PUZZLE = Command(
    "puzzle",
    puzzle,
    [GAME, Option("--grade", "1|2|3", required=True), Option("--number", "N", required=True), JSON],
)
