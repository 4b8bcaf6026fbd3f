"""Rematches and series: linked tables."""

import pytest

from foxapple.apples import Result
from foxapple.apples.solver import solve
from foxapple.tables.series import Series
from tests.tables.playing import refused, sit


def test_a_series_runs_to_its_points_with_the_starter_alternating(tables):
    game, seen = sit(tables, "apples", {"dog": True}, "local", series={"points": 3}), []
    for loser in "ABAB":
        refused("error.table.unfinished", game.rematch)
        table = game.ask(loser, "resign")
        series = game.view()["series"]
        seen.append((table.record.start.first, series["number"], series["score"], series["winner"]))
        game = game.rematch()
    assert seen == [
        ("A", 1, {"A": 0, "B": 2}, None),
        ("B", 2, {"A": 2, "B": 2}, None),
        ("A", 3, {"A": 2, "B": 4}, "B"),
        ("B", 1, {"A": 2, "B": 0}, None),
    ]


def test_drawn_games_count_and_a_level_series_is_drawn():
    draw, series = Result(None, "stranded", 0), Series.read({"games": 2}, duplicate=False)
    last = series.following(draw).to_json(draw)
    assert not series.over(draw) and (last["over"], last["winner"]) == (True, None)


@pytest.mark.parametrize(("name", "options"), [("apples", {"long": True}), ("duet", {})])
def test_a_duplicate_series_plays_each_deal_from_both_sides(tables, name, options):
    game = sit(tables, name, options, "local", series={"points": 1}, duplicate=True)
    one = game.finish()
    assert not game.view()["series"]["over"]
    two = game.rematch().table
    assert two.record.start == one.record.start.mirrored()
    assert two.record.assisted == (name == "duet")


def test_a_rematch_between_devices_is_agreed_once_and_keeps_the_seats(tables, ann):
    game = sit(tables, "duet", partner="friend")
    first = game.finish()
    assert game.ask("A", "rematch", same_deal=True).next is None
    following = game.answer("B", True).next
    again = game.rematch()
    assert again.id == following
    refused("error.table.no-undo", game.ask, "A", "undo")
    assert again.step().record.start == first.record.start and again.table.names == {"A": "Ann"}
    assert again.view("A")["assisted"] and again.view("B")["assisted"]

    again.finish()
    fresh = again.rematch().table
    assert fresh.record.start.deals != first.record.start.deals and not fresh.record.assisted


def test_a_winnable_deal_stays_winnable_for_its_seat_whoever_starts(tables):
    game = sit(tables, "apples", partner="local", deal="winnable", deal_for="B", seed=1)
    for sign in (-1, 1):
        assert sign * solve(game.table.state).value > 0
        game.ask("A", "resign")
        game = game.rematch()


def test_a_mirrored_winnable_deal_says_whom_it_now_favours(tables):
    game = sit(tables, "apples", deal="winnable", duplicate=True, seed=1)
    game.ask("A", "resign")
    mirrored = game.rematch().table
    assert (mirrored.terms.deal_for, mirrored.to_act) == ("B", ("B",))
    assert solve(mirrored.state).value > 0
