"""Databases that earlier releases wrote, on SQLite and PostgreSQL, with people in mid-play."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from foxapple.core.errors import NoSeatError
from foxapple.core.keys import digest
from foxapple.play.service import Tables
from foxapple.storage import migrations, schema
from foxapple.terminal import lobby
from foxapple.web.push import subscriptions  # noqa: F401  # it registers operations
from tests.operations.calling import Device, Program, play_on

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST, SECOND = (json.loads((FIXTURES / f"database-000{n}.json").read_bytes()) for n in (1, 2))
(MOUSE,) = (row["id"] for row in SECOND["rows"]["tables"] if '"stage":"mouse"' in row["summary"])
"""A stage's rival now goes by its own name."""


def fill(db, revision, rows):
    engine, old = sa.create_engine(db), sa.MetaData()
    with engine.begin() as connection:
        migrations.upgrade(connection, revision)
        old.reflect(connection)
        for name, each in rows.items():
            connection.execute(old.tables[name].insert(), each)
    engine.dispose()


def lines(device, like):
    return sorted(({name: each[name] for name in like[0]} for each in device.games()), key=str)


@pytest.fixture
def second(db, tmp_path, monkeypatch):
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path))
    (tmp_path / "machine.key").write_text(SECOND["machine key"])
    fill(db, "0002", SECOND["rows"])
    with Tables(db) as tables:
        yield tables


def test_the_migrations_build_exactly_the_schema(db):
    scripts = ScriptDirectory(migrations.FOLDER).walk_revisions()
    assert tuple(sorted(script.revision for script in scripts)) == migrations.REVISIONS
    engine = sa.create_engine(db)
    with engine.begin() as connection:
        migrations.upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    engine.dispose()


def test_the_first_releases_lists_seats_requests_and_invites_still_work(db):
    fill(db, "0001", FIRST["rows"])
    with Tables(db) as tables:
        ann, bo, cy = (Device(tables, name) for name in ("ann", "bo", "cy"))
        for device, saw in ((ann, FIRST["ann saw"]), (bo, FIRST["bo saw"])):
            same = ("id", "game", "options", "partner", "moves", "result", "assisted", "updated")
            saw = [{name: each[name] for name in same} for each in saw]
            assert lines(device, saw) == sorted(saw, key=str)
        assert [each["name"] for each in bo("GET inbox")["friends"]] == ["Оля"]
        (turn,) = bo("GET inbox")["tables"]
        (undo,) = bo(f"GET tables/{turn['id']}")["requests"]
        assert (
            bo(f"POST tables/{turn['id']}/answer", accept=True, request=undo["id"])["legal"] == []
        )
        assert [each["id"] for each in ann("GET inbox")["tables"]] == [turn["id"]]

        id, invite = FIRST["open invite"]
        assert cy(f"POST tables/{id}/join", invite=invite)["seat"] == "B"
        assert cy(f"GET friends/{ann.player}")["friend"]["name"] == "Оля"


