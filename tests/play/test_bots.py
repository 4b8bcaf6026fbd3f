"""Bots' turns in the background."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from foxapple.core.errors import StorageError
from foxapple.core.slicing import checkpoint
from foxapple.games import GAMES
from foxapple.play import bots
from foxapple.play.bots import BotRunner
from foxapple.play.service import Tables
from foxapple.scheduler import Asker, Scheduler, Share, asking
from tests.tables.playing import eventually, sit


class HeldBot:
    """Stands in for a search that takes as long as the test wishes."""

    def __init__(self):
        self.thinking, self.release = threading.Semaphore(0), threading.Event()
        self.ended = threading.Semaphore(0)

    def move(self, view):
        self.thinking.release()
        try:
            while not self.release.wait(0.01):
                checkpoint()
        finally:
            self.ended.release()
        return view.legal[0]


@pytest.fixture
def held(monkeypatch):
    """Apples' expert is held, and its medium bot plays like the easy one."""
    bot, make_bot = HeldBot(), GAMES["apples"].make_bot
    chosen = {"expert": bot, "medium": make_bot("easy", 1), "easy": make_bot("easy", 1)}
    monkeypatch.setattr(GAMES["apples"], "make_bot", lambda name, seed: chosen[name])
    monkeypatch.setattr(GAMES["apples"], "warm_up", lambda: None)
    yield bot
    bot.release.set()


def moves(game):
    return game.table.record.moves


def test_a_bot_chooses_the_row_takes_and_moves_the_dog(tables):
    with closing(BotRunner(tables)):
        game = sit(tables, "apples", {"long": True, "dog": True}, first="B")
        eventually(lambda: game.table.to_act == ("A",))
        game.step()
        eventually(lambda: len(moves(game)) == 3)


def test_a_turn_that_a_dead_process_left_is_taken_by_a_running_one(stored, db, monkeypatch):
    monkeypatch.setattr(bots, "GRACE", 0.1)
    before = sit(stored, "duet", first="B")
    with Tables(db) as survivor, closing(BotRunner(survivor)):
        eventually(lambda: moves(before))
        since = sit(stored, "duet", first="B")
        eventually(lambda: moves(since))
    assert stored.store.bots_due(float("inf")) == []


def test_two_processes_that_both_think_make_one_move(stored, db, held):
    game = sit(stored, "apples", partner="expert", first="B")
    with Tables(db) as elsewhere, ThreadPoolExecutor(2) as pool:
        turns = [pool.submit(side.bot_move, game.id) for side in (stored, elsewhere)]
        assert all(held.thinking.acquire(timeout=60) for _ in turns)
        held.release.set()
        assert [turn.result().version for turn in turns] == [2, 2]


def test_an_undo_while_the_bot_thinks_discards_its_move(tables, held):
    game = sit(tables, "apples", partner="expert")
    game.step()
    with ThreadPoolExecutor(1) as pool:
        turn = pool.submit(tables.bot_move, game.id)
        assert held.thinking.acquire(timeout=60)
        game.ask("A", "undo")
        held.release.set()
        assert turn.result().record.moves == ()


def test_one_address_with_many_hard_tables_holds_up_nobody_also_after_a_restart(tables, held):
    tables.scheduler = Scheduler(cores=1)
    with asking(Asker(Share("greedy", "one"))):
        slow = [sit(tables, "apples", partner="expert", first="B") for _ in range(40)]
    with closing(BotRunner(tables)):
        assert held.thinking.acquire(timeout=60)
        for share in (Share("other", "two"), Share("greedy", "housemate")):
            with asking(Asker(share)):
                other = sit(tables, "apples", partner="medium", first="B")
                eventually(lambda other=other: moves(other))
                assert other.hint().move
        assert not any(moves(each) for each in slow)


def test_a_bot_stops_thinking_about_a_position_that_was_taken_back(tables, held):
    with closing(BotRunner(tables)):
        game = sit(tables, "apples", partner="expert")
        game.step()
        assert held.thinking.acquire(timeout=60)
        game.ask("A", "undo")
        assert held.ended.acquire(timeout=60)
        game.step()
        assert held.thinking.acquire(timeout=60)
        held.release.set()
        eventually(lambda: len(moves(game)) == 2)


def test_a_bot_stops_when_nobody_looks_and_goes_on_when_somebody_does(tables, held, monkeypatch):
    monkeypatch.setattr(bots, "PATIENCE", 0.3)
    with closing(BotRunner(tables)) as runner:
        game = sit(tables, "apples", partner="expert", first="B")
        assert held.ended.acquire(timeout=60)
        eventually(lambda: tables.store.bots_due(float("inf")) == [])
        held.release.set()
        runner.notice(game.table)
        eventually(lambda: moves(game))


def test_a_bot_that_fails_is_logged_fails_the_check_and_is_tried_again(
    tables, held, monkeypatch, caplog
):
    monkeypatch.setattr(bots, "RETRY", 0)
    monkeypatch.setattr(bots, "GRACE", 0)
    monkeypatch.setattr(held, "move", lambda view: "z9")

    def healthy():
        try:
            runner.check()
        except StorageError:
            return False
        return True

    with closing(BotRunner(tables)) as runner:
        assert healthy()
        game = sit(tables, "apples", partner="expert", first="B")
        eventually(lambda: not healthy())
        monkeypatch.setattr(held, "move", lambda view: view.legal[0])
        eventually(lambda: moves(game) and healthy())
    assert "could not move" in caplog.text
