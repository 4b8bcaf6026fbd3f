"""Seats, invites, versions and the pause between rounds."""

import json

import pytest

from foxapple.tables import Setup
from tests.tables.playing import FULL, finish, game_reaching, played, refused, seat_both, step


def test_an_invite_seats_one_person_once_and_can_be_replaced(tables):
    host = tables.create(Setup("duet", partner="friend", seat="B", names={"b": " Оля  К "}))
    fresh = tables.reinvite(host.id, host.token)
    refused("error.table.invite", tables.join, host.id, host.invite)
    assert tables.join(host.id, fresh, "Sam").seat == "A"
    assert tables.get(host.id).to_json(None)["names"] == {"A": "Sam", "B": "Оля К"}
    refused("error.table.taken", tables.join, host.id, fresh)
    refused("error.table.taken", tables.reinvite, host.id, host.token)


def test_a_token_opens_only_its_own_seat_at_its_own_table(tables):
    id, tokens = seat_both(tables, game="duet")
    move = tables.get(id).view("A").legal[0]
    for token in (None, "", tables.create(Setup("duet")).token, tables.get(id).tokens["A"]):
        refused("error.table.token", tables.move, id, token, move)
    # The same refusal for a card that A holds and for one that A does not.
    for card in (move[2:], tables.get(id).view("B").hand[0]):
        refused("error.move.turn", tables.move, id, tokens["B"], f"A {card}")


def test_a_version_is_good_for_one_move(tables):
    id, tokens = seat_both(tables, game="apples", options={"dog": True}, first="B")
    table = tables.get(id)
    move = table.view("A").legal[0]
    for wrong in (table.version - 1, table.version + 1):
        refused("error.table.stale", tables.move, id, tokens["A"], move, wrong)
    assert tables.move(id, tokens["A"], move, table.version).version == table.version + 1
    refused("error.table.stale", tables.move, id, tokens["A"], move, table.version)
    reply = tables.get(id).view("B").legal[0]
    refused("error.table.stale", tables.move, id, tokens["B"], reply, table.version)


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_two_gifts_at_one_version_both_count_but_a_repeat_does_not(tables, order):
    record, at = game_reaching(lambda state: state.phase == "give", **FULL)
    id, tokens = seat_both(tables, record=record, at=at)
    table = tables.get(id)
    for seat in order:
        gift = table.view(seat).legal[0]
        tables.move(id, tokens[seat], gift, table.version)
        refused("error.table.stale", tables.move, id, tokens[seat], gift, table.version)
    assert len(tables.get(id).record.moves) == at + 2


def test_an_offer_does_not_spoil_a_move_on_its_way(tables):
    id, tokens = seat_both(tables, game="duet")
    table = tables.get(id)
    assert tables.resign(id, tokens["B"]).version > table.version
    after = tables.move(id, tokens["A"], table.view("A").legal[0], table.version)
    assert after.offer is None


def pausing(tables, partner, **choices):
    """A table that has just dealt round 2."""
    record, at = game_reaching(
        lambda state: state.between_rounds and state.to_act == ("B",), **FULL
    )
    host = tables.create(Setup(record=record, at=at - 1, partner=partner, **choices))
    tokens = host.tokens | (tables.join(host.id, host.invite).tokens if host.invite else {})
    while not tables.get(host.id).state.between_rounds:
        step(tables, host.id, tokens)
    return host.id, tokens


def test_a_pause_hides_the_next_deal_until_both_are_ready(tables):
    id, tokens = pausing(tables, "friend", pause=True)
    tables.coach(id, tokens["A"], "AB")
    tables.answer(id, tokens["B"], True)
    lead = tables.get(id).state.legal()[0]
    for seat in "AB":
        view = tables.get(id).to_json("B")
        assert (view["paused"], view["hand"], view["decree"], view["legal"]) == (True, [], None, [])
        assert "previews" not in view and "hello" in view["talk"]
        refused("error.table.paused", tables.move, id, tokens["B"], lead)
        refused("error.table.no-hint", tables.hint, id, tokens["B"])
        tables.ready(id, tokens[seat])
    view = tables.get(id).to_json("B")
    assert lead in view["legal"] and view["previews"] and view["talk"] == []


