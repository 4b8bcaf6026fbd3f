"""``foxapple play`` through a pipe."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from foxapple.core.home import home_path, machine_key
from foxapple.games import read_record
from foxapple.operations.caller import Caller
from foxapple.play import seating
from foxapple.play.service import Tables
from foxapple.tables.setup import Setup
from foxapple.terminal.lobby import saved_games
from foxapple.terminal.renderer import renderer_of
from foxapple.terminal.screen import Screen
from tests.cli.running import fixture, run
from tests.operations.calling import Device, call

RISKY = "P,g5,.,.,./r3,g1,.,.,./g1,.,r1,.,./.,.,.,.,./.,.,.,.,. 7,0 0,0 A -"


def play(*args, lines=(), **settings):
    ran = run("play", *args, stdin="".join(f"{line}\n" for line in lines), **settings)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def latest():
    with Tables() as tables:
        return tables.get(saved_games(tables)[0]["id"])


def write(path, record):
    path.write_text(str(record), encoding="utf-8")
    return path


@pytest.fixture
def risky(tmp_path):
    record = {"format": "foxapple", "version": 1, "game": "apples", "start": RISKY, "moves": []}
    return write(tmp_path / "risky.json", json.dumps(record))


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("apples-variants", ["--lang", "ru"]),
        ("apples", ["--plain", "--lang", "uk"]),
        ("duet-full", ["--lang", "uk"]),
        ("duet-full", ["--plain"]),
    ],
)
def test_two_people_play_a_whole_game_in_short_answers(tmp_path, name, flags):
    record = read_record(fixture(name).read_bytes())
    start = write(tmp_path / "start.json", record.undo(len(record.moves)))
    shorten, screen, lines = renderer_of(record.game).shorten, Screen("ru"), []
    moves = list(record.moves)
    for number, state in enumerate(record.states[:-1]):
        if len(state.to_act) == 2 and moves[number][0] != moves[number - 1][0]:
            moves[number : number + 2] = moves[number + 1], moves[number]  # the holder gives first
        if moves[number] != state.automatic:
            lines.append(shorten(moves[number], screen).lower())
            lines += ["yes"] * (moves[number] in state.view(state.to_act[0]).rash)
    out = play("--from", start, "--two", *flags, lines=[*lines, "export end.json"])
    assert read_record((tmp_path / "end.json").read_bytes()).moves == tuple(moves)
    assert "\x1b" not in out
    if "--plain" in flags:
        assert not re.search(r"[│─█░◆•►\[]", out)
    else:
        assert max(map(len, out.splitlines())) < 80


def test_the_long_orchard_stays_face_down_until_the_row_is_chosen():
    out = play("apples", "--long", "--seed", 1, lines=["hint", "export", "undo", "9", "3"])
    blind, _, seen = out.partition("> 3")
    assert not re.search(r"[gr][1-9]", blind) and "P> 3" in seen
    assert "numbered from 1 to 8" in blind and latest().state.beside == 2


@pytest.mark.parametrize(
    ("lines", "moves"),
    [
        (["b1"], ()),
        (["b1", "no"], ()),
        (["b1", "a2"], ("a2",)),
        (["б1", "да"], ("b1",)),
        (["b1", "B1"], ("b1",)),
    ],
)
def test_an_overflow_is_played_only_when_confirmed(risky, lines, moves):
    assert "Play it anyway?" in play("--from", risky, "--two", lines=lines)
    assert latest().record.moves == moves


def test_a_refused_line_says_why_and_play_goes_on(risky):
    out = play("--from", risky, "--two", lines=["", "\x1b[2J[bold]", "c3", "B resign", "А2"])
    assert "is not a move" in out and "cannot reach c3" in out and "\x1b" not in out
    assert latest().record.moves == ("a2",)


def test_hint_undo_and_resign_against_a_bot():
    out = play("apples", "--seed", 1, lines=["undo", "hint"])
    move = re.search(r"Try (\w+)\.", out)[1]
    assert "no move to take back" in out and latest().record.assisted
    play("--resume", lines=[move])
    assert len(latest().record.moves) == 2
    out = play("--resume", lines=["скасувати", "resign", "review", move])
    assert latest().record.moves == ("A resign",)
    assert "1. A resign" in out and "already over" in out
    assert "no unfinished game" in run("play", "--resume").refusal()


def test_a_duet_shows_only_its_own_hand_and_exports_only_at_the_end(tmp_path):
    out = play("duet", "--bot", "easy", "--seat", "b", "--seed", 1, lines=["export", "board"])
    state = latest().state
    assert set(re.findall(r"\b[DRS]\d+\b", out)) == {*state.hand("B"), state.decree}
    assert "only when the game is over" in out and not list(tmp_path.glob("*.json"))


@pytest.mark.parametrize("typed", ["голубь 4", "Г4", "d 4", "a d4"])
def test_a_card_can_be_typed_on_any_keyboard(typed):
    play("duet", "--two", "--seed", 1, "--lang", "ru", lines=[typed])
    assert latest().record.moves == ("A D4",)


def test_export_never_replaces_a_file(tmp_path):
    (tmp_path / "mine.json").write_text("mine")
    out = play("apples", lines=["export mine.json", "export no/where.json", "export"])
    assert "already exists" in out and "Cannot write" in out
    assert (tmp_path / "mine.json").read_text() == "mine"
    assert read_record(next(tmp_path.glob("foxapple-*")).read_bytes()) == latest().record


def test_a_series_resumes_between_its_games():
    assert "Ann 0:2 Bob" in play(
        "apples", "--two", "--names", "Ann,Bob", "--games", 2, lines=["resign"]
    )
    out = play("--resume", lines=["", "resign"])
    assert "Game 2 of 2. Ann 2:2 Bob" in out and "The series is drawn." in out
    start = latest().record.start
    play("--saved", latest().id[:6], lines=["same"])
    assert latest().record.start == start and not latest().state.result


def test_the_page_and_the_terminal_share_games():
    with Tables() as tables:
        browser = Device(tables).who.at_machine(machine_key())
        id = seating.create(tables, browser, Setup("duet", first="B", pause=True))["id"]
        play("apples")
        assert len(call(Caller(tables, browser), "GET tables", None, None)["tables"]) == 2
        assert id[:6] in play("--list") and "22 Apples" not in play("duet", "--list")
        assert [entry["game"] for entry in run("play", "--list", "--json").json] == [
            "apples",
            "duet",
        ]
        assert "Easy bot plays" in play(lines=["nonsense", "4"])
        assert len(tables.get(id).record.moves) == 1
    assert run("prune", "--days", 1, "--json").json == [{"removed": 0}]
    assert run("prune", "--days", 0, "--finished", "--json").json == [{"removed": 0}]
    assert run("prune", "--days", 0).out == "Removed 2 games.\n"


def damage_latest():
    id = latest().id
    with closing(sqlite3.connect(next(home_path().glob("*.db")))) as database, database:
        database.execute("UPDATE tables SET document = substr(document, 1, 99) WHERE id = ?", [id])
    return id[:6]


@pytest.mark.parametrize("finished", [True, False])
def test_a_damaged_game_keeps_nobody_from_the_others(finished):
    play("apples", "--two", "--names", "Ann,Bob")
    play("apples", lines=["resign"] * finished)
    damaged = damage_latest()
    for out in (play("--resume"), play(lines=["3"])):
        assert "Ann >" in out and (f"{damaged} is damaged" in out) != finished
    assert damaged in play("--list") and "damaged" in run("play", "--saved", damaged).refusal()


def test_rules_and_help_come_on_request():
    out = play("apples", lines=["rules dog", "?", "rules chess"])
    assert "Our ruling: “In line”" in out and "The long orchard\n" not in out
    assert "Take back your last move" in out and "No heading holds “chess”" in out


def test_the_rules_are_those_of_the_table():
    out = " ".join(play("duet", "--paws", "both", lines=["rules path", "rules gazelle"]).split())
    assert "each paw on the two cards" in out and "on the winning card" not in out
    assert "No heading holds “gazelle”" in out


def test_the_expert_deals_a_game_that_can_be_won():
    play("apples", "--bot", "expert", "--seed", 1)
    assert latest().terms.deal == "winnable"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["apples", "--two", "--bot", "easy"], "--bot and --two do not go together"),
        (["--resume", "--dog"], "--resume and --dog do not go together"),
        (["apples", "--points", "3", "--games", "2"], "do not go together"),
        (["--dog"], "apples|duet is missing"),
        (["apples", "--json"], "only with --list"),
        (["apples", "--bot", "friend"], "Choose from: random"),
        (["apples", "--names", "a,b,c"], "--names takes"),
        (["duet", "--deal", "winnable"], "“deal” cannot be"),
        (["duet", "--from", fixture("apples")], "a record of 22 Apples"),
        (["--saved", "abc"], "no saved game “abc”"),
    ],
)
def test_flags_that_make_no_sense_are_refused(args, words):
    assert words in run("play", *args).refusal()
