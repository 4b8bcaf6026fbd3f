"""A database that the first release wrote, on SQLite and PostgreSQL, with people in mid-play."""

import json
from pathlib import Path

import sqlalchemy as sa
from foxapple.tables.storage import migrations

from foxapple.tables import Tables
from tests.operations.calling import Host, friend_id

FIXTURE = json.loads((Path(__file__).parents[1] / "fixtures" / "database-0001.json").read_bytes())


def test_lists_seats_requests_and_open_invites_all_still_work(db):
    engine, old = sa.create_engine(db), sa.MetaData()
    with engine.begin() as connection:
        migrations.upgrade(connection, "0001")
        old.reflect(connection)
        for name, rows in FIXTURE["rows"].items():
            connection.execute(old.tables[name].insert(), rows)
    engine.dispose()

    with Tables(db) as tables:
        ann, bo, cy = (Host(tables, name) for name in ("ann", "bo", "cy"))
        for person, seen in ((ann, FIXTURE["ann saw"]), (bo, FIXTURE["bo saw"])):
            now = person("GET tables")["tables"]
            assert [{name: each[name] for name in seen[0]} for each in now] == seen
        assert ann("GET profile")["name"] == "Оля"
        (turn,) = bo("GET inbox")["tables"]
        path, token = f"tables/{turn['id']}", turn["tokens"]["B"]
        (undo,) = bo(f"GET {path}", token)["requests"]
        assert bo(f"POST {path}/answer", token, accept=True, request=undo["id"])["legal"] == []
        assert [each["id"] for each in ann("GET inbox")["tables"]] == [turn["id"]]

        id, invite = FIXTURE["open invite"]
        assert cy(f"POST tables/{id}/join", invite=invite)["seat"] == "B"
        assert cy(f"GET friends/{friend_id(cy)}")["friend"]["name"] == "Оля"
