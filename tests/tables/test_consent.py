"""Undo, resigning and coaching: at once on one device, by consent between two."""

from contextlib import suppress

import pytest
from foxapple.tables.errors import ConflictError

from foxapple.games import read_record
from foxapple.tables import Setup, Tables
from tests.tables.playing import FULL, finish, game_reaching, refused, seat_both, step


@pytest.mark.parametrize(("game", "options"), [("apples", {"dog": True}), ("duet", FULL)])
def test_undo_restores_the_state_exactly_and_play_goes_on_the_same(tables, game, options):
    """After every move: also across a deal, and at the game's end."""
    seating = tables.create(Setup(game, options, partner="local", seed=4))
    while not (before := tables.get(seating.id)).state.result:
        after = step(tables, seating.id, seating.tokens)
        assert tables.undo(seating.id, seating.token).state == before.state
        assert step(tables, seating.id, seating.tokens).state == after.state


def test_undo_against_a_bot_takes_back_its_reply_too_and_is_free_in_apples(tables):
    seating = tables.create(Setup("apples"))
    refused("error.table.no-undo", tables.undo, seating.id, seating.token)
    for _ in range(2):
        table = step(tables, seating.id, seating.tokens)
    assert table.undo_cost("A") == "free"
    table = tables.undo(seating.id, seating.token)
    assert table.record.moves == () and not table.record.assisted


def test_a_duet_undo_is_free_only_until_something_hidden_is_shown(tables):
    seating = tables.create(Setup("duet"))
    assert step(tables, seating.id, seating.tokens).undo_cost("A") == "free"
    assert not tables.undo(seating.id, seating.token).record.assisted
    step(tables, seating.id, seating.tokens)
    assert tables.bot_move(seating.id).undo_cost("A") == "assisted"
    tables.undo(seating.id, seating.token)
    assert read_record(str(tables.resign(seating.id, seating.token).export())).assisted


@pytest.mark.parametrize(("pause", "cost"), [(True, "free"), (False, "assisted")])
def test_a_deal_behind_a_pause_has_not_been_shown(tables, pause, cost):
    record, at = game_reaching(lambda s: s.phase == "forest" and s.to_act == ("A",), **FULL)
    seating = tables.create(Setup(record=record, at=at, pause=pause))
    assert step(tables, seating.id, seating.tokens).undo_cost("A") == cost


def test_undo_between_devices_needs_the_others_consent(tables):
    id, tokens = seat_both(tables, game="apples")
    step(tables, id, tokens)
    step(tables, id, tokens)
    assert tables.undo(id, tokens["A"]).to_json("B")["offer"] == {"kind": "undo", "by": "A"}
    refused("error.table.own-offer", tables.answer, id, tokens["A"], True)
    assert len(tables.answer(id, tokens["B"], False).record.moves) == 2
    refused("error.table.no-offer", tables.answer, id, tokens["B"], True)
    tables.undo(id, tokens["A"])
    assert tables.answer(id, tokens["B"], True).record.moves == ()


def test_apples_is_resigned_alone_even_out_of_turn(tables):
    id, tokens = seat_both(tables, game="apples")
    refused("error.table.seat", tables.move, id, tokens["A"], "B resign")
    table = tables.resign(id, tokens["B"])
    assert table.state.result.to_json() == {"winner": "A", "reason": "resigned", "points": 2}
    refused("error.move.over", tables.resign, id, tokens["A"])


def test_the_duet_is_given_up_together(tables):
    id, tokens = seat_both(tables, game="duet")
    for _ in range(2):
        table = tables.move(id, tokens["B"], "B resign")
        refused("error.table.secret", table.export)
    assert tables.resign(id, tokens["A"]).export().moves == ("B resign",)


