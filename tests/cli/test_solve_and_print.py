import json
import os
import signal

import pytest

from foxapple.apples import deal
from tests.cli.running import cases, run, start

KNOWN = [case for case in cases("apples-values") if case["position"].endswith("-")][:12]
POSITIONS = [case["position"] for case in KNOWN]


def test_solve_gives_the_known_values_on_any_number_of_cores():
    text = "# from Windows\r\n\r\n" + "\r\n".join(POSITIONS).upper()
    alone = run("solve", "-", "--all-moves", "--json", stdin=text.encode("utf-16"))
    assert run("solve", "-", "--all-moves", "--json", "--jobs", 2, stdin=text) == alone
    for answer, case in zip(alone.json, KNOWN, strict=True):
        assert answer["value"] == case["value"] == answer["moves"][answer["move"]]
    assert list(run("solve", "-", "--json", stdin=POSITIONS[0]).json[0]) == ["value", "move"]


def test_solve_speaks():
    won = "P,g5,.,.,./r3,.,.,.,./.,.,.,.,./.,.,.,.,./.,.,.,.,. 6,11 0,0 A -"
    said = run("solve", "-", "--all-moves", stdin=f"\n{won}\n{won.replace('6,', '11,')}").out
    assert said.splitlines() == [
        "line 2: A is to act and wins (+2). A best move: b1.",
        "  +2: b1",
        "  -1: a2",
        "line 3: A is to act and wins (+2). The game is already over.",
    ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_line_is_named_after_the_answers_before_it(tmp_path, jobs):
    (tmp_path / "list.txt").write_text(f"{POSITIONS[0]}\n\n{POSITIONS[1][:-2]}\n{POSITIONS[2]}")
    ran = run("solve", tmp_path / "list.txt", "--json", "--jobs", jobs)
    assert "list.txt: line 3: A position has 5 parts" in ran.refusal()
    assert len(ran.out.splitlines()) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one child")
def test_solve_answers_as_it_reads_and_stops_on_ctrl_c():
    with start("solve", "-", "--json", "--all-moves") as process:
        process.stdin.write(f"{POSITIONS[0]}\n".encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["value"] == KNOWN[0]["value"]
        process.stdin.write("".join(f"{deal(n, dog=True)}\n" for n in range(300)).encode())
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), process.stderr.read()) == (130, b"")


def test_print_passes_its_options_on(monkeypatch, tmp_path):
    monkeypatch.setattr("foxapple.paper.render", lambda *a, **k: repr((a, k)).encode())
    flags = ["--paper", "letter", "--low-ink", "--faces", "g1", "--seed", "3", "--lang", "uk"]
    assert run("print", "APPLES", *flags, "-o", tmp_path / "a.pdf", encoding="ascii").status == 0
    settings = {"lang": "uk", "paper": "letter", "low_ink": True, "seed": 3, "faces": "g1"}
    assert (tmp_path / "a.pdf").read_text() == repr((("apples",), settings))


def test_print_replaces_only_the_file_that_it_is_given(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    old = tmp_path / "foxapple-duet-rules.pdf"
    old.write_text("mine")
    assert "already exists" in run("print", "duet-rules").refusal()
    assert "“paper” cannot be" in run("print", "duet-rules", "--paper", "a9", "-o", old).refusal()
    assert old.read_text() == "mine"
    assert "no such file or folder" in run("print", "duet-rules", "-o", "no/where.pdf").refusal()
    assert "is a folder" in run("print", "duet-rules", "-o", tmp_path).refusal()
    assert run("print", "duet-rules", "-o", old).status == 0
    assert old.read_bytes().startswith(b"%PDF") and list(tmp_path.iterdir()) == [old]
    assert run("print", "duet-rules", "-o", "-").out.startswith("%PDF")
