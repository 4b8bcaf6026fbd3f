"""Refereeing for people who play with the real box, and so have no record of their game."""

from __future__ import annotations

from typing import NamedTuple

from foxapple.core.errors import OptionError
from foxapple.core.parsing import read_number
from foxapple.core.seats import Seat
from foxapple.duet.rules.cards import FOXES, GAZELLE, HAND, HEIR, MUSICIAN, ROUNDS, card_name, rank
from foxapple.duet.rules.notation import Move
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.outcome import score_parts
from foxapple.duet.rules.path import Path
from foxapple.duet.rules.position import Position
from foxapple.duet.rules.turns import apply_move, trick_winner_and_moves
from foxapple.locales import Message

SIDES: dict[int | str, str] = {1: "A", 2: "B", 3: "B"}
"""The side of the box's board that each level is played on."""


class Landing(NamedTuple):
    """One move that the trick's winner may choose, and the path after it."""

    path: Path
    lost: bool
    words: list[Message]


class Ruling(NamedTuple):
    winner: Seat
    reasons: list[Message]
    landings: list[Landing]


def read_path(options: Options, marker: int, low: int, high: int) -> Path:
    """Return the path that is open from `low` to `high`. Each covered space has cost a tile.

    Nobody has said where the gems lie, so every space has two, and no move takes the last.
    """
    board = options.board
    low, high = read_number("low", low, board.low, 0), read_number("high", high, 0, board.high)
    tiles = board.tiles - (low - board.low) - (board.high - high)
    if tiles < _fewest_tiles(options):
        raise OptionError("error.duet.box.tiles")
    return Path(read_number("marker", marker, low, high), low, high, tiles, (2,) * (high - low + 1))


def judge_trick(
    options: Options, path: Path, trump: str, leader: Seat, led: str, reply: str
) -> Ruling:
    """Play two cards by the rules, with A at the left end of the path, and say what follows."""
    if led == reply:
        raise OptionError("error.duet.box.same")
    hands = ((led,), (reply,))  # any cards, so that the round goes on
    state = Position(options, leader, (), path, 1, hands, f"{trump}1", leader, (led, reply))
    winner, moves = trick_winner_and_moves(state)
    winning, losing = (led, reply) if winner == leader else (reply, led)
    reasons = [_why_it_wins(winning, losing, trump), *_notes(options, winning, losing, led)]
    return Ruling(winner, reasons, [_landing(state, winner, steps) for steps in moves])


def spare_tiles(options: Options, round: int) -> tuple[int, int]:
    """Return the fewest and the most tiles that a win in this round can leave unused."""
    return _fewest_tiles(options), options.board.tiles - (round - 1)


def count_score(options: Options, round: int, cards: int, tiles: int) -> dict[str, int]:
    """Return the parts of the score of a win that left `cards` in each hand."""
    round = read_number("round", round, 1, ROUNDS)
    cards = read_number("cards", cards, 0, HAND - 1)
    tiles = read_number("tiles", tiles, *spare_tiles(options, round))
    return score_parts(options.board.score, 2 * cards, round, tiles)


def _fewest_tiles(options: Options) -> int:
    return int(options.defeat == "last-tile")


def _why_it_wins(winning: str, losing: str, trump: str) -> Message:
    cause = "higher" if winning[0] == losing[0] else "trump" if winning[0] == trump else "led"
    return Message.of(f"box.wins.{cause}", card=card_name(winning), other=card_name(losing))


def _notes(options: Options, winning: str, losing: str, led: str) -> list[Message]:
    """Say which paws count, and which abilities and duties the cards bring."""
    ranks = [rank(winning), rank(losing)]
    first, second = (options.board.paws[number - 1] for number in ranks)
    notes = [Message.of(f"box.paws.{options.paws}", first=first, second=second, sum=first + second)]
    abilities = ranks if options.abilities else []
    if GAZELLE in abilities:
        notes.append(Message.of("box.gazelles" if ranks[0] == ranks[1] else "box.gazelle"))
    if MUSICIAN in abilities:
        notes.append(Message.of("box.musician"))
    if FOXES in abilities:
        notes.append(Message.of("box.foxes"))
    if winning[0] != losing[0]:
        notes.append(Message.of("box.heir" if abilities and rank(led) == HEIR else "box.follow"))
    return notes


def _landing(state: Position, winner: Seat, steps: int) -> Landing:
    after = apply_move(state, Move(winner, "move", str(steps)))
    walk = f"box.walk.{'A' if steps < 0 else 'B'}" if steps else "box.stay"
    stays_on = after.events[0].kind == "move"
    then = "box.gem" if stays_on else "box.lost" if after.result else "box.off"
    words = [Message.of(walk, count=abs(steps)), Message.of(then)]
    return Landing(after.path, after.result is not None, words)
