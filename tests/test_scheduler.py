"""Sharing the cores between devices and addresses, and stopping what nobody awaits."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from foxapple import scheduler as module
from foxapple.core.slicing import checkpoint
from foxapple.scheduler import Asker, Scheduler, Share, asking
from tests.tables.playing import eventually, refused


class Crowd:
    """Endless searches, whose slices are counted by whose they were."""

    def __init__(self, **settings):
        self.scheduler, self.slices, self.pool = Scheduler(**settings), [], ThreadPoolExecutor(30)

    def run(self, share, work, waiting=lambda: True):
        with asking(Asker(Share(*share), waiting)):
            return self.scheduler.run(work)

    def endless(self, label):
        while True:
            self.slices.append(label)
            time.sleep(0.001)
            checkpoint()

    def ask(self, *share, waiting=lambda: True):
        label = object()
        future = self.pool.submit(self.run, share, lambda: self.endless(label), waiting)
        eventually(lambda: label in self.slices)
        return future

    def submit(self, *share, label=None):
        asker = Asker(Share(*share))
        self.scheduler.submit(lambda: self.endless(label or share), asker, lambda: None)

    def next_slices(self, count):
        start = len(self.slices)
        eventually(lambda: len(self.slices) >= start + count)
        return Counter(self.slices[start : start + count])


@pytest.fixture
def crowd(monkeypatch):
    monkeypatch.setattr(module, "SLICE", 0)
    monkeypatch.setattr(module, "LONG", 600)
    made = Crowd(queued=12, cores=1)
    yield made
    made.scheduler.close()
    made.pool.shutdown()


def test_devices_of_one_address_get_equal_turns_however_many_searches_each_has(crowd):
    for _ in range(10):
        crowd.submit("home", "greedy")
    crowd.submit("home", "modest")
    assert crowd.next_slices(200)["home", "modest"] in range(98, 103)


def test_an_address_gets_a_core_while_another_holds_them_all_without_a_checkpoint(crowd):
    release = threading.Event()
    held = crowd.pool.submit(crowd.run, ("greedy", "one"), lambda: release.wait(60))
    eventually(lambda: crowd.scheduler._jobs)
    behind = crowd.pool.submit(crowd.run, ("greedy", "two"), lambda: release.is_set())
    assert crowd.run(("modest", "three"), lambda: "served") == "served"
    release.set()
    assert held.result() and behind.result()


def test_few_long_searches_go_on_at_once_and_a_short_one_passes_them(crowd, monkeypatch):
    monkeypatch.setattr(module, "LONG", 0.0005)
    for number in range(1, 7):
        crowd.submit("home", "ann", label=number)
    eventually(lambda: len(set(crowd.slices)) == 6)
    crowd.next_slices(10)
    assert len(crowd.next_slices(50)) == 2
    assert crowd.run(("home", "ann"), lambda: "served") == "served"


def test_a_device_and_an_address_can_fill_only_their_own_places(crowd):
    for device in "abc":
        for _ in range(4):
            crowd.ask("greedy", device)
        refused("error.limit.searches", crowd.run, ("greedy", device), list)
    refused("error.limit.searches", crowd.run, ("greedy", "d"), list)
    assert crowd.run(("modest", "a"), list) == []


def test_work_that_nobody_awaits_stops_and_frees_its_place(crowd):
    here = [True]
    searches = [crowd.ask("home", "ann", waiting=lambda: here) for _ in range(2)]
    here.clear()
    for search in searches:
        refused("error.limit.abandoned", search.result)
    assert crowd.run(("home", "ann"), list) == []


def test_closing_stops_every_search_and_refuses_more(crowd):
    searches = [crowd.ask("home", device) for device in "ab"]
    crowd.scheduler.close()
    for search in searches:
        refused("error.limit.stopping", search.result)
    refused("error.limit.stopping", crowd.run, ("home", "a"), list)
