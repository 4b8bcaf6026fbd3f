"""Versions, the pause between rounds, moves that need no choice, and how a table is set."""

import json

import pytest

from foxapple.tables.views import summary
from tests.tables.playing import FULL, game_reaching, played, refused, sit


def test_a_version_is_good_for_one_move(tables):
    game = sit(tables, "apples", {"dog": True}, "friend", first="B")
    table = game.table
    move = table.view("A").legal[0]
    for wrong in (table.version - 1, table.version + 1):
        refused("error.table.stale", game.move, "A", move, wrong)
    assert game.move("A", move, table.version).version == table.version + 1
    refused("error.table.stale", game.move, "A", move, table.version)
    refused("error.table.stale", game.move, "B", game.view("B")["legal"][0], table.version)


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_two_gifts_at_one_version_both_count_but_a_repeat_does_not(tables, order):
    record, at = game_reaching(lambda state: state.phase == "give", **FULL)
    game = sit(tables, partner="friend", record=record, at=at)
    table = game.table
    for seat in order:
        gift = table.view(seat).legal[0]
        game.move(seat, gift, table.version)
        refused("error.table.stale", game.move, seat, gift, table.version)
    assert len(game.table.record.moves) == at + 2


def test_a_request_does_not_spoil_a_move_on_its_way(tables):
    game = sit(tables, "duet", partner="friend")
    table = game.table
    assert game.ask("B", "resign").version > table.version
    assert game.move("A", table.view("A").legal[0], table.version).requests == ()


def pausing(tables, partner, **choices):
    """A table that has just dealt round 2."""
    record, at = game_reaching(lambda s: s.between_rounds and s.to_act == ("B",), **FULL)
    game = sit(tables, record=record, at=at - 1, partner=partner, **choices)
    while not game.table.state.between_rounds:
        game.step()
    return game


def test_a_pause_hides_the_next_deal_until_both_are_ready(tables):
    game = pausing(tables, "friend", pause=True)
    game.ask("A", "coach", seats="AB")
    lead = game.answer("B", True).state.legal()[0]
    for seat in "AB":
        view = game.view("B")
        assert (view["paused"], view["hand"], view["decree"], view["legal"]) == (True, [], None, [])
        assert "previews" not in view and not view["hushed"]
        refused("error.table.paused", game.move, "B", lead)
        refused("error.table.no-hint", game.hint, "B")
        game.ready(seat)
    view = game.view("B")
    assert lead in view["legal"] and view["previews"] and view["hushed"]


def test_a_bot_is_always_ready_and_waits_for_the_person(tables):
    game = pausing(tables, "easy", pause=True)
    paused = game.view()
    assert paused["ready"] == ["B"] and tables.bot_move(game.id).version == paused["version"]
    assert game.ready("A").bot_to_act == "B"


def test_one_screen_gets_ready_once_and_a_plain_table_never_pauses(tables):
    game = pausing(tables, "local", pause=True)
    assert game.table.paused and not game.ready("A").paused
    assert pausing(tables, "local").view("B")["legal"]


def test_a_choice_that_loses_either_way_is_entered_unasked(tables):
    record, at = game_reaching(lambda state: state.automatic, cover="choose", level=2)
    game, last = sit(tables, record=record, at=at - 1, partner="local"), record.moves[at - 1]
    table = game.move(last[0], last)
    assert table.state.result.reason == "forest" and "forest" in table.record.moves[-1]
    assert len(game.ask("A", "undo").record.moves) == at - 1
    assert sit(tables, record=record, at=at).table.state.result


def test_the_long_orchard_stays_face_down_until_its_row_is_chosen(tables):
    game = sit(tables, "apples", {"long": True})
    told = json.dumps([game.view(), game.view(None), summary(game.table), game.hint().to_json()])
    assert not any(f"{colour}{n}" in told for colour in "gr" for n in "1235")
    refused("error.table.face-down", game.table.export)
    table = game.move("A", "ROW 3")
    assert table.export().moves == () and table.export().start.beside == 2
    refused("error.table.no-undo", game.ask, "A", "undo")


@pytest.mark.parametrize(
    ("key", "choices"),
    [
        ("error.table.seed", {"partner": "friend", "seed": 1}),
        ("error.option.value", {"partner": "grandmaster"}),
        ("error.option.value", {"deal": "winnable"}),
        ("error.option.unknown", {"options": {"dog": True}}),
        ("error.table.name", {"names": {"A": "x" * 41}}),
        ("error.table.series", {"series": {"points": 3, "games": 3}}),
        ("error.table.duplicate", {"series": {"games": 3}, "duplicate": True}),
        ("error.table.date", {"deal": "daily", "date": "2027-02-30"}),
        ("error.option.range", {"record": played("duet"), "at": 500}),
    ],
)
def test_a_bad_set_up_is_refused(tables, key, choices):
    refused(key, sit, tables, "duet", **choices)


def test_a_seed_repeats_the_whole_game_and_is_never_shown(tables):
    games = [sit(tables, "duet", FULL, "random", seed=987_654_321, first=None) for _ in range(2)]
    one, two = (game.finish() for game in games)
    assert one.record == two.record and one.record.assisted
    told = json.dumps([games[0].view(), summary(one), one.export().to_json()])
    assert "987654321" not in told and str(one.terms.bot_seed) not in told


def test_one_deal_does_not_fix_the_bots_seed(tables):
    one, two = (sit(tables, "duet", deal="daily", date="2027-01-01").table for _ in range(2))
    assert one.record.start == two.record.start and one.terms.bot_seed != two.terms.bot_seed
