"""Puzzles of the Duet, as a worksheet draws them: the path, and both hands face up."""

from collections.abc import Sequence

from foxapple.core.puzzles import Puzzle
from foxapple.core.seats import SEATS, Names
from foxapple.duet.paper import figures
from foxapple.duet.rules.cards import FOXES, GAZELLE, GIFT, HEIR, MUSICIAN
from foxapple.duet.rules.state import State
from foxapple.paper import art, columns
from foxapple.paper.columns import Text
from foxapple.paper.pen import Box, Pen
from foxapple.paper.worksheet import Worksheet

_NAMES: Names = {"A": "A", "B": "B"}
_TOLD = ("play", "foxes", "swap", "keep", "gifts", "trick", "move", "off", "gem")
_HAND, _CARD = 63.0, 13.6


def _start(puzzle: Puzzle) -> State:
    state = puzzle.record.state
    assert isinstance(state, State)
    return state


def _intro(pen: Pen, puzzles: Sequence[Puzzle]) -> str:
    words = [pen.say("paper.puzzles.duet")]
    if any(_start(puzzle).options.abilities for puzzle in puzzles):
        for rank in (MUSICIAN, FOXES, GAZELLE, GIFT, HEIR):
            words.append(
                f"{pen.say(f'ability.{rank}')} ({rank}): {pen.say(f'ability.{rank}.text')}"
            )
    return " ".join(words)


def _title(pen: Pen, puzzle: Puzzle) -> str:
    state = _start(puzzle)
    parts = [pen.say("paper.puzzles.leads", name=state.leader)]
    parts.append(pen.say(f"paper.puzzles.paws.{state.options.paws}"))
    parts += [pen.say("paper.puzzles.abilities")] * state.options.abilities
    return " · ".join(parts)


def _question(pen: Pen, box: Box, puzzle: Puzzle) -> None:
    state = _start(puzzle)
    table = box._replace(width=box.width - 22)
    figures.path_in_play(pen, table._replace(height=box.height - 22).inset(1), state.path)
    cards = table.below(box.height - 22)._replace(height=18)
    for seat, left in zip(SEATS, (cards.x, cards.right - _HAND), strict=True):
        hand = state.hand(seat)
        width = min(_CARD * len(hand), _HAND)
        held = cards._replace(x=left + (_HAND - width) * (seat == "B"), width=width)
        for card, place in zip(hand, held.columns(len(hand), 0), strict=True):
            figures.card_face(pen, place, card)
        pen.label(held.below(19)._replace(height=3), seat, 10)
    decree = cards._replace(x=cards.centre[0] - 10, width=20)
    figures.card_face(pen, decree, state.decree)
    pen.label(decree.below(19)._replace(height=3), pen.say("paper.puzzles.trump"), 8, art.FADED)


def _answer(pen: Pen, box: Box, puzzle: Puzzle) -> None:
    """Tell the solution, a paragraph for each trick."""
    start = state = _start(puzzle)
    for move in puzzle.line:
        state = state.play(move)
    tricks: list[list[str]] = []
    played = 0
    for event in state.events[len(start.events) :]:
        played += event.kind == "play"
        if played > 2 * len(tricks):
            tricks.append([])
        if event.kind in _TOLD:
            tricks[-1].append(event.message(_NAMES).text(pen.lang))
    lines = [Text(" ".join(rest), lead_in=first) for first, *rest in tricks]
    columns.write(pen, lines, box.below(2), largest=10)


WORKSHEET = Worksheet(figures.rulebook("full"), (1, 4), _intro, _title, _question, _answer)
