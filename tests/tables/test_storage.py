"""The store on SQLite and on PostgreSQL: migrations, races, news and failures."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from foxapple.tables.storage import migrations, schema, sqlite
from foxapple.tables.storage.feed import Feed

from foxapple.core.errors import FoxappleError
from foxapple.tables import Setup, Tables, Visitor
from tests.tables.playing import FULL, eventually, finish, refused, seat_both, step


def test_the_migrations_build_exactly_the_schema(db):
    scripts = ScriptDirectory(migrations.FOLDER).walk_revisions()
    assert tuple(sorted(script.revision for script in scripts)) == migrations.REVISIONS
    engine = sa.create_engine(db)
    with engine.begin() as connection:
        migrations.upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    engine.dispose()


def test_games_saved_by_the_first_version_play_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("first-version.sql").read_text("utf-8"))
    with Tables(f"sqlite:///{tmp_path / 'old.db'}") as tables:
        visitor = Visitor("the first version's visitor")
        duet, apples = tables.games(visitor)
        assert (duet["names"]["A"], duet["moves"], apples["moves"]) == ("Оля", 5, 3)
        assert tables.get(duet["id"]).offer.kind == "undo"
        assert tables.visitors.preference(visitor, "theme") == "dark"
        assert finish(tables, duet["id"], duet["tokens"]).state.result
        assert finish(tables, apples["id"], apples["tokens"]).to_json("A")["series"]["points"] == 5


def test_several_processes_may_create_one_database_at_once(db):
    command = [sys.executable, "-c", f"from foxapple.tables import Tables; Tables({db!r}).close()"]
    assert [each.wait() for each in [subprocess.Popen(command) for _ in range(2)]] == [0, 0]


def test_a_table_comes_back_whole_in_another_process(stored, db):
    setup = Setup("duet", FULL, series={"games": 2}, pause=True, hints_for="B", names={"A": "Я 🦊"})
    id, tokens = seat_both(stored, setup)
    table = step(stored, id, tokens)
    with Tables(db) as elsewhere:
        assert elsewhere.get(id) == table


def test_of_racing_moves_and_joins_exactly_one_counts(stored, db):
    def succeeds(call, *arguments):
        try:
            return bool(call(*arguments))
        except FoxappleError as error:
            assert error.message.key in ("error.table.stale", "error.table.taken")
            return False

    with Tables(db) as elsewhere, ThreadPoolExecutor(8) as pool:
        host, sides = stored.create(Setup("apples", partner="friend")), [stored, elsewhere] * 4
        assert sum(pool.map(lambda side: succeeds(side.join, host.id, host.invite), sides)) == 1
        table = stored.get(host.id)
        tries = [
            pool.submit(succeeds, side.move, host.id, host.token, move, table.version)
            for side, move in zip(sides, table.view("A").legal, strict=True)
        ]
        assert sum(each.result() for each in tries) == 1
    assert len(stored.get(host.id).record.moves) == 1


def test_another_processs_change_is_heard(stored, db):
    heard, seating = [], stored.create(Setup("apples"))
    with Tables(db) as elsewhere, closing(Feed(elsewhere.database, heard.append)):
        eventually(lambda: heard)
        step(stored, seating.id, seating.tokens)
        eventually(lambda: {"type": "changed", "id": seating.id, "version": 2} in heard)


def test_a_failure_inside_a_change_leaves_none_of_it(stored):
    seating = stored.create(Setup("apples"), Visitor("ann"))
    with stored.database.write() as connection:
        connection.execute(sa.text("ALTER TABLE listings RENAME TO lost"))
    refused("error.storage.lost", step, stored, seating.id, seating.tokens)
    assert stored.get(seating.id).record.moves == ()


def test_moves_in_a_batch_are_saved_and_announced_together_or_not_at_all(stored, db):
    seatings = [stored.create(Setup("apples", partner="local")) for _ in range(3)]
    stored.listeners.append((heard := []).append)
    with Tables(db) as elsewhere, stored.database.batch():
        for each in seatings * 2:
            step(stored, each.id, each.tokens)
        refused("error.table.stale", stored.move, each.id, each.token, "a1", 1)
        assert heard == [] and elsewhere.get(each.id).version == 1
    assert len(heard) == 6
    with pytest.raises(FoxappleError, match="reached"), stored.database.batch():
        step(stored, each.id, each.tokens)
        with suppress(FoxappleError), stored.database.write() as connection:
            connection.execute(sa.text("DROP TABLE missing"))
    assert len(heard) == 6 and stored.store.remembered(each.id).version == 3
    assert [stored.get(each.id).version for each in seatings] == [3] * 3


def test_pruning_removes_only_what_is_old(stored):
    visitor = Visitor("ann")
    over, waiting, recent = (stored.create(Setup("apples"), visitor) for _ in range(3))
    stored.resign(over.id, over.token)
    with stored.database.write() as connection:
        older = schema.tables.update().values(updated=schema.tables.c.updated - 10 * 86_400)
        connection.execute(older.where(schema.tables.c.id != recent.id))
    assert [stored.prune(11), stored.prune(9, finished_only=True), stored.prune(9)] == [0, 1, 1]
    refused("error.table.missing", stored.get, waiting.id)
    with stored.database.read() as connection:
        assert connection.scalars(sa.select(schema.listings.c.table_id)).all() == [recent.id]


def test_a_newer_database_is_refused_untouched(stored, db):
    with stored.database.write() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    assert "9999" in str(refused("error.storage.newer", Tables, db))


def test_a_damaged_game_is_refused_and_the_others_open(stored):
    bad, good = stored.create(Setup("apples")), stored.create(Setup("apples"))
    with stored.database.write() as connection:
        connection.execute(
            schema.tables.update().where(schema.tables.c.id == bad.id), {"document": '{"id": '}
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
    Tables().close()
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
    seating = stored.create(Setup("apples"))
    forbid = "PRAGMA query_only = ON" if stored.database.sqlite else "SET TRANSACTION READ ONLY"
    sa.event.listen(
        stored.database.engine, "checkout", lambda connection, *_: connection.execute(forbid)
    )
    error = refused("error.storage.read-only", step, stored, seating.id, seating.tokens)
    refused("error.storage.read-only", stored.database.check)
    assert stored.database.name in str(error) and "only" in error.message.params["cause"]


def test_writers_behind_a_locked_database_do_not_each_wait_in_turn(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "WAIT", 0.2)
    path, waits = tmp_path / "games.db", []
    with Tables(f"sqlite:///{path}") as tables, closing(sqlite3.connect(path)) as other:
        seating = tables.create(Setup("apples", partner="local"))
        sa.event.listen(tables.database.engine, "handle_error", waits.append)
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(sqlite, "_REST", 60)
        for _ in range(4):
            error = refused("error.storage.locked", step, tables, seating.id, seating.tokens)
        assert str(path) in str(error) and len(waits) == 1


def test_a_damaged_line_of_a_list_hides_no_other_game(stored):
    bad, good = (stored.create(Setup("apples"), Visitor("ann")) for _ in range(2))
    with stored.database.write() as connection:
        connection.execute(
            schema.tables.update().where(schema.tables.c.id == bad.id), {"summary": "{"}
        )
    assert [saved["id"] for saved in stored.games(Visitor("ann"))] == [good.id]


def test_merges_of_a_preference_from_two_processes_all_count(stored, db):
    def merge(number):
        sides[number % 2].visitors.merge_preference(Visitor("ann"), "solved", {str(number): True})

    with Tables(db) as elsewhere, ThreadPoolExecutor(4) as pool:
        sides = (stored, elsewhere)
        list(pool.map(merge, range(20)))
    assert len(stored.visitors.preference(Visitor("ann"), "solved")) == 20


def test_a_remembered_table_never_hides_another_processs_change(stored, db):
    id, tokens = seat_both(stored, game="apples")
    with Tables(db) as elsewhere:
        table = step(elsewhere, id, tokens)
        refused("error.table.stale", stored.move, id, tokens["A"], table.record.moves[0], 2)
        table = step(elsewhere, id, tokens)
        assert len(stored.move(id, tokens["A"], table.view("A").legal[0]).record.moves) == 3


def test_on_an_older_sqlite_processes_take_turns_for_the_whole_of_a_commit(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "RACY_CHECKPOINTS", True)
    monkeypatch.setattr(sqlite, "WAIT", 0.05)
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with Tables(url) as one, Tables(url) as two, one.database.write() as connection:
        connection.commit()  # SQLite's own lock is now free, as it is during a checkpoint
        refused("error.storage.locked", two.create, Setup("apples"))
