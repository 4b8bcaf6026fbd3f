"""Real games, played with open hands until only a few gems and a few cards are left.

Every numbered puzzle rests on these choices, so they must never change.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, permutations
from typing import NamedTuple

from foxapple.core.chance import Chance
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, other
from foxapple.core.slicing import checkpoint
from foxapple.duet.puzzles.runs import gems_left
from foxapple.duet.rules import dealing
from foxapple.duet.rules.cards import FOXES, GIFT, HAND, in_order, rank
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.state import State
from foxapple.duet.rules.tricks import follower_wins, marker_moves, playable

_LEVELS = (1, 1, 2)
_OFF_THE_PATH = -100
_REDEALS = 30


class Kind(NamedTuple):
    """The rule set, the gems that are left, and how many cards each hand may hold."""

    rules: str
    gems: int
    cards: tuple[int, ...]


class Endgame(NamedTuple):
    """A position between two tricks, and the moves that lead to it from its deals."""

    state: State
    moves: tuple[str, ...]

    def record(self) -> Record:
        state = self.state
        return Record(State.begin(state.options, state.first, state.deals), self.moves)


def find_endgames(kind: Kind, chance: Chance) -> Iterator[Endgame]:
    """Yield positions of one kind, without end."""
    while True:
        checkpoint()
        options = Options.read({"rules": kind.rules, "level": chance.choice(_LEVELS)})
        state = dealing.shuffle(options, chance.choice(SEATS), chance)
        moves: list[str] = []
        while state.to_act and gems_left(state) >= kind.gems:
            few = gems_left(state) == kind.gems and len(state.hands[0]) in kind.cards
            if few and state.phase == "play" and not state.trick and _within_reach(state):
                redealt = filter(_is_clear, _redealt(state, chance))
                yield from (Endgame(each, tuple(moves)) for each in redealt)
            moves.append(_move(state, kind, chance))
            state = state.play(moves[-1])


def _within_reach(state: State) -> bool:
    """Whether short walks could visit every gem in turn."""
    path, longest = state.path, 4 if state.options.abilities else 3
    gems = [space for space, count in enumerate(path.gems, path.low) for _ in range(count)]
    walks = (pairwise((path.marker, *order)) for order in permutations(gems))
    return any(all(abs(to - at) <= longest for at, to in walk) for walk in walks)


def _is_clear(state: State) -> bool:
    """With several cards that change the hands, there are too many lines for a person to follow."""
    changing = [card for hand in state.hands for card in hand if rank(card) in (FOXES, GIFT)]
    return not state.options.abilities or len(changing) < 2


def _redealt(state: State, chance: Chance) -> Iterator[State]:
    """Yield the position with other cards in hand, which the same moves could have left.

    That is far cheaper than another game.
    """
    events = state.events[state.view(None).round_start :]
    plays = [event for event in events if event.kind == "play"]
    lacking = {
        (reply.seat, led.cards[0][0])
        for led, reply in zip(plays[::2], plays[1::2], strict=True)
        if reply.cards[0][0] != led.cards[0][0]
    }
    shown = {card for event in events if event.kind != "hand" for card in event.cards}
    deals, number = list(state.deals), state.round - 1
    holders = {card: seat for seat in SEATS for card in state.hand(seat) if card not in shown}
    loose = [*holders, *state.deals[number][2 * HAND + 1 :]]
    for _ in range(_REDEALS):
        new = dict(zip(loose, loose, strict=True))
        for card, drawn in zip(holders, chance.shuffled(loose), strict=False):
            exchanged = {card: new[drawn], drawn: new[card]}
            if not any((holders.get(old), to[0]) in lacking for old, to in exchanged.items()):
                new |= exchanged
        deals[number] = tuple(new.get(card, card) for card in state.deals[number])
        first, second = (in_order(new.get(card, card) for card in hand) for hand in state.hands)
        yield replace(state, hands=(first, second), deals=tuple(deals))


def _move(state: State, kind: Kind, chance: Chance) -> str:
    """Choose a move for the best landing in this trick."""
    legal, seat = state.legal(), state.to_act[0]
    if state.phase not in ("play", "move") or len(legal) == 1:
        return chance.choice(legal)
    landings = _landings(state, kind)

    def trick(led: str, reply: str) -> int:
        if follower_wins(led, reply, state.decree):
            steps = marker_moves(other(state.leader), reply, led, state.options)
        else:
            steps = marker_moves(state.leader, led, reply, state.options)
        return max(landings.get(step, _OFF_THE_PATH) for step in steps)

    def worth(move: str) -> int:
        target = parse_move(move).target
        if state.phase == "move":
            return landings.get(int(target), _OFF_THE_PATH)
        if state.trick:
            return trick(state.trick[0], target)
        replies = playable(state.hand(other(seat)), target, state.options)
        return max(trick(target, reply) for reply in replies)

    return max(legal, key=worth)


def _landings(state: State, kind: Kind) -> dict[int, int]:
    """Return the worth of each step. Far gems come first, and the last few are left lying."""
    path, wanted = state.path, gems_left(state) > kind.gems
    lying = [space for space, gems in enumerate(path.gems, path.low) if gems]
    worths = {}
    for space, gems in enumerate(path.gems, path.low):
        if not gems:
            worth = -min(abs(space - each) for each in lying)
        else:
            worth = 10 + 2 * gems + abs(space) if wanted else _OFF_THE_PATH // 2
        worths[space - path.marker] = worth
    return worths
