"""The operations, called as plain functions: with no server, no thread, and any input."""

import re
import subprocess
import sys
import threading

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foxapple.core.errors import FoxappleError
from foxapple.operations import OPERATIONS, Caller
from foxapple.tables import Visitor
from tests.operations.calling import Host
from tests.tables.playing import refused

WORDS = st.sampled_from(["apples", "duet", "A", "easy", "friend", "1", "", "\0", "\ud800", "nan"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)


def test_importing_them_loads_no_web_framework():
    code = "import sys, foxapple.operations; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "foxapple.apples.operations" in loaded
    assert not loaded & {"fastapi", "pydantic", "starlette", "uvicorn", "numba", "reportlab"}


@pytest.mark.parametrize("setup", [{"game": "apples", "deal": "winnable"}, {"game": "duet"}])
def test_a_whole_game_with_a_hint_and_a_review_starts_no_thread(tables, monkeypatch, setup):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    call = Host(tables)
    seating = call("POST tables", partner="medium", **setup)
    table, token = f"tables/{seating['id']}", seating["token"]
    assert call(f"POST {table}/hint", token)["move"] in call(f"GET {table}", token)["legal"]
    while not (view := call(f"GET {table}", token))["outcome"]:
        if view["legal"]:
            call(f"POST {table}/moves", token, move=view["legal"][0], version=view["version"])
        tables.bot_move(seating["id"])
    assert len(call(f"GET {table}/review")["verdicts"]) == len(call(f"GET {table}/record")["moves"])
    assert call("GET tables")["tables"][0]["outcome"] == view["outcome"]


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda each: f"{each.method} {each.path}")
def test_any_input_gets_an_answer_or_a_refusal_in_words(tables, operation):
    seating = Host(tables)("POST tables", game="apples", partner="local")
    caller = Caller(tables, seating["token"], Visitor("ann"))
    in_path = dict.fromkeys(re.findall(r"\{(\w+)\}", operation.path), WORDS)
    in_path |= {"id": st.sampled_from([seating["id"], "\0"])} if "id" in in_path else {}

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(
        st.fixed_dictionaries(in_path),
        st.fixed_dictionaries({}, optional=dict.fromkeys(operation.kinds, WORDS)),
        VALUES | st.fixed_dictionaries({}, optional=dict.fromkeys(operation.kinds, VALUES)),
    )
    def attempt(path, query, body):
        try:
            operation.perform(caller, path, query, body)
        except FoxappleError as error:
            assert all(error.text(lang) for lang in ("en", "ru", "uk"))

    attempt()


def test_a_repeated_start_or_join_gives_the_same_seat_but_only_to_the_same_visitor(stored):
    ann, bo, cy = (Host(stored, name) for name in ("ann", "bo", "cy"))
    start = {"game": "duet", "partner": "friend", "key": "k"}
    host = ann("POST tables", **start)
    assert ann("POST tables", **start) == host and bo("POST tables", **start)["id"] != host["id"]
    assert ann("POST tables", **start | {"game": "apples"})["id"] != host["id"]
    join = f"POST tables/{host['id']}/join"
    assert bo(join, invite=host["invite"]) == bo(join, invite=host["invite"])
    for other in (ann, cy):
        refused("error.table.taken", other, join, invite=host["invite"])


def test_the_hosts_other_device_reads_the_invite_without_replacing_it(tables):
    host = Host(tables)("POST tables", game="apples", partner="friend")
    elsewhere, path = Host(tables, "phone"), f"tables/{host['id']}/invite"
    assert elsewhere(f"GET {path}", host["token"])["invite"] == host["invite"]
    renewed = elsewhere(f"POST {path}", host["token"])
    assert elsewhere(f"GET {path}", host["token"]) == renewed != {"invite": host["invite"]}
    refused("error.table.token", elsewhere, f"GET {path}")
    guest = Host(tables, "bo")(f"POST tables/{host['id']}/join", **renewed)
    assert elsewhere(f"GET {path}", guest["token"]) == {"invite": None}


def test_a_daily_deal_is_resumed_until_it_is_over(tables):
    call = Host(tables)
    daily = {"game": "duet", "deal": "daily", "date": "2027-01-04", "resume": True}
    first = call("POST tables", **daily)
    assert call("POST tables", **daily) == first
    assert call("POST tables", **daily | {"date": "2027-01-05"})["id"] != first["id"]
    call(f"POST tables/{first['id']}/resign", first["token"])
    assert call("POST tables", **daily)["id"] != first["id"]
