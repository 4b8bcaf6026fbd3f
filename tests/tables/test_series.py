"""Rematches and series: linked tables."""

import pytest

from foxapple.apples import Result
from foxapple.apples.solver import solve
from foxapple.tables import Setup
from foxapple.tables.series import Series
from tests.tables.playing import finish, refused, seat_both, step


def test_a_series_runs_to_its_points_with_the_starter_alternating(tables):
    seating = tables.create(Setup("apples", {"dog": True}, "local", series={"points": 3}))
    id, seen = seating.id, []
    for loser in "ABAB":
        refused("error.table.unfinished", tables.rematch, id, seating.token)
        table = tables.resign(id, seating.tokens[loser])
        series = table.to_json("A")["series"]
        seen.append((table.record.start.first, series["number"], series["score"], series["winner"]))
        id = tables.rematch(id, seating.token).next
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


@pytest.mark.parametrize(("game", "options"), [("apples", {"long": True}), ("duet", {})])
def test_a_duplicate_series_plays_each_deal_from_both_sides(tables, game, options):
    seating = tables.create(Setup(game, options, "local", series={"points": 1}, duplicate=True))
    one = finish(tables, seating.id, seating.tokens)
    assert not one.to_json("A")["series"]["over"]
    two = tables.get(tables.rematch(one.id, seating.token).next)
    assert two.record.start == one.record.start.mirrored()
    assert two.record.assisted == (game == "duet")


def test_a_rematch_between_devices_is_agreed_once_and_keeps_the_seats(tables):
    id, tokens = seat_both(tables, game="duet", names={"A": "Ann"})
    first = finish(tables, id, tokens)
    assert tables.rematch(id, tokens["A"], same_deal=True).next is None
    following = tables.answer(id, tokens["B"], True).next
    assert tables.rematch(id, tokens["B"]).next == following
    refused("error.table.no-undo", tables.undo, id, tokens["A"])
    again = step(tables, following, tokens)
    assert again.record.start == first.record.start and again.record.names == {"A": "Ann"}
    assert again.to_json("A")["assisted"] and again.to_json("B")["assisted"]

    finish(tables, following, tokens)
    tables.rematch(following, tokens["B"])
    fresh = tables.get(tables.rematch(following, tokens["A"]).next)
    assert fresh.record.start.deals != first.record.start.deals and not fresh.record.assisted


def test_a_winnable_deal_stays_winnable_for_its_seat_whoever_starts(tables):
    seating = tables.create(Setup("apples", partner="local", deal="winnable", deal_for="B", seed=1))
    id = seating.id
    for sign in (-1, 1):
        assert sign * solve(tables.get(id).state).value > 0
        tables.resign(id, seating.token)
        id = tables.rematch(id, seating.token).next


def test_a_mirrored_winnable_deal_says_whom_it_now_favours(tables):
    seating = tables.create(Setup("apples", deal="winnable", duplicate=True, seed=1))
    tables.resign(seating.id, seating.token)
    mirrored = tables.get(tables.rematch(seating.id, seating.token).next)
    assert (mirrored.deal_for, mirrored.to_act) == ("B", ("B",)) and solve(mirrored.state).value > 0
