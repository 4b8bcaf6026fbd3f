"""Causes that show in the hands: what a card kept, shed or passed does in a later trick."""

from __future__ import annotations

from collections.abc import Iterator

from foxapple.duet.coach.causes.measures import (
    Cause,
    about,
    falls_saved,
    haul,
    later_trick,
    lean,
    moved_by,
    paws_on,
    tile_worth,
)
from foxapple.duet.coach.outlook import Outlook
from foxapple.duet.rules.cards import DECK, GAZELLE, INDEX, MUSICIAN, rank
from foxapple.duet.search.futures import LATER, NOW, after, chance, mean, worlds_with
from foxapple.locales import Message


def card_kept(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The card that the other move parts with is of more use later."""
    card, futures, view = other.card, good.futures, good.view
    if card is None:
        return
    assert view.decree
    tricks, params = later_trick(good, card), about(good, card)
    # Under the other move the card is spent now, or else the good move's card takes its place.
    gain = haul(good, tricks) - haul(other, other.futures.with_card(card))
    if good.card is not None:
        gain = max(gain, haul(good, tricks) - haul(other, later_trick(other, good.card)))
    gems, won = tricks & futures.gem, futures.won_with(card)
    if view.options.abilities and rank(DECK[card]) in (MUSICIAN, GAZELLE):
        if chance(gems) >= 0.4:
            yield Cause(gain, f"keep.ability.{rank(DECK[card])}", params)
        return
    is_trump = [DECK[held][0] == view.decree[0] for held in (card, good.card) if held is not None]
    if is_trump == [True, False] and chance(gems & won & futures.trump(card // 10)) >= 0.4:
        yield Cause(1.01 * gain, "trump", params)
    reaching = gems & moved_by(good, card)
    if chance(reaching) >= 0.35:
        space, share = good.landing(reaching)
        if share >= 0.25:
            yield Cause(gain, "keep.there", params | {"place": good.voice.place(space)})
        else:
            yield Cause(gain, "keep", params)
    elif chance(gems & ~won) >= 0.35:
        yield Cause(gain, "duck", params)
    saved = mean(worlds_with(other.futures.off & LATER) & worlds_with(tricks))
    saved = min(saved - chance(futures.off & LATER), falls_saved(good, other))
    if paws_on(good, card) <= 1:
        yield Cause(0.8 * tile_worth(good) * saved, "escape.slow", params)
    elif rank(DECK[card]) <= 6 and chance(tricks & ~won) >= 0.6:
        yield Cause(0.8 * tile_worth(good) * saved, "escape.low", params)


def card_shed(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move's card does harm, or no good, if it is kept."""
    if good.card is None:
        return
    theirs, params = other.futures, about(good, good.card)
    harm = chance(moved_by(other, good.card) & theirs.off)
    harm -= chance(good.futures.with_card(good.card) & good.futures.off)
    if falls_saved(good, other) > 0:
        yield Cause(tile_worth(good) * harm, "shed", params)
    idle = later_trick(other, good.card) & ~theirs.gem & ~theirs.off
    wasted = chance(idle & theirs.won_with(good.card))
    if chance(idle) >= 0.55 and wasted >= 0.3 and good.kind == "play":
        yield Cause(
            0.5 * (wasted - (1 - good.gem) / 2) * (not paws_on(good, good.card)), "dud", params
        )


def card_passed(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """A card that changes hands gathers a gem where it goes."""
    assert good.view.decree
    card = good.card if good.kind == "give" else INDEX[good.view.decree]
    if card is not None and good.kind in ("give", "swap", "foxes"):
        uses = [chance(move.futures.with_card(card) & move.futures.gem) for move in (good, other)]
        if uses[0] >= 0.4:
            kind, weight = ("gift", 1) if good.kind == "give" else ("decree", 0.3)
            yield Cause(weight * (uses[0] - uses[1]), kind, about(good, card))


def trump_chosen(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move's trump lets the seat on whose side most gems lie win more of them."""
    if good.kind not in ("swap", "keep") or not lean(good):
        return
    assert good.view.decree
    decree = good.view.decree if good.card is None else DECK[good.card]
    ours, theirs, seat = good.futures, other.futures, int(lean(good) > 0)
    trumps = [mean(futures.trump(INDEX[decree] // 10) & NOW) for futures in (ours, theirs)]
    if trumps[1] < 0.5 < trumps[0] and mean(ours.won_by(seat)) > mean(theirs.won_by(seat)):
        gain = mean(ours.gem & ours.won_by(seat)) - mean(theirs.gem & theirs.won_by(seat))
        suit, player = Message.of(f"suit.{decree[0]}"), good.voice.player(seat == good.seat)
        yield Cause(0.5 * gain, "suit", {"suit": suit, "player": player})


def suit_emptied(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The good move empties a suit, and the partner leads that suit later."""
    card = good.card
    if card is None or good.kind == "swap":
        return
    if sum(held[0] == DECK[card][0] for held in good.view.hand) > 1:
        return
    futures, partner, suit = (
        good.futures,
        1 - good.seat,
        range(card // 10 * 10, card // 10 * 10 + 10),
    )
    led = futures.played_by(partner, suit) & after(futures.won_by(partner))
    free = led & ~futures.played_by(good.seat, suit)
    if chance(free) >= 0.3:
        yield Cause(haul(good, free) - haul(other, free), "void", about(good, card))


def partner_spared(good: Outlook, other: Outlook) -> Iterator[Cause]:
    """The partner is not left with a card that later runs the fox off the path."""
    if good.kind == "play" and not good.view.trick:
        ours, theirs = (
            chance(futures.off & futures.won_by(1 - good.seat) & LATER)
            for futures in (good.futures, other.futures)
        )
        saved = min(theirs - ours, falls_saved(good, other))
        yield Cause(0.5 * tile_worth(good) * saved, "freed", {"player": good.voice.player(False)})