def test_hints_between_two_people_need_both_and_can_go_to_one_seat(tables):
    id, tokens = seat_both(tables, game="duet", hints_for="A")
    refused("error.table.no-coach", tables.hint, id, tokens["A"])
    assert "previews" not in tables.get(id).to_json("A")
    table = tables.answer(id, tokens["B"], True)
    assert "previews" in table.to_json("A") and not table.record.assisted
    assert tables.hint(id, tokens["A"]).move in table.view("A").legal
    assert step(tables, id, tokens).to_json("B")["assisted"]
    refused("error.table.no-coach", tables.hint, id, tokens["B"])
    assert tables.coach(id, tokens["B"], "AB").coached == ("A",)
    assert tables.coach(id, tokens["B"], "").coached == ()


def test_a_review_is_only_of_a_finished_game(tables):
    seating = tables.create(Setup("apples", seed=2))
    refused("error.table.unfinished", tables.review, seating.id)
    moves = finish(tables, seating.id, seating.tokens).record.moves
    assert tuple(verdict.move for verdict in tables.review(seating.id)) == moves


def endings(table, seat):
    return [(each["kind"], each["ending"]) for each in table.to_json(seat)["answered"]]


def test_keeping_hints_for_oneself_alone_needs_consent_and_giving_them_up_is_told(tables):
    id, tokens = seat_both(tables, game="apples", hints_for="AB")
    tables.answer(id, tokens["B"], True)
    assert tables.coach(id, tokens["A"], "A").coached == ("A", "B")
    table = tables.coach(id, tokens["B"], "A")
    assert table.coached == ("A",) and endings(table, "B")[-1] == ("coach", "accepted")


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("withdrawn", [True, False])
def test_a_late_yes_to_an_undo_never_gives_up_the_game(tables, named, withdrawn):
    id, tokens = seat_both(tables, game="duet")
    step(tables, id, tokens)
    seen = tables.undo(id, tokens["A"]).offer.id if named else None
    if not named:
        tables.undo(id, tokens["A"])
    if withdrawn:
        tables.answer(id, tokens["A"], False)
        for seat in "BA":  # other business in between
            tables.coach(id, tokens[seat], "AB")
        tables.coach(id, tokens["A"], "")
    tables.resign(id, tokens["A"])
    with suppress(ConflictError):
        tables.answer(id, tokens["B"], True, seen)
    table = tables.get(id)
    assert table.state.result is None and len(table.record.moves) == withdrawn


def test_requests_of_two_kinds_both_stand_and_the_asker_is_told_of_a_no(tables):
    id, tokens = seat_both(tables, game="duet", hints_for="AB")
    for _ in range(2):
        step(tables, id, tokens)
    table = tables.undo(id, tokens["A"])
    for seat in "AB":
        coach, undo = table.to_json(seat)["requests"]
        assert (coach["costly"], undo["costly"]) == (False, True)
    for _ in range(2):
        table = tables.answer(id, tokens["B"], False, undo["id"])
    assert endings(table, "A") == [("undo", "declined")] and table.offer.id == coach["id"]


def test_a_proposal_is_stored_with_its_move_until_the_move_is_made(tables):
    record, at = game_reaching(lambda state: state.phase == "forest", **FULL)
    id, tokens = seat_both(tables, record=record, at=at)
    before = tables.get(id)
    (leader,) = before.to_act
    tables.say(id, tokens["A"], "forest-B")
    with Tables(str(tables.database.url)) as reloaded:
        proposals = reloaded.get(id).to_json("B")["proposals"]
    assert proposals == {"A": {"phrase": "forest-B", "move": f"{leader} forest B"}}
    after = tables.move(id, tokens[leader], proposals["A"]["move"], before.version)
    assert after.to_json("B")["proposals"] == {}


@pytest.mark.parametrize("game", ["apples", "duet"])
def test_resigning_before_anyone_joins_cancels_the_table(tables, game):
    host = tables.create(Setup(game, partner="friend"))
    view = tables.resign(host.id, host.token).to_json("A")
    assert (view["cancelled"], view["waiting"], view["undo"]) == (True, False, None)
    refused("error.table.cancelled", tables.join, host.id, host.invite)
    refused("error.table.cancelled", tables.rematch, host.id, host.token)
