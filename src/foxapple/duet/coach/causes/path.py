"""Causes that show on the path: where this trick and the next one send the marker."""

from __future__ import annotations

from collections.abc import Iterator

from foxapple.duet.coach.causes.measures import (
    Cause,
    lean,
    tile_worth,
)
from foxapple.duet.coach.outlook import Outlook
from foxapple.locales import Param

_AT_ONCE = 1.25  # what happens in this very trick is easier to see, and so counts for more


def off_the_path(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The other move runs off the path in this trick."""
    if other.risk - good.risk >= 0.05:
        off = other.futures.off[:, 0]
        params: dict[str, Param] = {
            "sends": other.sends(off),
            "side": good.voice.side(other.landing(off)[0]),
        }
        fatal = good.view.path.tiles <= (good.view.options.defeat == "last-tile")
        kind = "path.fatal" if fatal else "path.safer" if good.preview.get("off", True) else "path"
        yield Cause(_AT_ONCE * tile_worth(good) * (other.risk - good.risk), kind, params)


def gem_now(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move gathers a gem in this trick, or a harder one than the other move does."""
    if good.gem < 0.25:
        return
    path, gems, theirs = good.view.path, good.futures.gem[:, 0], other.futures.gem[:, 0]

    def told(size: float, kind: str, space: int) -> Cause:
        sends = good.sends(gems & (good.futures.space[:, 0] == space))
        return Cause(size, kind, {"sends": sends, "place": good.voice.place(space)})

    gain = good.gem - other.gem
    if gain >= 0.1:
        space = good.landing(gems & ~theirs)[0]
        if sum(path.gems) == 1:
            yield told(9 * gain, "gem.last", space)
        barren = other.preview and not any(map(path.gems_at, other.preview["lands"]))
        yield told(_AT_ONCE * gain, "gem" if barren else "gem.likelier", space)
    rival = other.landing(theirs)[0]
    for space in range(path.low, path.high + 1):
        now, instead = (move.futures.gem & (move.futures.space == space) for move in (good, other))
        if good.futures.chance(now[:, 0]) - other.futures.chance(instead[:, 0]) < 0.2:
            continue
        # What counts is how often the other move never makes up for it in this round.
        lasting = good.futures.chance(now.sum(axis=1) - instead.sum(axis=1))
        far = abs(space) >= 3 and min(space - path.low, path.high - space) <= 1
        if far and (abs(space) > abs(rival) or not other.gem):
            yield told(1.3 * _AT_ONCE * lasting, "far", space)
        elif other.gem and path.gems_at(space) > path.gems_at(rival):
            yield told(_AT_ONCE * lasting, "pile", space)


def jump_to_start(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move spends a tile to get back to the start."""
    if good.risk - other.risk < 0.4 or not good.futures.played[:, 1].any():
        return
    path, off = good.view.path, good.futures.off[:, 0]
    space, stop = good.landing(off)[0], other.landing()[0]
    params: dict[str, Param] = {"sends": good.sends(off), "side": good.voice.side(space)}
    spaces = list(enumerate(path.gems, path.low))
    if sum(gems * (abs(at - stop) - abs(at)) for at, gems in spaces) > 0:
        yield Cause(3.0, "jump", params)
    elif path.gems_at(path.high if space > 0 else path.low):
        yield Cause(3.0, "jump.push", params)


def next_trick(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The next trick goes better, for where the marker stands or for who leads."""
    ours, theirs, voice, path = good.futures, other.futures, good.voice, good.view.path
    gems = ours.chance(ours.gem[:, 1]) - theirs.chance(theirs.gem[:, 1])
    soon = theirs.chance(theirs.off[:, 1:3].any(axis=1)) - ours.chance(ours.off[:, 1:3].any(axis=1))
    (here, share), (there, other_share) = good.landing(), other.landing()
    moved = ours.chance(ours.space[:, 0] != theirs.space[:, 0]) >= 0.4 and here != there
    if moved and gems > 0 and share >= 0.3:
        after = ours.gem[:, 1] & (ours.space[:, 0] == here)
        target, often = ours.likeliest(ours.space[:, 1], after)
        if often >= 0.25 * share and target != here:
            params: dict[str, Param] = {"place": voice.place(here), "target": voice.place(target)}
            yield Cause(gems, "near", params)
    room = [min(space - path.low, path.high - space) for space in (here, there)]
    if moved and other_share >= 0.3 and room[1] < min(room[0], 3):
        yield Cause(tile_worth(good) * soon, "edge", {"place": voice.place(there)})
    if abs(good.wins - other.wins) >= 0.3:
        own = good.wins > other.wins
        params = {"player": voice.player(own), "second": voice.player(not own)}
        yield Cause(0.95 * gems, "lead", params)
        yield Cause(0.95 * tile_worth(good) * soon, "lead.safe", params)


def richer_side(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move keeps the marker nearer to most of the gems."""
    toward, marker = (lean(good) > 0) - (lean(good) < 0), good.view.path.marker
    ours, theirs = good.futures, other.futures
    if toward * (ours.chance(ours.space[:, 0]) - theirs.chance(theirs.space[:, 0])) >= 0.4:
        gems = [(f.gem & ((f.space - marker) * toward > 0)).sum(axis=1) for f in (ours, theirs)]
        player = good.voice.player((toward > 0) == bool(good.seat))
        yield Cause(0.6 * ours.chance(gems[0] - gems[1]), "side", {"player": player})
