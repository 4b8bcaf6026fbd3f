"""Undo, resigning and coaching: at once on one device, by consent between two."""

import pytest

from foxapple.games import read_record
from foxapple.play.service import Tables
from foxapple.tables.views import table_view
from tests.tables.playing import FULL, game_reaching, refused, sit


@pytest.mark.parametrize(("game", "options"), [("apples", {"dog": True}), ("duet", FULL)])
def test_undo_restores_the_state_exactly_and_play_goes_on_the_same(tables, game, options):
    """After every move: also across a deal, and at the game's end."""
    game = sit(tables, game, options, "local", seed=4)
    while not (before := game.table).state.result:
        after = game.step()
        assert game.ask("A", "undo").state == before.state
        assert game.step().state == after.state


def test_undo_against_a_bot_takes_back_its_reply_too_and_is_free_in_apples(tables):
    game = sit(tables, "apples")
    refused("error.table.no-undo", game.ask, "A", "undo")
    game.step()
    assert game.step().undo_cost("A") == "free"
    table = game.ask("A", "undo")
    assert table.record.moves == () and not table.record.assisted


def test_a_duet_undo_is_free_only_until_something_hidden_is_shown(tables):
    game = sit(tables, "duet")
    assert game.step().undo_cost("A") == "free"
    assert not game.ask("A", "undo").record.assisted
    game.step()
    assert game.step().undo_cost("A") == "assisted"
    game.ask("A", "undo")
    assert read_record(str(game.ask("A", "resign").export())).assisted


@pytest.mark.parametrize(("pause", "cost"), [(True, "free"), (False, "assisted")])
def test_a_deal_behind_a_pause_has_not_been_shown(tables, pause, cost):
    record, at = game_reaching(lambda s: s.phase == "forest" and s.to_act == ("A",), **FULL)
    assert sit(tables, record=record, at=at, pause=pause).step().undo_cost("A") == cost


def test_undo_between_devices_needs_the_others_consent_and_says_what_would_go(tables):
    game = sit(tables, "apples", partner="friend")
    for _ in range(2):
        game.step()
    kept = len(game.view()["events"])
    for _ in range(2):
        game.step()
    game.ask("A", "undo")
    (request,) = game.view("B")["requests"]
    assert (request["kind"], request["by"], request["undoes"]) == ("undo", "A", kept)
    refused("error.table.own-offer", game.answer, "A", True)
    assert len(game.answer("B", False).record.moves) == 4
    refused("error.table.no-offer", game.answer, "B", True, request["id"])
    game.ask("A", "undo")
    assert len(game.answer("B", True).record.moves) == 2


def test_apples_is_resigned_alone_even_out_of_turn(tables):
    game = sit(tables, "apples", partner="friend")
    refused("error.table.seat", game.move, "A", "B resign")
    table = game.ask("B", "resign")
    assert table.state.result.to_json() == {"winner": "A", "reason": "resigned", "points": 2}
    refused("error.move.over", game.ask, "A", "resign")


def test_the_duet_is_given_up_together(tables):
    game = sit(tables, "duet", partner="friend")
    for _ in range(2):
        refused("error.table.secret", game.move("B", "B resign").export)
    assert game.ask("A", "resign").export().moves == ("B resign",)


def test_hints_between_two_people_need_both_and_can_go_to_one_seat(tables):
    game = sit(tables, "duet", partner="friend", hints_for=["A"])
    refused("error.table.no-coach", game.hint, "A")
    assert "previews" not in game.view("A")
    table = game.answer("B", True)
    assert "previews" in game.view("A") and not table.record.assisted
    assert game.hint("A").move in table.view("A").legal
    assert game.step().record.assisted and game.view("B")["assisted"]
    refused("error.table.no-coach", game.hint, "B")
    assert game.ask("B", "coach", seats="AB").coached == ("A",)
    assert game.ask("B", "coach").coached == ()


def test_a_review_is_only_of_a_finished_game(tables):
    game = sit(tables, "apples", seed=2)
    refused("error.table.unfinished", tables.review, game.table)
    table = game.finish()
    assert tuple(verdict.move for verdict in tables.review(table)) == table.record.moves


def endings(game, seat):
    return [(each["kind"], each["ending"]) for each in game.view(seat)["answered"]]


def test_keeping_hints_for_oneself_alone_needs_consent_and_giving_them_up_is_told(tables):
    game = sit(tables, "apples", partner="friend", hints_for=["A", "B"])
    game.answer("B", True)
    assert game.ask("A", "coach", seats="A").coached == ("A", "B")
    assert game.ask("B", "coach", seats="A").coached == ("A",)
    assert endings(game, "B")[-1] == ("coach", "accepted")


def test_a_late_yes_to_an_undo_never_gives_up_the_game(tables):
    game = sit(tables, "duet", partner="friend")
    game.step()
    (seen,) = game.ask("A", "undo").requests
    game.answer("A", False)
    game.ask("A", "resign")
    refused("error.table.no-offer", game.answer, "B", True, seen.id)
    assert game.table.state.result is None and len(game.table.record.moves) == 1


def test_requests_of_two_kinds_both_stand_and_the_asker_is_told_of_a_no(tables):
    game = sit(tables, "duet", partner="friend", hints_for=["A", "B"])
    for _ in range(2):
        game.step()
    game.ask("A", "undo")
    for seat in "AB":
        coach, undo = game.view(seat)["requests"]
        assert (coach["costly"], undo["costly"]) == (False, True)
    for _ in range(2):
        game.answer("B", False, undo["id"])
    assert endings(game, "A") == [("undo", "declined")] and game.view()["requests"] == [coach]


def test_the_forests_end_can_be_proposed_only_until_it_is_chosen(tables, ann):
    record, at = game_reaching(lambda state: state.phase == "forest", **FULL)
    game = sit(tables, partner="friend", record=record, at=at)
    before, propose = game.table, f"POST tables/{game.id}/proposal"
    (leader,) = before.to_act
    assert ann(propose, phrase="forest-B")["proposable"] == ["forest-A", "forest-B"]
    with Tables(str(tables.database.url)) as reloaded:
        proposals = table_view(reloaded.get(game.id), "B")["proposals"]
    assert proposals == {"A": {"phrase": "forest-B", "move": f"{leader} forest B"}}
    game.move(leader, proposals["A"]["move"], before.version)
    assert (game.view("B")["proposals"], game.view("B")["proposable"]) == ({}, [])
    refused("error.table.phrase", ann, propose, phrase="forest-B")


@pytest.mark.parametrize("game", ["apples", "duet"])
def test_resigning_before_anyone_joins_cancels_the_table(ann, bo, game):
    id = ann("POST tables", game=game, partner="friend")["id"]
    invite = ann(f"POST tables/{id}/invite")
    view = ann.ask(id, "resign")
    assert (view["status"], view["undo"], ann.progress(game)["opponents"]) == (
        "cancelled",
        None,
        [],
    )
    refused("error.table.cancelled", bo, f"POST tables/{id}/join", **invite)
    refused("error.table.no-player", ann.ask, id, "rematch")
