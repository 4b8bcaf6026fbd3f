"""What one move is expected to bring, read from its rollouts."""

from __future__ import annotations

from foxapple.core.parsing import Json
from foxapple.duet.coach.words import Voice, say
from foxapple.duet.rules.cards import INDEX
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.search.futures import NOW, Futures, chance, mean
from foxapple.locales import Message

LIKELY = 0.5
"""A move that is this likely to run off the path is never told of without saying so."""


class Outlook:
    """A move and its futures. `gem`, `risk` and `wins` are this trick's chances."""

    def __init__(self, voice: Voice, move: str, futures: Futures, preview: Json) -> None:
        self.voice, self.view, self.move, self.futures = voice, voice.view, move, futures
        self.name, self.seat = voice.move(move), int(self.view.seat == "B")
        _, self.kind, target = parse_move(move)
        self.card = INDEX.get(target)
        """The card that the move parts with."""
        self.preview = preview
        """What the rules alone say of this trick. Rollouts may all agree where it is not sure."""
        self.gem, self.risk = mean(futures.gem & NOW), mean(futures.off & NOW)
        self.wins = mean(futures.won_by(self.seat) & NOW)
        self.spaces = range(self.view.path.low, self.view.path.high + 1)

    def lands(self, space: int) -> int:
        """Return the tricks that stop on a space without leaving the path."""
        return self.futures.sent_to([space]) & ~self.futures.off

    def landing(self, tricks: int = NOW) -> tuple[int, float]:
        """Return the space on which these tricks most often stop, and its chance."""
        space = max(self.spaces, key=lambda space: (self.lands(space) & tricks).bit_count())
        return space, chance(self.lands(space) & tricks)

    def exit(self) -> int:
        """Return the end by which this trick more often leaves the path: -1 for A's, or 1."""
        return max((-1, 1), key=lambda side: mean(self.futures.off_at(side) & NOW))

    def runs_off(self) -> Message:
        """Say that the move runs off the path."""
        side = self.exit()
        sends = self._sends(self.futures.off_at(side) & NOW)
        return say("does.off", move=self.name, sends=sends, side=self.voice.side(side))

    def gathers(self, space: int) -> Message:
        """Say that the move gathers the gem on a space."""
        place = self.voice.place(space)
        if space == self.view.path.marker:
            return say(self._surely("does.stay"), move=self.name, place=place)
        sends = self._sends(self.lands(space) & NOW)
        return say("does.gem", move=self.name, sends=sends, place=place)

    def describe(self) -> Message:
        """Say what the move does in this trick."""
        if self.risk >= LIKELY:
            return self.runs_off()
        if self.gem >= 0.4:
            return self.gathers(self.landing(self.futures.gem & NOW)[0])
        place = self.voice.place(self.landing(NOW & ~self.futures.gem)[0])
        key = "does.lands.risky" if self.risk >= 0.1 else self._surely("does.lands")
        return say(key, move=self.name, place=place)

    def to_json(self) -> Json:
        """Return how this trick may end: the chance of each space, and of leaving the path."""
        odds = {str(space): round(mean(self.lands(space) & NOW), 3) for space in self.spaces}
        return {"risk": round(self.risk, 3), "lands": {at: p for at, p in odds.items() if p}}

    def _surely(self, key: str) -> str:
        return key if self.preview.get("sure") else f"{key}.maybe"

    def _sends(self, tricks: int) -> Message:
        """Say who wins in those worlds, where that is how the fox comes to go there."""
        assert self.view.decree
        wins = mean(tricks & self.futures.won_by(self.seat)) / mean(tricks)
        either = self.preview.get("sure") and self.preview["wins"] is None
        how = "moves"
        if self.kind == "play" and not either and not 0.2 < wins < 0.8:
            how = "wins" if wins > 0.5 else "yields"
        elif self.kind == "swap" and self.move.split()[-1][0] != self.view.decree[0]:
            how = "trumps"
        return say(self._surely(f"sends.{how}"))
