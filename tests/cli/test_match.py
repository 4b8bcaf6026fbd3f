"""``foxapple match``: its folder, its workers and other people's bots."""

import json
import os
import shlex
import signal
import tempfile

import pytest

from foxapple.games import read_record
from foxapple.locales import LANGUAGES
from tests.cli.running import FIXTURES, ROOT, run, run_apart, start

MATCH = ("match", "apples", "--bots", "easy,random", "--seed", "1")


def write_bot(folder, body):
    path = folder / "my bot.py"
    path.write_text(f"import os, random, sys\nclass Bot:\n  def move(self, view):\n    {body}\n")
    return f"{path}:Bot"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_out_holds_the_games_that_were_counted(tmp_path):
    [summary] = run(*MATCH, "--games", 9, "--out", tmp_path / "a" / "b", "--json").json
    saved = contents(tmp_path / "a" / "b")
    assert sorted(saved) == [f"game-000{number}.json" for number in range(1, 10)]
    winners = [read_record(text).state.result.winner for text in saved.values()]
    assert (summary["games"], summary["wins"]) == (9, winners.count("A"))
    assert summary["interval"][0] < summary["rate"] <= summary["interval"][1]


def test_out_never_costs_a_file(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "needs a folder" in run(*MATCH, "--out", tmp_path / "notes.txt").refusal()
    assert run(*MATCH, "--games", 2, "--out", tmp_path).status == 0
    before = contents(tmp_path)
    assert "already holds a match" in run(*MATCH, "--dog", "--out", tmp_path).refusal()
    assert contents(tmp_path) == before and before["notes.txt"] == b"mine"


def test_game_flags_reach_the_records(tmp_path):
    flags = "--RULES Full --paws WINNER --no-abilities --defeat last-tile --cover opposite"
    flags += " --lead first --first b --games 1"
    board = FIXTURES / "board-v1.json"
    run(
        "match", "DUET", "--bots", "Easy, easy", *flags.split(), "--board", board, "--out", tmp_path
    )
    start = read_record((tmp_path / "game-0001.json").read_bytes()).start
    assert (start.first, len(start.options.house_rules), start.options.board.score) == ("B", 5, 15)
    [summary] = run(*MATCH, "--games", 1, "--faces", "g9 " * 8, "--json").json
    assert summary["options"] == {"dog": False, "long": False, "rotten": True, "faces": ["g9"] * 8}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", ["apples", "duet"])
def test_the_report_gives_the_rate_and_its_interval(game, lang):
    args = ("match", game, "--bots", "easy,easy", "--games", 4, "--seed", 1, "--duplicate")
    [summary], said = run(*args, "--json").json, run(*args, "--lang", lang).out
    assert all(f"{share:.1%}" in said for share in (summary["rate"], *summary["interval"]))


def test_a_noisy_random_bot_plays_the_same_games_in_workers(tmp_path):
    noise = "print('a'); os.write(1, b'b'); sys.__stdout__.write('c')"
    bot = write_bot(tmp_path, f"{noise}; return random.choice(view.legal).lower()")
    args = ("match", "duet", "--bots", f"{bot},easy", "--games", 5, "--seed", 2, "--json")
    one, two = (run_apart(*args, "--jobs", n, "--out", tmp_path / str(n)) for n in (1, 2))
    assert one.json == two.json and len(one.json) == 1 and set("abc") <= set(two.err)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_the_example_bot_beats_random_play():
    bots = f"{ROOT / 'examples' / 'my_bot.py'}:Bot,random"
    flags = ("--long", "--dog", "--games", 30, "--duplicate", "--seed", 1, "--json")
    assert run("match", "apples", "--bots", bots, *flags).json[0]["interval"][0] > 0.5


@pytest.mark.parametrize(
    ("deed", "words", "jobs"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero (my bot.py, line 4)", 2),
        ("sys.exit(3)", "SystemExit: 3", 1),
        ("None", "returned None, not a move", 1),
        ("'pass'", "“pass” is not a move", 1),
        ("'@a1'", "There is no dog", 1),
        ("'A resign'", "one of view.legal", 1),
    ],
)
def test_a_failing_bot_gets_a_report_that_repeats_it(tmp_path, monkeypatch, deed, words, jobs):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    bot = write_bot(tmp_path, f"return view.legal[0] if len(view.events) < 3 else {deed}")
    ran = run("match", "apples", "--bots", f"easy,{bot}", "--seed", 1, "--jobs", jobs, "--json")
    report, again, moves = fault_of(ran)
    assert report.startswith("game 1: move 4: ") and "seat B" in report and words in report
    assert len(moves) == 3
    assert words in run(*again).refusal()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (None, "no such file"),
        ("def (", "SyntaxError"),
        ("import nothing_like_it", "No module named 'nothing_like_it' (bot.py, line 1)"),
        ("class Other: ...", "no class “Bot”"),
        ("class Bot: ...", "a method move(view)"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused(tmp_path, source, words):
    if source:
        (tmp_path / "bot.py").write_text(source)
    assert words in run("match", "apples", "--bots", f"{tmp_path / 'bot.py'},easy").refusal()


def fault_of(ran):
    """The report of a failed bot, the command that repeats it, and the moves before it."""
    report, command, record = ran.err.splitlines()
    assert (ran.status, ran.out) == (2, "")
    again = shlex.split(command.partition("foxapple ")[2].replace("\\", "/"))
    return report, again, json.loads(record)["moves"]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("deed", "words"),
    [("os._exit(0)", "exit status 0"), ("sum(range(10**15))", "more than 1.5 s. --time-limit")],
)
def test_a_bot_that_exits_or_hangs_is_reported(tmp_path, monkeypatch, deed, words, jobs):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    # Seat B has the first move only in the second game.
    bot = write_bot(tmp_path, f"return view.legal[0] if view.events else {deed}")
    flags = ("--jobs", jobs, "--time-limit", "1.5", "--out", tmp_path / "out")
    report, again, moves = fault_of(run("match", "apples", "--bots", f"easy,{bot}", *flags))
    assert report.startswith("game 2: move 1: ") and words in report and moves == []
    assert list(contents(tmp_path / "out")) == ["game-0001.json"]
    if jobs == 1:
        assert words in run(*again).refusal()


@pytest.mark.parametrize(
    ("source", "words"),
    [("import os; os._exit(0)", "exit status 0"), ("import time; time.sleep(600)", "than 0.5 s")],
)
def test_a_bot_that_exits_or_hangs_as_it_loads_is_refused(tmp_path, source, words):
    (tmp_path / "bot.py").write_text(source)
    ran = run("match", "apples", "--bots", f"{tmp_path / 'bot.py'},easy", "--time-limit", 0.5)
    assert "cannot be loaded" in ran.refusal() and words in ran.err


def test_the_time_limit_is_for_each_move_and_not_for_the_match(tmp_path):
    bot = write_bot(tmp_path, "import time; time.sleep(0.15); return view.legal[0]")
    args = ("match", "apples", "--bots", f"{bot},{bot}", "--games", 2, "--seed", 1)
    assert run(*args, "--time-limit", 1.5, "--out", tmp_path / "out").status == 0
    records = map(read_record, contents(tmp_path / "out").values())
    assert sum(len(record.moves) for record in records) * 0.15 > 1.5


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_changes_directory_moves_nobodys_files(tmp_path, monkeypatch, jobs):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "away").mkdir()
    for name in ("one", "two"):
        (tmp_path / f"{name}.py").write_text(
            f"import os\nos.chdir({str(tmp_path / 'away')!r})\n"
            "class Bot:\n  def move(self, view): return view.legal[0]"
        )
    flags = ("--games", 4, "--out", "games", "--jobs", jobs, "--time-limit", 0)
    assert run("match", "apples", "--bots", "one.py,two.py", *flags).status == 0
    assert len(contents(tmp_path / "games")) == 4 and not contents(tmp_path / "away")
    record = read_record((tmp_path / "games" / "game-0001.json").read_bytes())
    (tmp_path / "open.json").write_text(str(record.undo()))
    assert len(run("hint", "open.json", "open.json", "--bot", "one.py", "--json").json) == 2


