"""Causes that show on the path: where this trick and the next one send the fox."""

from __future__ import annotations

from collections.abc import Iterator

from foxapple.duet.coach.causes.measures import Cause, falls_saved, is_fatal, lean, tile_worth
from foxapple.duet.coach.outlook import Outlook
from foxapple.duet.search.futures import NEXT, NOW, after, chance, mean
from foxapple.locales import Param

_AT_ONCE = 1.25  # what happens in this very trick is easier to see, and so counts for more
_SOON = NOW | NEXT | after(NEXT)


def off_the_path(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The other move runs off the path in this trick."""
    if other.risk - good.risk >= 0.05:
        risky = good.preview.get("off", True)
        kind = "path.fatal" if is_fatal(good) else "path.safer" if risky else "path"
        size = _AT_ONCE * tile_worth(good) * (other.risk - good.risk)
        yield Cause(size, kind, {"does": other.runs_off()})


def off_on_purpose(good: Outlook, other: Outlook) -> Cause:
    """The good move runs off the path in this trick, and the other does so less."""
    path = good.view.path
    start, here, there = (
        sum(gems * abs(at - space) for at, gems in enumerate(path.gems, path.low))
        for space in (0, path.marker, other.landing()[0])
    )
    if is_fatal(good):
        kind = "gamble"
    elif start < max(here, there):
        kind = "jump"
    elif chance(other.futures.off) >= 0.5:
        kind = "jump.anyway"
    elif path.gems_at(end := path.high if good.exit() > 0 else path.low) and end:
        kind = "jump.push"
    else:
        kind = "jump.start"
    return Cause(tile_worth(good), kind, {"does": good.runs_off()})


def gem_now(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move gathers a gem in this trick, or a harder one than the other move does."""
    if good.gem < 0.25:
        return
    path, ours, theirs = good.view.path, good.futures.gem, other.futures.gem
    gain = good.gem - other.gem
    now = {
        space: mean(ours & good.lands(space) & NOW) - mean(theirs & other.lands(space) & NOW)
        for space in good.spaces
    }
    if gain >= 0.1:
        does: dict[str, Param] = {"does": good.gathers(max(now, key=now.__getitem__))}
        if sum(path.gems) == 1:
            yield Cause(9 * gain, "gem.last", does)
        barren = other.preview and not any(map(path.gems_at, other.preview["lands"]))
        yield Cause(_AT_ONCE * gain, "gem" if barren else "gem.likelier", does)
    rival = other.landing(theirs & NOW)[0]
    for space in good.spaces:
        taken, instead = ours & good.lands(space), theirs & other.lands(space)
        if now[space] < 0.2:
            continue
        # What counts is how often the other move never makes up for it in this round.
        lasting, does = mean(taken) - mean(instead), {"does": good.gathers(space)}
        far = abs(space) >= 3 and min(space - path.low, path.high - space) <= 1
        if far and (abs(space) > abs(rival) or not other.gem):
            yield Cause(1.3 * _AT_ONCE * lasting, "far", does)
        elif other.gem and path.gems_at(space) > path.gems_at(rival):
            yield Cause(_AT_ONCE * lasting, "pile", does)


def next_trick(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The next trick goes better, for where the fox stands or for who leads."""
    ours, theirs, voice, path = good.futures, other.futures, good.voice, good.view.path
    gems = mean(ours.gem & NEXT) - mean(theirs.gem & NEXT)
    soon = min(
        chance(theirs.off & tricks) - chance(ours.off & tricks) for tricks in (_SOON, _SOON ^ NOW)
    )
    (here, share), (there, other_share) = good.landing(), other.landing()
    if gems > 0 and share >= 0.3 and share - mean(other.lands(here) & NOW) >= 0.2:
        target, often = good.landing(ours.gem & after(good.lands(here) & NOW))
        if often >= 0.25 * share and target != here:
            params: dict[str, Param] = {"place": voice.place(here), "target": voice.place(target)}
            yield Cause(gems, "near", params)
    room = [min(space - path.low, path.high - space) for space in (here, there)]
    if other_share - mean(good.lands(there) & NOW) >= 0.2 and room[1] < min(room[0], 3):
        yield Cause(tile_worth(good) * soon, "edge", {"place": voice.place(there)})
    if abs(good.wins - other.wins) >= 0.3:
        own = good.wins > other.wins
        params = {"player": voice.player(own), "second": voice.player(not own)}
        yield Cause(0.95 * gems, "lead", params)
        if falls_saved(good, other) > 0:
            yield Cause(0.95 * tile_worth(good) * soon, "lead.safe", params)


def richer_side(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move keeps the fox nearer to most of the gems."""
    toward, marker = (lean(good) > 0) - (lean(good) < 0), good.view.path.marker
    # A fox that runs off the path ends on the start, and so adds nothing to this sum.
    ahead = sum(
        space * (mean(good.lands(space) & NOW) - mean(other.lands(space) & NOW))
        for space in good.spaces
    )
    if toward * ahead >= 0.4:
        side = [space for space in good.spaces if (space - marker) * toward > 0]
        ours, theirs = (mean(f.gem & f.sent_to(side)) for f in (good.futures, other.futures))
        player = good.voice.player((toward > 0) == bool(good.seat))
        yield Cause(0.6 * (ours - theirs), "side", {"player": player})
