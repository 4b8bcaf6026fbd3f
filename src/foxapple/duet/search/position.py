"""Turns a seat's view into the kernels' records. A search knows nothing but that view."""

import pathlib
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import product
from operator import or_
from typing import Any

import numpy as np

from foxapple.core.chance import Chance
from foxapple.core.seats import SEATS, Seat, other
from foxapple.duet.rules.cards import DECK, INDEX
from foxapple.duet.rules.memory import remember
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.outcome import Event
from foxapple.duet.rules.path import Path
from foxapple.duet.rules.tricks import marker_moves
from foxapple.duet.rules.view import View
from foxapple.duet.search import layout
from foxapple.duet.search.layout import Board, RoundState, Rules, Workspace

WEIGHTS = pathlib.Path(__file__).parent / "weights"
CONSOLATION = 0.02
_WORKSPACES = threading.local()


@dataclass(frozen=True, slots=True)
class Position:
    """A round as one seat knows it.

    `start` is the state at the deal, where the partner holds only the cards that it has since
    shown. It also held `hidden` of the `unseen` cards, and holds those still.
    """

    rules: Rules
    start: RoundState
    history: Any
    partner: int
    unseen: int
    hidden: int


def read_position(view: View) -> Position:
    assert view.seat
    events, memory = view.events[view.round_start :], remember(view)
    deal = events[0]
    assert deal.seat
    start = open_round(_path_at_deal(view), view.round, deal.seat, deal.cards[0])
    start["hands"][SEATS.index(view.seat)] = mask(memory.dealt)
    partner = SEATS.index(other(view.seat))
    start["hands"][partner] = mask(memory.shown)
    history = np.array(read_history(events), np.int64).reshape(-1, 2)
    rules = read_rules(view.options, view.first)
    return Position(rules, start, history, partner, mask(memory.unseen), memory.hidden)


def open_workspace(network: str) -> Workspace:
    """Return this thread's workspace for a network. Its tables serve one search after another."""
    if network not in (kept := _WORKSPACES.__dict__):
        if len(kept) >= 2:  # one game's two networks
            del kept[next(iter(kept))]
        kept[network] = layout.blank(layout.WORKSPACE)
        kept[network]["weights"] = load_weights(network)
    kept[network] = kept.pop(network)
    return kept[network]


def mask(cards: Iterable[str]) -> int:
    return sum(1 << INDEX[card] for card in cards)


@lru_cache(maxsize=64)
def network_for(options: Options) -> str:
    """Name the network to use: a rule set's own for the three levels, or else a general one."""
    for rules in ("basic", "full"):
        usual = [Options.read({"rules": rules, "level": level}) for level in (1, 2, 3)]
        if any((options.board, options.switches) == (o.board, o.switches) for o in usual):
            return rules
    return "any-full" if options.abilities else "any-basic"


@cache
def load_weights(name: str) -> Any:
    return np.load(WEIGHTS / f"{name}.npy")


