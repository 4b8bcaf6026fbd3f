"""``foxapple backup``."""

import sqlite3
from contextlib import closing

from tests.cli.running import run
from tests.servers import Server
from tests.web.clients import Api, Seat, ok


def test_a_copy_made_while_the_server_runs_is_one_file_that_another_serves(tmp_path):
    copy = tmp_path / "copies 100%" / "копия.db"
    copy.parent.mkdir()
    with Server(tmp_path) as server, Api(server) as api:
        seat, _ = api.create(game="duet", partner="friend")
        moved = ok(seat.move())
        with closing(sqlite3.connect(tmp_path / "games.db")) as writer:
            writer.executescript("BEGIN IMMEDIATE; DELETE FROM seats")
            ran = run("backup", copy, FOXAPPLE_HOME=str(tmp_path))
        assert (ran.status, ran.err) == (0, "") and list(copy.parent.iterdir()) == [copy]
        assert seat.view() == moved
    with Server(tmp_path / "other", db=f"sqlite:///{copy}") as server, Api(server) as api:
        assert Seat(api, seat.id, seat.token).view() == moved


def test_it_replaces_no_file_and_leaves_none_when_it_fails(tables, tmp_path):
    db, notes, copy = str(tables.database.url), tmp_path / "notes.txt", tmp_path / "copy.db"
    notes.write_text("Buy apples. " * 100)
    before = set(tmp_path.iterdir())
    for target, source, words in (
        (notes, db, "notes.txt"),
        (tables.database.name, db, "exists"),
        (tmp_path / "no-folder" / "copy.db", db, "no-folder"),
        (copy, f"sqlite:///{tmp_path / 'missing.db'}", "missing.db"),
        (copy, f"sqlite:///{notes}", "not a database"),
        (copy, "postgresql:///foxapple", "pg_dump"),
    ):
        assert words in run("backup", target, "--db", source).refusal()
    assert set(tmp_path.iterdir()) == before and notes.read_text() == "Buy apples. " * 100
