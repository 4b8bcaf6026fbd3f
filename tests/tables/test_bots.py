"""Bots' turns in the background, and the queues that searches wait in."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from foxapple.games import GAMES
from foxapple.tables import Setup, Tables, bots
from foxapple.tables.bots import BotRunner
from foxapple.tables.search_queue import Gate
from tests.tables.playing import eventually, refused, step


class HeldBot:
    """Stands in for a search that takes as long as the test wishes."""

    def __init__(self):
        self.thinking, self.release = threading.Semaphore(0), threading.Event()

    def move(self, view):
        self.thinking.release()
        assert self.release.wait(60)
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


def moves(tables, seating):
    return tables.get(seating.id).record.moves


def test_a_bot_chooses_the_row_takes_and_moves_the_dog(tables):
    with closing(BotRunner(tables)):
        seating = tables.create(Setup("apples", {"long": True, "dog": True}, first="B"))
        eventually(lambda: tables.get(seating.id).to_act == ("A",))
        step(tables, seating.id, seating.tokens)
        eventually(lambda: len(moves(tables, seating)) == 3)


def test_a_turn_that_a_dead_process_left_is_taken_by_a_running_one(stored, db, monkeypatch):
    monkeypatch.setattr(bots, "GRACE", 0.1)
    before = stored.create(Setup("duet", first="B"))
    with Tables(db) as survivor, closing(BotRunner(survivor)):
        eventually(lambda: moves(stored, before))
        since = stored.create(Setup("duet", first="B"))
        eventually(lambda: moves(stored, since))
    assert stored.store.bots_due(float("inf")) == []


def test_two_processes_that_both_think_make_one_move(stored, db, held):
    seating = stored.create(Setup("apples", partner="expert", first="B"))
    with Tables(db) as elsewhere, ThreadPoolExecutor(2) as pool:
        turns = [pool.submit(side.bot_move, seating.id) for side in (stored, elsewhere)]
        assert all(held.thinking.acquire(timeout=60) for _ in turns)
        held.release.set()
        assert [turn.result().version for turn in turns] == [2, 2]


def test_an_undo_while_the_bot_thinks_discards_its_move(tables, held):
    seating = tables.create(Setup("apples", partner="expert"))
    step(tables, seating.id, seating.tokens)
    with ThreadPoolExecutor(1) as pool:
        turn = pool.submit(tables.bot_move, seating.id)
        assert held.thinking.acquire(timeout=60)
        tables.undo(seating.id, seating.token)
        held.release.set()
        assert turn.result().record.moves == ()


def test_neither_a_slow_search_nor_a_full_queue_of_hints_holds_up_other_tables(tables, held):
    tables.hints = Gate(1, 1)
    with closing(BotRunner(tables)), ThreadPoolExecutor(1) as pool:
        slow = tables.create(Setup("apples", partner="expert", first="B"))
        pool.submit(tables.hints.run, lambda: held.move(tables.get(slow.id).view("B")))
        assert held.thinking.acquire(timeout=60) and held.thinking.acquire(timeout=60)
        for partner in ("medium", "easy"):
            other = tables.create(Setup("apples", partner=partner, first="B"))
            eventually(lambda other=other: moves(tables, other))
        refused("error.limit.searches", tables.hint, other.id, other.token)
        assert not moves(tables, slow) and not tables.get(other.id).record.assisted
        held.release.set()


def test_a_bot_that_fails_is_logged_and_tried_again(tables, held, monkeypatch, caplog):
    monkeypatch.setattr(bots, "RETRY", 0)
    monkeypatch.setattr(bots, "GRACE", 0)
    answers = iter(["z9"])
    monkeypatch.setattr(held, "move", lambda view: next(answers, view.legal[0]))
    with closing(BotRunner(tables)):
        seating = tables.create(Setup("apples", partner="expert", first="B"))
        eventually(lambda: moves(tables, seating))
    assert "could not move" in caplog.text


def test_one_asker_cannot_fill_a_queue_and_closing_it_frees_those_who_wait(held):
    gate, view = Gate(running=3, places=3), SimpleNamespace(legal=["c3"])
    assert [gate.run(lambda: "done", "one") for _ in range(5)] == ["done"] * 5
    with ThreadPoolExecutor(3) as pool:
        waiting = []
        for asker in ("one", "two", "three"):
            waiting.append(pool.submit(gate.run, lambda: held.move(view), asker))
            assert held.thinking.acquire(timeout=60)
            refused("error.limit.searches", gate.run, list, asker)
        refused("error.limit.searches", gate.run, list, "four")
        gate.close()
        for each in waiting:
            refused("error.limit.stopping", each.result)
