"""What one move is expected to bring, read from its rollouts."""

from __future__ import annotations

from typing import Any

from foxapple.core.parsing import Json
from foxapple.duet.coach.words import Voice, say
from foxapple.duet.rules.cards import INDEX
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.search.futures import Futures
from foxapple.locales import Message


class Outlook:
    """A move and its futures."""

    def __init__(self, voice: Voice, move: str, futures: Futures, preview: Json) -> None:
        self.voice, self.view, self.move, self.futures = voice, voice.view, move, futures
        self.name, self.seat = voice.move(move), int(self.view.seat == "B")
        _, self.kind, target = parse_move(move)
        self.card = INDEX.get(target)
        """The card that the move parts with."""
        self.preview = preview
        """What the rules alone say of this trick. Rollouts may all agree where it is not sure."""
        self.gem = futures.chance(futures.gem[:, 0])
        self.risk = futures.chance(futures.off[:, 0])
        self.wins = futures.chance(futures.winner[:, 0] == self.seat)

    def landing(self, where: Any = None) -> tuple[int, float]:
        """Return this trick's likeliest space and its chance: on the path, or in worlds `where`."""
        futures = self.futures
        return futures.likeliest(
            futures.space[:, 0], ~futures.off[:, 0] if where is None else where
        )

    def sends(self, where: Any) -> Message:
        """Say how the move sends the marker where it goes in the worlds `where`."""
        futures, view = self.futures, self.view
        assert view.decree
        share = futures.chance(where)
        wins = futures.chance(where & (futures.winner[:, 0] == self.seat)) / share
        how = "moves"
        if self.kind == "play" and not 0.2 < wins < 0.8:
            how = "wins" if wins > 0.5 else "yields"
        elif self.kind == "swap" and self.move.split()[-1][0] != view.decree[0]:
            how = "trumps"
        return say(f"sends.{how}" if self.preview.get("sure") else f"sends.{how}.maybe")

    def describe(self) -> Message:
        """Say what the move does in this trick."""
        futures, voice = self.futures, self.voice
        if self.risk >= 0.5:
            where = futures.off[:, 0]
            side = voice.side(self.landing(where)[0])
            return say("does.off", move=self.name, sends=self.sends(where), side=side)
        where = futures.gem[:, 0] if self.gem >= 0.4 else ~futures.off[:, 0] & ~futures.gem[:, 0]
        space = self.landing(where)[0]
        where = where & (futures.space[:, 0] == space)
        if self.gem >= 0.4:
            sends = self.sends(where)
            return say("does.gem", move=self.name, sends=sends, place=voice.place(space))
        key = "does.lands" if self.preview.get("sure") else "does.lands.maybe"
        return say(key, move=self.name, place=voice.place(space))

    def to_json(self) -> Json:
        """Return how this trick may end: the chance of each space, and of leaving the path."""
        futures = self.futures
        spaces, stays = futures.space[:, 0], futures.played[:, 0] & ~futures.off[:, 0]
        lands = {
            str(space): round(futures.chance(stays & (spaces == space)), 3)
            for space in sorted(set(spaces[stays].tolist()))
        }
        return {"risk": round(self.risk, 3), "lands": lands}
