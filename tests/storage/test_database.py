"""The store on SQLite and on PostgreSQL: races, news and failures."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest
import sqlalchemy as sa

from foxapple.core.errors import FoxappleError
from foxapple.play.service import Tables
from foxapple.storage import schema, sqlite
from foxapple.storage.feed import Feed
from tests.operations.calling import Device, Program
from tests.storage.contents import everything
from tests.tables.playing import FULL, Sitting, at_once, eventually, refused, sit


def test_several_processes_may_create_one_database_at_once(db):
    command = [sys.executable, "-c", f"from foxapple.play.service import Tables; Tables({db!r})"]
    assert [each.wait() for each in [subprocess.Popen(command) for _ in range(2)]] == [0, 0]


def test_a_table_comes_back_whole_in_another_process(stored, db):
    choices = {"series": {"games": 2}, "pause": True, "hints_for": ["B"], "names": {"A": "Я 🦊"}}
    table = sit(stored, "duet", FULL, "friend", **choices).step()
    with Tables(db) as elsewhere:
        assert elsewhere.get(table.id) == table


def test_of_racing_moves_and_joins_exactly_one_counts(stored, db):
    host = Program(stored)("POST tables", game="apples", partner="friend")
    path = f"tables/{host['id']}"
    with Tables(db) as elsewhere:
        sides = [stored, elsewhere] * 4
        joins = [partial(Program(s), f"POST {path}/join", invite=host["invite"]) for s in sides]
        assert at_once(*joins).count("error.table.taken") == 7
        view = Program(stored, host["token"])(f"GET {path}")
        moves = [
            partial(Program(side, host["token"]), f"POST {path}/moves", move=move, version=2)
            for side, move in zip(sides, view["legal"], strict=True)
        ]
        assert at_once(*moves).count("error.table.stale") == 7
    assert len(stored.get(host["id"]).record.moves) == 1


def test_another_processs_change_is_heard(stored, db):
    heard, game = [], sit(stored, "apples")
    with Tables(db) as elsewhere, closing(Feed(elsewhere.database, heard.append)):
        eventually(lambda: heard)
        game.step()
        eventually(lambda: {game.id: 2} in [news.tables for news in heard])


def test_a_game_ends_with_its_result_or_not_at_all(stored):
    game = sit(stored, "apples")
    with stored.database.write() as connection:
        connection.execute(sa.text("ALTER TABLE results RENAME TO lost"))
    refused("error.storage.lost", game.ask, "A", "resign")
    assert game.table.record.moves == ()


def test_moves_in_one_transaction_are_saved_and_announced_together_or_not_at_all(stored, db):
    games = [sit(stored, "apples", partner="local") for _ in range(3)]
    stored.store.listeners.append((heard := []).append)
    with Tables(db) as elsewhere, stored.database.write("shared"):
        for game in games * 2:
            game.step()
        refused("error.table.stale", game.move, "A", "a1", 1)
        assert heard == [] and elsewhere.get(game.id).version == 1
    assert len(heard) == 6
    with pytest.raises(FoxappleError, match="reached"), stored.database.write() as connection:
        game.step()
        connection.execute(sa.text("DROP TABLE missing"))
    assert len(heard) == 6 and [game.table.version for game in games] == [3] * 3


def test_pruning_removes_only_what_is_old_and_keeps_results(stored):
    over, waiting, recent = (sit(stored, "apples") for _ in range(3))
    over.ask("A", "resign")
    with stored.database.write() as connection:
        older = schema.tables.update().values(updated=100)
        connection.execute(older.where(schema.tables.c.id != recent.id))
    prune = stored.store.prune
    assert [prune(99, False), prune(101, finished_only=True), prune(101, False)] == [0, 1, 1]
    refused("error.table.missing", stored.get, waiting.id)
    left = everything(stored)
    assert [row.table_id for row in left["seats"]] == [recent.id] and len(left["results"]) == 1


def test_a_newer_database_is_not_opened_and_a_running_process_stops_writing_to_it(stored, db):
    game = sit(stored, "apples")
    with stored.database.write() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    before = everything(stored)
    for attempt in (partial(Tables, db), game.step, partial(Device, stored), stored.database.check):
        assert "9999" in str(refused("error.storage.newer", attempt))
    assert everything(stored) == before


def test_too_old_a_sqlite_is_refused_at_the_start_with_both_versions(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    text = str(refused("error.storage.old-sqlite", Tables, f"sqlite:///{tmp_path / 'games.db'}"))
    assert "3.34.1" in text and "3.35" in text and list(tmp_path.iterdir()) == []


def test_a_damaged_game_is_refused_and_the_others_open(stored):
    bad, good = sit(stored, "apples"), sit(stored, "apples")
    with stored.database.write() as connection:
        connection.execute(
            schema.tables.update().where(schema.tables.c.id == bad.id),
            {"document": '{"id": ', "updated": 1},
        )
    refused("error.storage.damaged", stored.get, bad.id)
    assert stored.get(good.id).to_act == ("A",)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Buy apples. " * 100)
    for path in (notes, tmp_path / "no-folder" / "games.db", tmp_path):
        assert str(path) in str(refused("error.storage.open", Tables, f"sqlite:///{path}"))
    assert notes.read_text() == "Buy apples. " * 100


@pytest.mark.parametrize(
    ("url", "key"), [("games.db", "url"), ("mysql://x/y", "url"), ("sqlite://", "memory")]
)
def test_an_unusable_url_is_refused(url, key):
    refused(f"error.storage.{key}", Tables, url)


def test_a_refusal_never_repeats_the_password(postgres):
    url = postgres.empty_database().replace("foxapple@", "foxapple:hunter2@") + "_missing"
    text = str(refused("error.storage.open", Tables, url))
    assert "_missing" in text and "hunter2" not in text


def test_the_default_database_is_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path / "дом 100%"))
    Tables().database.close()
    assert (tmp_path / "дом 100%" / "games.db").exists()
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path / "дом 100%" / "games.db" / "inside"))
    refused("error.storage.folder", Tables)


@pytest.mark.parametrize("table", ["notes (text)", "alembic_version (version_num)"])
def test_another_programs_database_is_refused_and_not_changed_by_a_byte(tmp_path, table):
    path = tmp_path / "theirs.db"
    with closing(sqlite3.connect(path)) as theirs:
        theirs.executescript(f"CREATE TABLE {table}; INSERT INTO {table} VALUES ('abc')")
    before = path.read_bytes()
    with pytest.raises(FoxappleError, match=r"theirs\.db"):
        Tables(f"sqlite:///{path}")
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_read_only_database_is_named_with_the_cause(stored):
    game = sit(stored, "apples")
    forbid = (
        "PRAGMA query_only = ON"
        if stored.database.sqlite
        else "SET default_transaction_read_only = on"
    )
    sa.event.listen(
        stored.database.engine, "checkout", lambda connection, *_: connection.execute(forbid)
    )
    error = refused("error.storage.read-only", game.step)
    refused("error.storage.read-only", stored.database.check)
    assert stored.database.name in str(error) and "only" in error.message.params["cause"]


def test_writers_behind_a_locked_database_do_not_each_wait_in_turn(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "WAIT", 0.2)
    path, waits = tmp_path / "games.db", []
    with Tables(f"sqlite:///{path}") as tables, closing(sqlite3.connect(path)) as other:
        game = sit(tables, "apples", partner="local")
        sa.event.listen(tables.database.engine, "handle_error", waits.append)
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(sqlite, "_REST", 60)
        for _ in range(4):
            error = refused("error.storage.locked", game.step)
        assert str(path) in str(error) and len(waits) == 1


def test_a_damaged_line_of_a_list_hides_no_other_game(stored):
    bad, good = (sit(stored, "apples") for _ in range(2))
    with stored.database.write() as connection:
        connection.execute(
            schema.tables.update().where(schema.tables.c.id == bad.id), {"summary": "{"}
        )
    assert Device(stored, "a's").listed() == [good.id]


def test_a_remembered_table_never_hides_another_processs_change(stored, db):
    game = sit(stored, "apples", partner="friend")
    with Tables(db) as elsewhere:
        same = Sitting(elsewhere, game.id, game.who)
        refused("error.table.stale", game.move, "A", same.step().record.moves[0], 2)
        assert len(game.move("A", same.step().view("A").legal[0]).record.moves) == 3


def test_on_an_older_sqlite_processes_take_turns_for_the_whole_of_a_commit(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "RACY_CHECKPOINTS", True)
    monkeypatch.setattr(sqlite, "WAIT", 0.05)
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with Tables(url) as one, Tables(url) as two, one.database.write() as connection:
        connection.commit()  # SQLite's own lock is now free, as it is during a checkpoint
        refused("error.storage.locked", Device, two)
