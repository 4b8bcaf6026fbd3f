"""Plays each game in each way. `tools/lowest.py` runs this on the lowest declared versions."""

import json
import pickle
import random
import subprocess
import sys
import time
import urllib.request

import pytest
from websockets.sync.client import connect

from foxapple import read_record
from tests.databases import postgres  # noqa: F401
from tests.servers import Server

GAMES = ("apples", "duet")
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path))


def call(url, body=None, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = urllib.request.Request(url, body and json.dumps(body).encode(), headers)
    with DIRECT.open(request, timeout=120) as answer:
        return json.load(answer)


def play_the_expert(server, game):
    """Play a whole game over HTTP, with a socket that listens as the page does."""
    seat = call(f"{server.url}/api/tables", {"game": game, "partner": "expert", "seed": 1})
    table, token = f"{server.url}/api/tables/{seat['id']}", seat["token"]
    with connect(f"ws{table[4:]}/socket", proxy=None, max_queue=None) as socket:
        socket.send(json.dumps({"authorization": f"Bearer {token}"}))
        deadline = time.monotonic() + 150
        while not (view := call(table, token=token))["result"]:
            assert time.monotonic() < deadline, server.output
            if safe := [move for move in view["legal"] if move not in view["rash"]]:
                call(f"{table}/moves", {"move": safe[0], "version": view["version"]}, token)
            else:
                time.sleep(0.02)
        while '"winners"' not in socket.recv(30):
            pass
    return read_record(call(f"{table}/record", token=token))


@pytest.mark.parametrize(("game", "database"), [("apples", "postgres"), ("duet", "sqlite")])
def test_a_game_against_the_expert_over_http(game, database, tmp_path, request):
    db = request.getfixturevalue("postgres").empty_database() if database == "postgres" else None
    with Server(tmp_path, db=db) as server:
        record = play_the_expert(server, game)
        assert record.state.result and len(record.moves) > 3
        assert call(f"{server.url}/api/qr", {"text": server.url})
        assert call(f"{server.url}/openapi.json")["paths"]
        assert "Traceback" not in server.output


@pytest.mark.parametrize(
    ("command", "typed", "shown"),
    [
        ("play apples --seed 1 --dog --bot easy --lang en", "resign\ny\n", "resigns"),
        ("match duet --bots easy,easy --games 2 --lang ru", "", "2"),
        ("match --help --lang uk", "", "--bots"),
        ("print apples --lang uk -o -", "", "%PDF"),
    ],
)
def test_the_commands(command, typed, shown):
    arguments = [sys.executable, "-m", "foxapple", *command.split()]
    done = subprocess.run(arguments, input=typed.encode(), capture_output=True)
    assert done.returncode == 0, done.stderr
    assert shown.encode() in done.stdout


@pytest.mark.parametrize("game", GAMES)
def test_a_game_through_pettingzoo(game):
    import pettingzoo

    import foxapple.envs.aec  # noqa: F401

    env = pettingzoo.make("aec", f"foxapple/{game}-v0")
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, _, over, _, _ = env.last()
        env.step(None if over else env.action_space(agent).sample(observation["action_mask"]))
    assert env.unwrapped.record().state.result


@pytest.mark.parametrize("game", GAMES)
def test_a_game_through_openspiel_survives_pickling(game):
    import pyspiel

    import foxapple.envs.spiel  # noqa: F401

    state, chance = pyspiel.load_game(f"foxapple_{game}").new_initial_state(), random.Random(1)
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
    copy = pickle.loads(pickle.dumps(state))
    assert (copy.history(), copy.returns()) == (state.history(), state.returns())
