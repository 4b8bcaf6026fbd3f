"""The worker's Python host, run natively."""

import json
from contextlib import closing

import pytest

from foxapple.offline import Host


@pytest.fixture
def host(tmp_path):
    with closing(Host(str(tmp_path / "games.db"), lambda: host.wanted)) as host:
        host.wanted = True
        yield host


def ask(host, request, player="", **body):
    return json.loads(host.request(*request.split(), player, "", json.dumps(body) if body else ""))


def test_a_bot_moves_only_when_its_turn_is_taken(host):
    player = ask(host, "POST device/offline")["body"]["player"]
    table = ask(host, "POST tables", player, game="apples", partner="easy", first="B")["body"]
    path = f"GET tables/{table['id']}"
    assert ask(host, path)["body"]["to_act"] == ["B"]
    host.wanted = False
    assert json.loads(host.bot_turn(table["id"]))["status"] == 429
    host.wanted = True
    host.close()
    assert [json.loads(host.bot_turn(table["id"]))["body"] for _ in range(2)] == [True, False]
    assert ask(host, path, player)["body"]["legal"]


@pytest.mark.parametrize(
    ("address", "status"),
    [("nowhere", 404), ("tables/0", 404), ("tables?before=soon", 422), ("inbox", 401)],
)
def test_a_refusal_has_the_servers_status_and_form(host, address, status):
    answer = ask(host, f"GET {address}")
    assert answer["status"] == status and answer["body"]["error"]["key"].startswith("error.")


def test_a_newer_database_is_explained_in_the_apps_words(host):
    with host.tables.database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    host.close()
    assert ask(host, "GET tables")["body"]["error"]["key"] == "page.device.newer"
