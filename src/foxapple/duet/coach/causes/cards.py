"""Causes that show in the hands: what a card kept, shed or passed does in a later trick."""

from __future__ import annotations

from collections.abc import Iterator

from foxapple.duet.coach.causes.measures import (
    Cause,
    about,
    haul,
    later_trick,
    lean,
    moved_by,
    often,
    paws_on,
    tile_worth,
)
from foxapple.duet.coach.outlook import Outlook
from foxapple.duet.rules.cards import DECK, GAZELLE, INDEX, MUSICIAN, rank
from foxapple.locales import Message, Param


def card_kept(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The card that the other move parts with is of more use later."""
    card, futures, view = other.card, good.futures, good.view
    if card is None:
        return
    assert view.decree
    tricks, params = later_trick(good, card), about(good, card)
    # Under the other move the card is spent now, or else the good move's card takes its place.
    gain = haul(good, tricks) - haul(other, (other.futures.cards == card).any(axis=0))
    if good.card is not None:
        gain = max(gain, haul(good, tricks) - haul(other, later_trick(other, good.card)))
    gems, won = tricks & futures.gem, futures.winner == good.seat
    if view.options.abilities and rank(DECK[card]) in (MUSICIAN, GAZELLE):
        if often(good, gems) >= 0.4:
            yield Cause(gain, f"keep.ability.{rank(DECK[card])}", params)
        return
    is_trump = [DECK[held][0] == view.decree[0] for held in (card, good.card) if held is not None]
    if is_trump == [True, False] and often(good, gems & won & (futures.trump == card // 10)) >= 0.4:
        yield Cause(1.01 * gain, "trump", params)
    reaching = gems & moved_by(good, card)
    if often(good, reaching) >= 0.35:
        space, share = futures.likeliest(futures.space, reaching)
        if share >= 0.25:
            yield Cause(gain, "keep.there", params | {"place": good.voice.place(space)})
        else:
            yield Cause(gain, "keep", params)
    elif often(good, gems & ~won) >= 0.35:
        yield Cause(gain, "duck", params)
    with_it, without = (move.futures.off[:, 1:].any(axis=1) for move in (good, other))
    saved = futures.chance(without & tricks.any(axis=1)) - futures.chance(with_it)
    if paws_on(good, card) <= 1:
        yield Cause(0.8 * tile_worth(good) * saved, "escape.slow", params)
    elif rank(DECK[card]) <= 6 and often(good, tricks & ~won) >= 0.6:
        yield Cause(0.8 * tile_worth(good) * saved, "escape.low", params)


def card_shed(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move's card does harm, or no good, if it is kept."""
    if good.card is None:
        return
    later, params = later_trick(other, good.card), about(good, good.card)
    harm = often(other, moved_by(other, good.card) & other.futures.off)
    harm -= often(good, (good.futures.cards == good.card).any(axis=0) & good.futures.off)
    yield Cause(tile_worth(good) * harm, "shed", params)
    idle = often(other, later & ~other.futures.gem & ~other.futures.off)
    if idle >= 0.55 and good.kind == "play" and not paws_on(good, good.card):
        wasted = often(other, later & ~other.futures.gem & (other.futures.winner == good.seat))
        yield Cause(0.5 * (wasted - often(good, ~good.futures.gem[:, :1]) / 2), "dud", params)


def card_passed(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """A card that changes hands gathers a gem where it goes."""
    assert good.view.decree
    card = good.card if good.kind == "give" else INDEX[good.view.decree]
    if card is not None and good.kind in ("give", "swap", "foxes"):
        uses = [often(move, later_trick(move, card) & move.futures.gem) for move in (good, other)]
        if uses[0] >= 0.4:
            kind = "gift" if good.kind == "give" else "decree"
            params: dict[str, Param] = about(good, card)
            yield Cause((uses[0] - uses[1]) * (1 if kind == "gift" else 0.3), kind, params)


def trump_chosen(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move's trump lets the seat on whose side most gems lie win more of them."""
    if good.kind not in ("swap", "keep") or not lean(good):
        return
    assert good.view.decree
    decree = good.view.decree if good.card is None else DECK[good.card]
    if other.futures.chance(other.futures.trump[:, 0] == INDEX[decree] // 10) < 0.5:
        seat = int(lean(good) > 0)
        ours, theirs = (
            futures.chance((futures.gem & (futures.winner == seat)).sum(axis=1))
            for futures in (good.futures, other.futures)
        )
        suit, player = Message.of(f"suit.{decree[0]}"), good.voice.player(seat == good.seat)
        yield Cause(0.5 * (ours - theirs), "suit", {"suit": suit, "player": player})


def suit_emptied(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move empties a suit, and the partner leads that suit later."""
    card = good.card
    if card is None or good.kind == "swap":
        return
    if sum(held[0] == DECK[card][0] for held in good.view.hand) > 1:
        return
    futures, partner = good.futures, 1 - good.seat
    in_suit = futures.cards // 10 == card // 10
    free = in_suit[partner] & ~in_suit[good.seat]
    free[:, 0] = False
    free[:, 1:] &= futures.winner[:, :-1] == partner
    if often(good, free) >= 0.3:
        yield Cause(haul(good, free) - haul(other, free), "void", about(good, card))


def partner_spared(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The partner is not left with a card that later runs the marker off the path."""
    if good.kind == "play" and not good.view.trick:
        ours, theirs = (
            often(move, (move.futures.off & (move.futures.winner != good.seat))[:, 1:])
            for move in (good, other)
        )
        player = good.voice.player(own=False)
        yield Cause(0.5 * tile_worth(good) * (theirs - ours), "freed", {"player": player})
