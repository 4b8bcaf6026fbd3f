"""What a person at a real terminal sees."""

import re
import signal

import psutil
import pytest
from msgspec.structs import replace
from rich.text import Text

from foxapple.games import read_record
from foxapple.locales import LANGUAGES
from foxapple.matches import Match
from foxapple.play.service import Tables
from foxapple.terminal import frame
from foxapple.terminal.lobby import saved_games
from foxapple.terminal.renderer import renderer_of
from foxapple.terminal.screen import Screen
from tests.cli.running import fixture
from tests.tables.playing import eventually, sit
from tests.terminal.terminals import CLEAR, terminal

WIDEST = {"score": 1, "tiles": 9, "paws": [5] * 10, "spaces": dict.fromkeys(range(-9, 10), "9+")}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("game", "options"),
    [("apples", {"dog": True, "long": True, "rotten": True}), ("duet", {"rules": "full"})],
)
def test_every_frame_fits_80_by_24(monkeypatch, game, options, lang):
    monkeypatch.setenv("LINES", "24")
    screen = Screen(lang)
    screen.live = True
    record = next(Match(game, ("easy", "easy"), 1, options, seed=3).records())
    names = {"A": "W" * 40, "B": "Ж" * 40}
    with Tables() as tables:
        table = sit(tables, game, options, "local", series={}).table
    for back in range(1, len(record.moves) + 1):
        table = replace(table, record=record.undo(back).marked(names=names))
        seat = table.to_act[0]
        foot = screen.wrap(renderer_of(game).question(table.view(seat), names))
        lines = frame.compose(screen, table, seat, [*foot, Text("the commands")])
        assert len(lines) < 24 and max(line.cell_len for line in lines) < 80


def test_the_widest_board_fits():
    with Tables() as tables:
        table = sit(tables, "duet", {"rules": "full", "board": WIDEST}).table
    lines = frame.compose(Screen("en"), table, "A", [])
    assert max(line.cell_len for line in lines) < 80
    assert sum(line.plain.count("◆9+") for line in lines) == 19


def cards(screenful):
    shown = re.sub(r"\x1b\[[0-9;]*m", "", screenful.rpartition(CLEAR)[2])
    return set(re.findall(r"\b[DRS]\d+\b", shown))


def test_the_curtain_hides_each_hand_and_ctrl_c_loses_nothing():
    with terminal("play", "duet", "--two", "--seed", 1) as (process, talk), Tables() as tables:
        opening = talk()
        id = saved_games(tables)[0]["id"]
        state = tables.get(id).state
        assert "\x1b[?1049h" in opening and cards(opening) == {state.decree}
        assert cards(talk("")) == {*state.hand("A"), state.decree}
        curtain = talk("d4")
        assert CLEAR in curtain and cards(curtain) == {"D4", state.decree}
        assert cards(talk("d5")) == {"D4", state.decree}
        shown = talk("")
        assert cards(shown) == {*state.hand("B"), "D4", state.decree} and "\x1b[1;36m" in shown
        assert "whole team give up" in talk("resign", until="yes or no > ")
        # Python's readline misses a signal that comes between its prompt and its wait for a key.
        eventually(lambda: psutil.Process(process.pid).status() == psutil.STATUS_SLEEPING)
        process.send_signal(signal.SIGINT)
        parting = talk(until=f"--saved {id[:6]}")
        assert "\x1b[?1049l" in parting and "Traceback" not in parting and process.wait(30) == 0
        assert tables.get(id).record.moves == ("A D4",)


def test_a_plain_game_for_two_leaves_no_hand_in_the_scrollback():
    with terminal("play", "duet", "--two", "--plain", "--seed", 1) as (process, talk):
        shown = talk() + talk("") + talk("d4") + talk("")
        assert "Enter for more" in talk("rules")
        shown += talk("q") + talk("quit", until="--plain")
        assert process.wait(30) == 0
    before, _, rest = shown.partition("\x1b[?1049h")
    unkept, _, after = rest.partition("\x1b[?1049l")
    assert "Your hand" not in before + after and "foxapple play --saved" in after
    assert [page.count("Your hand") for page in unkept.split(CLEAR)][:3] == [0, 1, 1]


def test_a_plain_game_without_a_curtain_keeps_its_history():
    with terminal("play", "duet", "--bot", "easy", "--plain") as (_, talk):
        assert "\x1b" not in talk()


def test_a_round_stays_in_sight_until_enter_and_the_next_hand_behind_the_curtain(tmp_path):
    record = read_record(fixture("duet-full").read_bytes())
    dealt = next(number for number, state in enumerate(record.states) if state.between_rounds)
    before = record.undo(len(record.moves) - dealt + 1)
    (tmp_path / "game.json").write_text(str(before))
    state = record.states[dealt]
    with terminal("play", "--from", "game.json", "--two") as (_, talk):
        talk()
        talk("")
        pause = talk(record.moves[dealt - 1])
        assert "The round is over" in pause and not cards(pause)
        assert cards(talk("")) == {state.decree}
        assert cards(talk("")) == {*state.hand(state.leader), state.decree}


def test_no_color_leaves_letters_and_brackets_to_tell_things_apart():
    with terminal("play", "apples", "--dog", "--seed", 1, NO_COLOR="1") as (_, talk):
        shown = talk()
    assert not re.search(r"\x1b\[[0-9;]*m", shown)
    assert re.search(r"\[g\d\]", shown) and re.search(r"@[gr]\d", shown)


def test_a_match_shows_its_progress_on_a_terminal():
    with terminal("match", "apples", "--bots", "easy,easy", "--games", 6) as (_, talk):
        assert "6/6" in talk(until="Endings")
