"""What holds for every command: help, languages, refusals and streams."""

import os
import subprocess
import sys

import pytest

from foxapple.cli.app import commands
from foxapple.locales import LANGUAGES
from tests.cli.running import fixture, run, run_apart, start

MATCH = ("match", "apples", "--bots", "random,random")
DUET = ("match", "duet", "--bots", "random,random")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_command_has_help_that_fits(lang):
    for command in ([], *([name] for name in commands())):
        ran = run(*command, "--help", "--lang", lang)
        assert ran.status == 0 and "--lang" in ran.out
        assert max(map(len, ran.out.splitlines())) <= 80
        assert ("Usage:" in ran.out) == (lang == "en")


def test_help_and_version_have_their_usual_spellings():
    assert run("help", "solve") == run("solve", "-h") == run("SOLVE", "--HELP")
    assert run("--version").out.startswith("foxapple 1.")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("rplay",), "Did you mean “replay”"),
        (("replay",), "FILE... is missing"),
        (("replay", "--jsn", "x"), "Did you mean “--json”"),
        (("replay", "nowhere.json"), "nowhere.json: There is no such file"),
        (("replay", "."), ".: This is a folder"),
        (("replay", "-"), "standard input: The file is empty"),
        (("replay", "a\nb"), "no such file"),
        (("review", "a", "b"), "“b” is one argument too many"),
        (("serve", "--port"), "--port needs a value"),
        (("serve", "--port", "http"), "from 0 to 65535"),
        (("--share=1",), "--share takes no value"),
        (("--lang", "de"), "Choose from: en, ru, uk"),
        (("replay", "--lang"), "--lang needs a value"),
        (("match", "apples"), "--bots X,Y is missing"),
        (("match", "chess", "--bots", "a,b"), "Choose from: apples, duet"),
        (("match", "apples", "--bots", "easy"), "two bots"),
        (("match", "apples", "--bots", "easy,wise"), "no bot “wise”"),
        ((*MATCH, "--games", "0"), "--games"),
        ((*MATCH, "--jobs", "-1"), "--jobs"),
        ((*MATCH, "--time-limit", "-1"), "positive number of seconds"),
        ((*MATCH, "--dog=1"), "--dog takes no value"),
        ((*DUET, "--no-abilities=1"), "--no-abilities takes no value"),
        (("print", "apples", "-o"), "-o needs a value"),
        (("puzzle", "apples", "--grade", "1"), "--number N is missing"),
        (("puzzle", "apples", "--grade", "4", "--number", "1"), "from 1 to 3"),
        (("puzzle", "apples", "--grade", "1", "--number", "x"), "“--number” must be a whole"),
        ((*MATCH, "--seed", "1.5"), "--seed"),
        ((*MATCH, "--level", "2"), "--level is not an option of 22 Apples"),
        ((*MATCH, "--no-abilities"), "--abilities is not an option"),
        ((*MATCH, "--faces", "g1"), "eight tokens"),
        ((*DUET, "--dog"), "--dog is not an option of The Fox"),
        ((*DUET, "--level", "4"), "Choose from: 1, 2, 3, gentle"),
        ((*DUET, "--board", "nowhere.json"), "nowhere.json: There is no such file"),
        ((*DUET, "--board", "x", "--level", "2"), "do not go together"),
        (("print", "chess"), "Choose from: apples"),
        (("prune",), "--days N is missing"),
        (("prune", "--days", "1", "--db", "games"), "--db must be a URL"),
    ],
)
def test_bad_input_gets_one_plain_line(args, words):
    ran = run(*args)
    assert words in ran.refusal() and not ran.out


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"LC_ALL": "ru_RU.UTF-8"}, "Такого файла"),
        ({"LC_ALL": "", "LC_MESSAGES": "", "LANG": "uk_UA.UTF-8"}, "Такого файлу"),
        ({"LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de:uk"}, "Такого файлу"),
        ({"LC_ALL": "de_DE.UTF-8", "LANG": "ru_RU.UTF-8"}, "no such file"),
        ({"LC_ALL": "C", "LANGUAGE": "ru"}, "no such file"),
    ],
)
def test_the_locale_chooses_the_language_unless_the_flag_does(env, words):
    assert words in run("replay", "nowhere", **env).refusal()
    assert "no such file" in run("--LANG=EN", "replay", "nowhere", **env).refusal()


def test_json_is_the_same_in_every_language_and_encoding():
    for args in (("replay", fixture("duet-own-board")), (*DUET, "--games", 2, "--seed", 1)):
        english = run(*args, "--json")
        assert english.json
        assert run(*args, "--json", "--lang", "uk", encoding="ascii") == english


@pytest.mark.parametrize(("encoding", "words"), [("ascii", "Round"), ("cp866", "Раунд")])
def test_a_terminal_without_unicode_still_reads_well(encoding, words):
    ran = run("replay", fixture("duet"), fixture("apples"), "--lang", "uk", encoding=encoding)
    assert ran.status == 0 and words in ran.out and "?" not in ran.out


@pytest.mark.parametrize("flags", [["--json"], []])
def test_a_reader_that_leaves_early_is_no_error(flags):
    with start("replay", *[fixture("duet")] * 200, "--steps", *flags) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux's always-full device")
def test_output_that_cannot_be_written_is_reported():
    with open("/dev/full", "w") as full:
        assert "disk is full" in run_apart("replay", fixture("duet"), stdout=full).refusal()


def test_light_commands_load_nothing_heavy():
    script = f"""
import sys
from foxapple.cli import main
for args in ["--help"], ["replay", {str(fixture("duet"))!r}], {[*MATCH, "--games", "1"]}:
    assert main(args) == 0
assert not {{"numba", "fastapi", "sqlalchemy", "reportlab", "numpy"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


@pytest.mark.parametrize(("command", "browser"), [((), True), (("serve",), False)])
def test_both_servers_take_the_same_flags(monkeypatch, command, browser):
    calls = []
    monkeypatch.setattr("foxapple.web.serve", lambda **settings: calls.append(settings))
    flags = ["--share", "--port", "9", "--host", "h", "--db", "d", "--public-url", "u"]
    assert run(*command, *flags, "--site", "s", "--lang", "ru").status == 0
    given = {"host": "h", "port": 9, "db": "d", "share": True, "public_url": "u", "lang": "ru"}
    assert calls == [given | {"site": "s", "open_browser": browser}]