def test_the_first_releases_own_file_plays_on_and_a_copy_is_left_beside_it(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((FIXTURES / "database-0001.sql").read_text("utf-8"))
        before = list(old.iterdump())
    with Tables(f"sqlite:///{tmp_path / 'old.db'}") as tables:
        device = Device(tables, "the first version's visitor")
        duet, apples = device.games()
        assert (duet["names"]["A"], duet["moves"], apples["moves"]) == ("Оля", 5, 3)
        assert [each.kind for each in tables.get(duet["id"]).requests] == ["undo"]
        assert play_on(apples["id"], device).series.points == 5
    with closing(sqlite3.connect(tmp_path / "old.db.revision-0001")) as copy:
        assert list(copy.iterdump()) == before


def test_everyone_keeps_their_games_name_choices_and_progress(second):
    for name, saw in SECOND["saw"].items():
        saw = [each | ({"partner": "mouse"} if each["id"] == MOUSE else {}) for each in saw]
        assert lines(Device(second, name), saw) == sorted(saw, key=str)
    phone = Device(second, "phone")
    (ann,) = phone.greet()["players"]
    assert (ann["name"], ann["face"]) == ("Оля", "fox")
    assert ann["settings"] == {"asked": True, "setup-apples": {"bot": "medium", "guest": "Kid"}}
    assert [each["label"] for each in phone("GET player/access")["devices"]] == ["Laptop", "phone"]

    apples = phone("GET games/apples/progress", query={"today": "2026-12-21"})
    # No page was open when the mouse was beaten, so the old release never gave those stars.
    assert apples["stars"] == {"frog": [True, False, True], "mouse": [True, True, True]}
    assert apples["dailies"] == {
        "2026-12-20": {"goals": [True, True, False], "points": 1, "moves": 15}
    }
    assert (apples["lessons"], apples["streak"]) == (["basics"], 3)
    assert apples["puzzles"] == {"1": {"solved": 3, "next": 3}}
    assert phone("GET games/duet/progress")["best"] == SECOND["best"]
    again = phone("POST tables", game="duet", stage="daily", date="2026-12-21")
    assert second.get(again["id"]).record.assisted


def test_friends_keep_their_score_talk_invitations_and_notices(second):
    ann, bo, cy = (Device(second, name) for name in ("ann", "bo", "cy"))
    page = ann(f"GET friends/{bo.player}")
    assert page["best"] == SECOND["best"]
    for old in SECOND["tallies"]:  # one of their games had been pruned
        new = {
            name.replace("other", "friend"): n for name, n in page["tallies"][old["game"]].items()
        }
        assert new | {"game": old["game"]} == old
    inbox = bo("GET inbox")
    assert [(each["name"], each["unread"]) for each in inbox["friends"]] == [("Оля", 1)]
    assert [each["id"] for each in inbox["tables"]] == [SECOND["tables"]["live"]]
    said = bo(f"GET friends/{ann.player}/talk")["messages"]
    assert [(each["text"] or each["phrase"], each["state"]) for each in said] == [
        ("read me", "read"),
        ("oops", "unread"),
    ]
    (invitation,) = inbox["invitations"]
    bo(f"POST tables/{invitation['id']}/invitation", accept=True)
    assert bo(f"GET tables/{SECOND['tables']['challenge']}")["hand"]
    assert bo("GET push") == {"key": SECOND["push key"], "subscribed": True}
    assert cy("GET inbox")["friends"] == []


def test_old_links_and_tokens_open_their_seats_but_not_for_a_device_that_was_signed_out(second):
    stranger, live = Device(second, "stranger"), SECOND["tables"]["live"]
    id, token = SECOND["seat link"]
    stranger(f"POST tables/{id}/claim", token=token)
    assert [each["id"] for each in stranger.games()] == [id]
    assert stranger(f"GET tables/{id}")["hand"]
    assert stranger(f"POST tables/{live}/join", invite=SECOND["invite back"])["seat"] == "B"
    id, invite = SECOND["open invite"]
    assert stranger(f"POST tables/{id}/join", invite=invite)["seat"] == "B"
    id, token = SECOND["program"]
    assert Program(second, token)(f"GET tables/{id}")["legal"]

    assert Device(second, "lost").games() == []
    assert Program(second, SECOND["tokens"]["bo"])(f"GET tables/{live}")["seat"] == "B"
    with pytest.raises(NoSeatError):
        Program(second, SECOND["tokens"]["ann"])(f"GET tables/{live}")

    shared = {SECOND["tables"][name] for name in ("terminal", "browser")}
    assert {each["id"] for each in lobby.saved_games(second)} == shared


def test_profiles_that_were_merged_in_a_loop_become_one_and_a_damaged_game_stops_nothing(db):
    rows = {name: list(each) for name, each in SECOND["rows"].items()}
    for source, target in (("cy", "dee"), ("dee", "cy")):
        rows["merges"].append({"source": digest(source), "visitor": digest(target), "sealed": ""})
    rows["tables"].append(rows["tables"][0] | {"id": "0" * 20, "document": "{"})
    fill(db, "0002", rows)
    with Tables(db) as tables:
        cy, dee = Device(tables, "cy"), Device(tables, "dee")
        assert cy.player == dee.player
        both = {each["id"] for name in ("cy", "dee") for each in SECOND["saw"][name]}
        assert {each["id"] for each in cy.games()} == both