@pytest.mark.parametrize("indent", ["", "class Bot:\n  def move(self, view): "])
def test_a_bots_exception_cannot_steer_the_terminal(tmp_path, monkeypatch, indent):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "bot.py").write_text(indent + r"raise ValueError('\x1b[2Jboo\x9b\x07\u202e')")
    ran = run("match", "apples", "--bots", f"{tmp_path / 'bot.py'},easy")
    assert ran.status == 2 and "boo" in ran.err
    assert all(line.isprintable() for line in ran.err.split("\n"))


def test_a_bot_is_loaded_once_and_has_a_scripts_input_and_exit_handlers(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import atexit\nheard = input()\natexit.register(print, 'bye', heard)\n"
        "class Bot:\n  def move(self, view): return view.legal[0]"
    )
    with start("match", "apples", "--bots", f"{tmp_path / 'bot.py'},easy", "--games", 4) as process:
        _, err = process.communicate(b"Ann\nBob\n", timeout=60)
    assert (process.returncode, err.split()) == (0, [b"bye", b"Ann"])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to interrupt")
def test_ctrl_c_stops_workers_that_would_think_for_ever(tmp_path):
    bot = write_bot(tmp_path, "os.write(2, b'.'); import time; time.sleep(600)")
    args = ("match", "apples", "--bots", f"{bot},easy", "--jobs", 2)
    with start(*args, start_new_session=True) as process:
        process.stderr.read(1)
        os.killpg(process.pid, signal.SIGINT)
        _, err = process.communicate(timeout=60)  # returns only once no worker holds the pipes
    assert (process.returncode, err.strip(b".")) == (130, b"")