@lru_cache(maxsize=64)
def read_rules(options: Options, first: Seat) -> Rules:
    """Return the switches as numbers, and the plain rules of a trick as look-up arrays."""
    rules, board = layout.blank(layout.RULES), options.board
    by_rank = [
        [
            sum(1 << _outcome("B", "B", m) for m in marker_moves("B", a, b, options))
            for b in DECK[:10]
        ]
        for a in DECK[:10]
    ]
    allows: list[int] = []
    replies = [0] * (3 * 30 * layout.OUTCOMES)
    for trump, led, reply in product(range(3), range(30), range(30)):
        beats = reply > led if led // 10 == reply // 10 else reply // 10 == trump
        allows.append(
            by_rank[reply % 10][led % 10] << 1 if beats else by_rank[led % 10][reply % 10]
        )
        for outcome in _bits(allows[-1]):
            replies[(30 * trump + led) * layout.OUTCOMES + outcome] |= 1 << reply
    outcomes = _bits(reduce(or_, allows))
    rules["allows"].flat, rules["replies"].flat = allows, replies
    rules["outcomes"][: len(outcomes)], rules["used"] = outcomes, len(outcomes)
    rules["salt"] = Chance(repr(options), first).below(2**62)
    rules["both"], rules["abilities"] = options.paws == "both", options.abilities
    rules["last_tile"] = options.defeat == "last-tile"
    rules["opposite"], rules["alternate"] = options.cover == "opposite", options.lead == "alternate"
    rules["paws"], rules["pace"] = board.paws, min(sum(board.paws) * (1 + rules["both"]) // 6, 9)
    rules["plus"] = sum(1 << layout.START + space for space in board.growing)
    rules["first"], rules["consolation"] = SEATS.index(first), CONSOLATION
    return rules


def read_board(path: Path, number: int, leader: Seat) -> Board:
    """Return the board at the start of round `number`."""
    board, start = layout.blank(layout.BOARD), layout.START
    board["gems"][start + path.low : start + path.high + 1] = path.gems
    board["marker"], board["low"], board["high"] = (start + space for space in path[:3])
    board["left"], board["tiles"] = sum(path.gems), path.tiles
    board["round"], board["leader"] = number - 1, SEATS.index(leader)
    return board


def open_round(path: Path, number: int, leader: Seat, decree: str) -> RoundState:
    """Return the state at the start of a round, with both hands still empty."""
    state = layout.blank(layout.ROUND_STATE)
    state["board"] = read_board(path, number, leader)
    state["turn"], state["decree"] = SEATS.index(leader), INDEX[decree]
    state["led"] = state["followed"] = layout.NONE
    state["maybe"] = layout.DECK ^ mask([decree])
    return state


def read_history(events: Iterable[Event]) -> list[tuple[int, int]]:
    """Return a round's events as (phase, action), without a gift that has not crossed yet."""
    history: list[tuple[int, int]] = []
    leader: Seat | None = None
    player: Seat | None = None
    for kind, seat, cards, target, number, _ in events:
        if kind == "deal":
            leader = seat
        elif kind == "play":
            history.append((layout.PLAY, INDEX[cards[0]]))
            player = seat
        elif kind == "foxes":
            history.append((layout.NAME, SEATS.index(target)))
        elif kind in ("swap", "keep"):
            history.append((layout.SWAP, INDEX[cards[0]] if cards else layout.KEEP))
        elif kind == "gifts":
            history += [(layout.GIVE, INDEX[card]) for card in cards[:: 1 if player == "A" else -1]]
        elif kind in ("move", "off") and number is not None:
            history.append((layout.MOVE, _outcome(leader, seat, number)))
            leader = seat
    return history


def read_action(move: str, leader: Seat) -> int:
    """Return a move of the plain rules as the kernels' action."""
    seat, kind, target = parse_move(move)
    if kind == "move":
        return _outcome(leader, seat, int(target))
    if kind in ("foxes", "forest"):
        return SEATS.index(target)
    return layout.KEEP if kind == "keep" else INDEX[target]


@cache
def _bits(number: int) -> list[int]:
    return [bit for bit in range(number.bit_length()) if number >> bit & 1]


def _outcome(leader: Seat | None, winner: Seat | None, move: int) -> int:
    return 2 * (layout.REACH + (move if winner == "B" else -move)) + (winner != leader)


def _path_at_deal(view: View) -> Path:
    path = Path.of(view.options.board)
    for event in view.events[: view.round_start]:
        if event.kind in ("move", "off"):
            path = path._replace(marker=event.space or 0)
        elif event.kind == "gem":
            path = path.with_gem(path.marker, -1)
        elif event.kind == "tile" and event.target:
            path = path.covered(event.target)
        elif event.kind == "grow":
            for space in view.options.board.growing:
                path = path.with_gem(space)
    return path
