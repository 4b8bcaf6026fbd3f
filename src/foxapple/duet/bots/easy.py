"""The `easy` bot: it wants a gem from this trick, fears the forest, and looks no further."""

from __future__ import annotations

from foxapple.duet.rules.cards import rank
from foxapple.duet.rules.memory import Memory, remember
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.rules.previews import endings, partner_cards
from foxapple.duet.rules.tricks import playable
from foxapple.duet.rules.view import View


def best_moves(view: View) -> list[str]:
    """The legal moves that look best, one trick ahead."""
    thinker = _Thinker(view, remember(view))
    scores = {move: round(thinker.score(move), 6) for move in view.legal}
    best = max(scores.values())
    return [move for move, score in scores.items() if score == best]


class _Thinker:
    def __init__(self, view: View, memory: Memory) -> None:
        assert view.decree
        self.view, self.memory, self.decree = view, memory, view.decree
        path = view.path
        self.spaces = {space: self._space(space) for space in range(path.low, path.high + 1)}

    def score(self, move: str) -> float:
        view = self.view
        seat, kind, target = parse_move(move)
        match kind:
            case "play" if view.trick:
                return self._trick(view.trick[0], target, self.decree)
            case "play":
                return self._lead(target, self.decree)
            case "move":
                return self._landing(view.path.marker + int(target))
            case "keep":
                return self._rest(view.hand, self.decree) + 0.01
            case "swap":
                return self._swap(target)
            case "foxes" if target == seat:
                return max(map(self._swap, view.hand))
            case "foxes":
                return self._rest(view.hand, self.decree) + 0.01
            case "give":
                kept = tuple(card for card in view.hand if card != target)
                return self._rest(kept or view.hand, self.decree) + 0.01 * self._paws(target)
            case _:  # the forest takes the longer end
                return abs(view.path.outermost("A" if target == "A" else "B"))

    def _space(self, space: int) -> float:
        """A gem is worth 1, or more if it is far out or in a pile.

        It also helps to be near other gems, and hurts to be near an end.
        """
        path = self.view.path
        if path.gems_at(space) == sum(path.gems) == 1:
            return 20
        gaps = [abs(at - space) for at, gems in enumerate(path.gems, path.low) if gems]
        gap = min([gap for gap in gaps if gap] or [0])
        room = min(space - path.low, path.high - space, 3)
        pile = path.gems_at(space)
        gem = 0.8 + 0.2 * pile + 0.15 * abs(space) if pile else 0
        return gem - 0.08 * max(gap - 2, 0) + 0.06 * room

    def _landing(self, space: int) -> float:
        return self.spaces.get(space, -4)

    def _paws(self, card: str) -> int:
        return self.view.options.board.paws[rank(card) - 1]

    def _trick(self, led: str, reply: str, decree: str) -> float:
        return max(self._landing(space) for _, space in endings(self.view, led, reply, decree))

    def _lead(self, led: str, decree: str) -> float:
        """The partner plays the best card it holds, and follows suit if it can."""
        cards, memory = partner_cards(self.memory), self.memory
        following = playable(cards, led, self.view.options)
        scores = {card: self._trick(led, card, decree) for card in cards}
        held = memory.hidden / max(len(memory.unseen), 1)
        total, weight, missing = 0.0, 0.0, 1.0
        for card in sorted(cards, key=lambda card: (card not in following, -scores[card])):
            chance = missing if card in memory.known else missing * held
            total, weight, missing = (
                total + chance * scores[card],
                weight + chance,
                missing - chance,
            )
        return total / weight

    def _rest(self, hand: tuple[str, ...], decree: str) -> float:
        """What the rest of this trick should bring, with this hand and decree."""
        view = self.view
        led = view.trick[0]
        if len(view.trick) == 2:
            return self._trick(led, view.trick[1], decree)
        if view.seat == view.leader:
            return self._lead(led, decree)
        return max(self._trick(led, card, decree) for card in playable(hand, led, view.options))

    def _swap(self, card: str) -> float:
        return self._rest(tuple(self.decree if c == card else c for c in self.view.hand), card)