def test_a_bot_is_always_ready_and_waits_for_the_person(tables):
    id, tokens = pausing(tables, "easy", pause=True)
    paused = tables.get(id)
    assert paused.to_json("A")["ready"] == ["B"] and tables.bot_move(id).version == paused.version
    assert tables.ready(id, tokens["A"]).bot_to_act == "B"


def test_one_screen_gets_ready_once_and_a_plain_table_never_pauses(tables):
    id, tokens = pausing(tables, "local", pause=True)
    assert tables.get(id).paused and not tables.ready(id, tokens["A"]).paused
    assert tables.get(pausing(tables, "local")[0]).view("B").legal


def test_the_forests_end_can_be_proposed_only_while_it_is_chosen(tables):
    record, at = game_reaching(lambda state: state.phase == "forest", **FULL)
    id, tokens = seat_both(tables, record=record, at=at)
    assert {"forest-A", "forest-B"} <= set(tables.get(id).talk)
    assert step(tables, id, tokens).talk == ()
    assert "forest-A" not in finish(tables, id, tokens).talk


def test_a_choice_that_loses_either_way_is_entered_unasked(tables):
    record, at = game_reaching(lambda state: state.automatic, cover="choose", level=2)
    seating = tables.create(Setup(record=record, at=at - 1, partner="local"))
    last = record.moves[at - 1]
    table = tables.move(seating.id, seating.tokens[last[0]], last)
    assert table.state.result.reason == "forest" and "forest" in table.record.moves[-1]
    assert len(tables.undo(seating.id, seating.token).record.moves) == at - 1
    assert tables.get(tables.create(Setup(record=record, at=at)).id).state.result


def test_the_long_orchard_stays_face_down_until_its_row_is_chosen(tables):
    seating = tables.create(Setup("apples", {"long": True}))
    table, hint = tables.get(seating.id), tables.hint(seating.id, seating.token)
    told = json.dumps([table.to_json("A"), table.to_json(None), table.summary(), hint.to_json()])
    assert not any(f"{colour}{n}" in told for colour in "gr" for n in "1235")
    refused("error.table.face-down", table.export)
    table = tables.move(seating.id, seating.token, "ROW 3")
    assert table.export().moves == () and table.export().start.beside == 2
    refused("error.table.no-undo", tables.undo, seating.id, seating.token)


@pytest.mark.parametrize(
    ("key", "choices"),
    [
        ("error.table.seed", {"partner": "friend", "seed": 1}),
        ("error.option.value", {"partner": "grandmaster"}),
        ("error.option.value", {"deal": "winnable"}),
        ("error.option.unknown", {"options": {"dog": True}}),
        ("error.table.name", {"names": {"A": "x" * 41}}),
        ("error.table.name", {"names": {"A": "a\x1b[2J"}}),
        ("error.table.name", {"names": {"A": "\ud800"}}),
        ("error.table.series", {"series": {"points": 3, "games": 3}}),
        ("error.table.duplicate", {"series": {"games": 3}, "duplicate": True}),
        ("error.table.date", {"deal": "daily", "date": "2027-02-30"}),
        ("error.option.range", {"record": played("duet"), "at": 500}),
    ],
)
def test_a_bad_set_up_is_refused(tables, key, choices):
    refused(key, tables.create, Setup("duet", **choices))


def test_a_seed_repeats_the_whole_game_and_is_never_shown(tables):
    setup = Setup("duet", FULL, partner="random", seed=987_654_321, first=None)
    seatings = [tables.create(setup) for _ in range(2)]
    one, two = (finish(tables, each.id, each.tokens) for each in seatings)
    assert one.record == two.record and one.record.assisted
    told = json.dumps([one.to_json("A"), one.summary(), one.export().to_json()])
    assert str(setup.seed) not in told and str(one.bot_seed) not in told


def test_one_deal_does_not_fix_the_bots_seed(tables):
    setup = Setup("duet", deal="daily", date="2027-01-01", first=None)
    one, two = (tables.get(tables.create(setup).id) for _ in range(2))
    assert one.record.start == two.record.start and one.bot_seed != two.bot_seed
