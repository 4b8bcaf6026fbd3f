"""Cases 1 to 3: nothing that a seat is told depends on cards that it cannot see."""

import json
import re

import pytest

from foxapple.core.chance import Chance
from foxapple.core.errors import IllegalMoveError
from foxapple.duet.rules.cards import DECK
from foxapple.games import read_record
from tests.tables.playing import FULL, eventually, game_reaching
from tests.web.clients import Api, Seat, heard, ok


def twins(record, at, seat):
    """A game's first moves, and the same with other cards wherever `seat` has not looked."""
    one = record.undo(len(record.moves) - at)
    hand = range(11, 22) if seat == "A" else range(11)
    for attempt in range(500):
        chance, data = Chance(attempt), one.to_json()
        deal = data["deals"][0]
        held, aside = chance.choice(hand), chance.choice(range(23, 30))
        deal[held], deal[aside] = deal[aside], deal[held]
        data["deals"][1:] = [chance.shuffled(DECK) for _ in range(2)]
        try:
            two = read_record(data)
        except IllegalMoveError:
            continue
        if two.state.hands != one.state.hands and two.state.view(seat) == one.state.view(seat):
            return one, two
    raise AssertionError("no unseen card can be exchanged")


def all_that_is_told(api, record, gift):
    """To A and to a spectator, through the record's moves and then one of B's gifts."""
    a, b = api.create(record=record.to_json(), at=0, partner="friend", hints_for=["A"])
    b.agree()
    with Api(api.server) as page:
        page.greet()(f"POST tables/{a.id}/claim", token=a.token)
        shown = page.shown
    spectator, told = Seat(api, a.id), []
    with a.socket() as own, spectator.socket() as public:
        told += [heard(own, "view"), heard(public, "view")]
        for move in (*record.moves, None):
            ok((a if move and move[0] == "A" else b).move(move or b.view()["legal"][gift]))
            told += [heard(own, "view"), heard(public, "view"), a.view(), spectator.view()]
            if move in (None, record.moves[0]):
                tries = [
                    f"{s} {verb}{card}" for s in "AB" for verb in ("", "swap ") for card in DECK
                ]
                view = told[-2]
                illegal = [each for each in tries[::3] if each not in view["legal"]]
                told += [a.move(each, view["version"]).text for each in illegal]
    with a.socket() as again:
        told.append(heard(again, "view"))
    told += [a.get(route).text for route in ("/record", "/steps", "/review")]
    told.append(ok(api.get("/api/tables", headers=shown))["tables"][0] | {"updated": 0})
    return json.dumps(told, indent=1).replace(a.id, "ID").replace(page.player, "P").splitlines()


def test_games_that_differ_only_in_unseen_cards_look_the_same(api):
    late_gift = game_reaching(
        lambda state: (state.round, state.phase, len(state.hands[0])) == (1, "give", 6), **FULL
    )
    one, two = twins(*late_gift, "A")
    assert all_that_is_told(api, one, gift=0) == all_that_is_told(api, two, gift=-1)


def test_no_view_holds_a_seed_a_later_deal_or_an_unseen_card(api):
    seats, texts = api.create(game="duet", options=FULL, partner="friend"), []
    while not (views := [seat.view() for seat in (*seats, Seat(api, seats[0].id))])[0]["result"]:
        assert [seats[0].get(r).status_code for r in ("/record", "/steps")] == [403, 403]
        texts.append([json.dumps(view) for view in views])
        mover = views[0]["to_act"][0] == "B"
        ok(seats[mover].move(views[mover]["legal"][0], views[mover]["version"]))
    for state, told in zip(read_record(ok(seats[0].get("/record"))).states, texts, strict=False):
        deal = state.deals[state.round - 1]
        events = state.events[state.view(None).round_start :]
        public = {deal[22]} | {c for e in events if e.kind in ("play", "swap") for c in e.cards}
        gifts = {card for event in events if event.kind == "gifts" for card in event.cards}
        for text, own in zip(told, ({*deal[:11], *gifts}, {*deal[11:22], *gifts}, ()), strict=True):
            assert set(re.findall(r"\b[DRS]\d+\b", text)) <= public.union(own)
            assert "seed" not in text and "deals" not in text


@pytest.mark.parametrize("phase", ["play", "foxes", "swap", "give", "move", "forest"])
def test_the_tables_bot_moves_the_same_whatever_it_cannot_see(api, phase):
    def wanted(state):
        hidden = phase == "forest" or len(state.hands[0]) > 3
        return hidden and (state.round, state.phase, state.to_act) == (1, phase, ("B",))

    record, at = game_reaching(wanted, **FULL)
    if phase == "forest":  # the hands are empty, so only the later deals can differ
        one = record.undo(len(record.moves) - at).to_json()
        pair = [one, one | {"deals": [one["deals"][0], *one["deals"][:0:-1]]}]
    else:
        pair = [each.to_json() for each in twins(record, at, "B")]
    chosen = []
    for each in pair:
        (seat,) = api.create(record=each, partner="medium", seed=5)
        eventually(lambda seat=seat: seat.view()["version"] > 1, seconds=240)
        seat.post("/requests", kind="resign")
        chosen.append(ok(seat.get("/record"))["moves"][at])
    assert chosen[0] == chosen[1] and chosen[0].startswith("B ")
