"""A player's list of games, and taking a game off it."""

import pytest
import sqlalchemy as sa

from foxapple.storage import schema
from tests.operations.calling import befriend
from tests.tables.playing import sit


def test_a_list_holds_only_ones_own_seats_latest_first_under_present_names(people, stored):
    ann, bo, cy = people
    game = sit(stored, "apples", partner="friend")
    alone = ann("POST tables", game="duet", partner="local")["id"]
    assert ann.listed() == [alone, game.id] and cy.listed() == []
    game.step()
    bo("PATCH player", name="Bob")
    (shared, _), (bos,) = ann.games(), bo.games()
    assert (shared["seat"], shared["your_turn"], shared["moves"]) == ("A", False, 1)
    assert (shared["other"], shared["names"]) == (bo.player, {"A": "Ann", "B": "Bob"})
    assert (bos["seat"], bos["your_turn"]) == ("B", True)


def test_paging_lists_every_game_though_all_changed_at_one_time(people, stored):
    ann, *_ = people
    ids = [ann("POST tables", game="apples", partner="local")["id"] for _ in range(60)]
    with stored.database.write() as connection:
        connection.execute(schema.seats.update().values(played=1_700_000_000.123456))
    assert len(ann("GET tables")["tables"]) == 50 and sorted(ann.listed()) == sorted(ids)


def test_a_friends_unfinished_game_is_called_off_when_it_leaves_a_list(ann, bo):
    going = befriend(ann, bo)
    taken_back, turned_down = (
        ann("POST tables", game="duet", partner="friend", other=bo.player)["id"] for _ in range(2)
    )
    for device, id in ((ann, going), (ann, taken_back), (bo, turned_down)):
        device(f"DELETE tables/{id}")
    assert [(each["id"], each["status"]) for each in bo.games()] == [(going, "cancelled")]
    assert [(each["id"], each["status"]) for each in ann.games()] == [(turned_down, "declined")]
    assert bo("GET inbox")["invitations"] == ann("GET inbox")["tables"] == []


def test_a_friends_finished_game_comes_back_when_they_ask_for_another(ann, bo):
    id = befriend(ann, bo)
    ann.ask(id, "resign")
    ann(f"DELETE tables/{id}")
    assert (ann.listed(), bo.listed()) == ([], [id])
    bo.ask(id, "rematch")
    assert ann.listed() == [each["id"] for each in ann("GET inbox")["tables"]] == [id]


def test_a_bots_late_reply_does_not_bring_a_game_back(tables, ann):
    game = sit(tables, "apples", first="B")
    ann(f"DELETE tables/{game.id}")
    assert game.step().record.moves and ann.listed() == []


@pytest.mark.parametrize("newest", ["seats_by_played", "seats_awaited"])
def test_what_waits_is_found_without_reading_a_players_whole_history(tables, ann, newest):
    """Of two indexes that it rates alike, SQLite takes the newer."""
    with tables.database.write() as connection:
        (index,) = (each for each in schema.seats.indexes if each.name == newest)
        index.drop(connection)
        index.create(connection)
        engine, asked = connection.engine, []
    sa.event.listen(engine, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
    ann("GET inbox")
    query, values = next(each for each in asked if "seats.awaited" in each[0])
    with tables.database.read() as connection:
        plan = connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values).all()
    assert "seats_awaited" in str(plan)
