"""A class at one address, under the default limits."""

import threading
from functools import partial

from foxapple.operations import journey
from foxapple.scheduler import Asker, Share, asking
from tests.tables.playing import at_once, eventually
from tests.web.clients import Api

SCHOOL = {"X-Forwarded-For": "192.0.2.30"}


def test_thirty_people_start_the_daily_a_stage_and_a_puzzle_together(api):
    together = threading.Barrier(30, timeout=120)

    def pupil():
        with Api(api.server, headers=SCHOOL) as page:
            page.greet()
            for stage in ("daily", "frog"):
                together.wait()
                page("POST tables", game="apples", stage=stage, resume=True)
            together.wait()
            return page("GET games/apples/puzzles/1/1")["number"]

    assert at_once(*[pupil] * 30) == [1] * 30


def test_the_experts_daily_is_worked_out_once_for_all_who_ask(ann, monkeypatch):
    earned, asked, runs = {"goals": [True], "points": 1, "moves": 9}, [], []

    def work(*daily):
        runs.append(daily)
        return eventually(lambda: len(asked) == 30) and earned

    def ask(number):
        asked.append(number)
        with asking(Asker(Share("school", str(number)))):
            return ann("GET games/duet/daily/expert", query={"date": "1999-01-01"})

    monkeypatch.setattr(journey, "_experts_daily", work)
    assert at_once(*(partial(ask, n) for n in range(30))) == [earned] * 30 and len(runs) == 1
