import json
import subprocess
import sys

import pytest

from foxapple.games import game_journey
from tests.cli.running import ROOT, run


def lines(*args):
    ran = run("rate", "apples", *args, "--json")
    assert ran.status == 0, ran.err
    return [json.loads(line) for line in ran.out.splitlines()]


def test_the_ladder_is_the_journeys_rivals_and_each_plays_a_match():
    rivals = lines("--ladder", "--dog")
    assert [rival["bot"] for rival in rivals] == [s.bot for s in game_journey("apples").stages]
    assert rivals != lines("--ladder")
    assert run("match", "apples", "--bots", "Mouse,cat", "--games", 2).status == 0
    assert "no bot “cat”" in run("match", "duet", "--bots", "easy,cat").refusal()


def test_a_rival_is_rated_at_its_own_place():
    (found,) = lines("--bot", "squirrel", "--seed", 1)
    low, high = found["interval"]
    assert low < lines("--ladder")[4]["rating"] < high < low + 200 and found["games"] > 100
    assert lines("--bot", "random", "--seed", 1)[0]["rating"] < lines("--ladder")[0]["rating"]


def test_the_example_trains_an_agent_that_can_be_rated(tmp_path, monkeypatch):
    example = ROOT / "examples" / "train_agent.py"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("foxapple.cli.rate.ROUNDS", (60,))
    subprocess.run([sys.executable, example, "400"], check=True)
    (found,) = lines("--bot", f"{example}:Bot", "--seed", 1)
    assert found["rating"] > lines("--ladder")[1]["rating"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["apples"], "either --bot or --ladder"),
        (["apples", "--bot", "easy", "--ladder"], "either --bot or --ladder"),
        (["apples", "--bot", "wizard"], "no bot “wizard”"),
        (["duet", "--ladder"], "has no rivals"),
    ],
)
def test_refusals(args, cause):
    assert cause in run("rate", *args).refusal()
