"""The manual's commands run, and its formats are the real ones."""

import json
import re
import shlex
import shutil

from foxapple.apples import State
from foxapple.cli.app import commands
from foxapple.duet.rules.board import read_board
from foxapple.games import read_record
from tests.cli.running import ROOT, run


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, kind):
    return re.findall(rf"```{kind}\n(.*?)\n```", page(name), re.DOTALL)


def test_every_command_in_the_manual_runs(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("foxapple.web.serve", lambda **settings: None)
    seen = set()
    for line in "\n".join(blocks("commands.md", "sh")).splitlines():
        words, typed = shlex.split(line), ""
        if words[0] == "echo":
            (tmp_path / words[3]).write_text(words[1])
            continue
        if words[0] == "printf":
            words, typed = words[3:], words[1].replace("\\n", "\n")
        assert words[0] == "foxapple"
        ran = run(*words[1:], stdin=typed)
        assert (ran.status, ran.err) == (0, ""), line
        seen.add(words[1])
    assert seen >= set(commands())


def test_the_manual_names_every_flag():
    for command in commands():
        flags = set(re.findall(r"--[a-z-]+", run(command, "--help").out)) - {"--output"}
        assert not {flag for flag in flags if flag not in page("commands.md")}


def test_the_formats_page_shows_what_the_program_reads_and_prints():
    apples, duet, board, *states = blocks("formats.md", "json")
    assert [read_record(text).state.to_json() for text in (apples, duet)] == [
        json.loads(state) for state in states
    ]
    assert read_board(board).name == "Short walk"
    for line in blocks("formats.md", "text")[0].splitlines():
        assert str(State.parse(line)) == line
