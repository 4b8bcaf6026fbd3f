"""The toy passes through every shared command, none of which has heard of it."""

import json
import re
import subprocess
import sys

import pytest

from foxapple.games import read_record
from foxapple.locales import LANGUAGES
from foxapple.play.service import Tables
from foxapple.terminal.lobby import saved_games
from tests.cli.running import ROOT, run
from tests.terminal.terminals import CLEAR, terminal
from tests.toy import registered

TOY = [sys.executable, "-m", "tests.toy"]
RECORD = {"format": "foxapple", "version": 1, "game": "toy", "first": "A"}
RECORD["cards"] = ["M1", "M2", "S4", "M3", "S1", "S2"]
MOVES = ["A S4", "B S1", "A M1", "B S2", "B M3", "A M2"]


@pytest.fixture(autouse=True)
def _toy(tmp_path, monkeypatch):
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path / "home"))
    with registered():
        yield


def record(moves):
    return json.dumps(RECORD | {"moves": MOVES[:moves]})


def cards(text):
    return set(re.findall(r"\b[MS][1-4]\b", text.rpartition(CLEAR)[2]))


def test_its_flag_is_offered_and_is_its_own():
    page = run("match", "--help").out
    assert "apples|duet|toy" in page and "--low" in page and "the lower card" in page
    assert "foxapple play toy --low" in run("play", "--help").out
    assert "--dog is not an option of High Card" in run("play", "toy", "--dog").refusal()
    assert "--low is not an option of 22 Apples" in run("play", "apples", "--low").refusal()


def test_a_match_is_the_same_in_workers(tmp_path):
    args = ["match", "toy", "--low", "--bots", "easy,random", "--games", "40", "--seed", "1"]
    alone = run(*args, "--out", tmp_path).out
    assert subprocess.check_output([*TOY, *args, "--jobs", "2"], cwd=ROOT, text=True) == alone
    records = [read_record(path.read_bytes()) for path in tmp_path.glob("game-*.json")]
    draws = sum(not record.state.result.winners for record in records)
    assert f"Draws: {draws}." in alone and draws and all(record.start.low for record in records)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_replay_hint_and_review(lang):
    steps = run("replay", "-", "--steps", "--lang", lang, stdin=record(6)).out
    assert all(f"{number}. {move}\n" in steps for number, move in enumerate(MOVES, 1))
    assert run("replay", "-", "--json", stdin=record(6)).json[0]["outcome"]["winners"] == ["B"]
    assert run("hint", "-", "--lang", lang, stdin=record(3)).out.startswith("B S2  ")
    assert len(run("review", "-", "--lang", lang, stdin=record(6)).out.splitlines()) == 6


def test_a_users_bot_gives_a_hint(tmp_path):
    (tmp_path / "bot.py").write_text("class Bot:\n  def move(self, view): return view.legal[-1]")
    ran = run("hint", "-", "--bot", tmp_path / "bot.py", "--json", stdin=record(0))
    assert ran.json == [{"move": "A S4"}]


def test_it_has_no_puzzles_and_no_sheets():
    refusal = run("puzzle", "toy", "--grade", 1, "--number", 1).refusal()
    assert refusal.startswith("High Card has no puzzles. Choose from: apples")
    assert "cannot be “toy”. Choose from: apples, " in run("print", "toy").refusal()


def test_a_bots_hand_stays_hidden():
    out = run("play", stdin="toy\nrules\nhelp\nhint\n").out
    with Tables() as tables:
        state = tables.get(saved_games(tables)[0]["id"]).state
    assert "Our ruling" in out and cards(out) - {"S3"} == set(state.hands[0]) - {"S3"}


def test_two_people_play_it_behind_the_curtain(tmp_path):
    (tmp_path / "toy.json").write_text(record(0))
    with terminal("play", "--from", tmp_path / "toy.json", "--two", program=TOY) as (_, talk):
        assert cards(talk()) == set()
        assert cards(talk("")) == {"M1", "M2", "S4"}
        assert cards(talk("s4")) == {"S4"}
        assert cards(talk("")) == {"S4", "M3", "S1", "S2"}
        for line in ("s1", "", "m1", "", "s2", "m3", ""):
            talk(line)
        assert "Player B has more tricks and wins" in talk("m2")
