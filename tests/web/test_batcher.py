"""Moves that share a transaction, and moves beyond what the server can carry."""

import asyncio
import threading
from contextlib import closing

import pytest
import sqlalchemy as sa

from foxapple.core.errors import ConflictError, StorageError
from foxapple.web import batcher
from foxapple.web.threads import Threads
from tests.tables.playing import refused, sit


def with_batcher(tables, scene):
    with closing(Threads()) as threads:
        return asyncio.run(scene(batcher.Batcher(tables.database, threads)))


@pytest.mark.parametrize("failure", [ZeroDivisionError, StorageError])
def test_a_move_that_fails_halfway_is_undone_and_fails_no_other(stored, failure):
    good, bad, stale, other = games = [sit(stored, "apples", partner="local") for _ in range(4)]

    def fail():
        bad.step()
        if failure is ZeroDivisionError:
            raise failure
        with stored.database.write() as connection:
            connection.execute(sa.text("DROP TABLE missing"))

    async def scene(moves):
        works = (good.step, fail, lambda: stale.move("A", "a1", 0), other.step)
        answers = [moves.run(game.id, work) for game, work in zip(games, works, strict=True)]
        return await asyncio.gather(*answers, return_exceptions=True)

    outcomes = with_batcher(stored, scene)
    assert outcomes[::3] == [good.table, other.table]
    assert list(map(type, outcomes[1:3])) == [failure, ConflictError]
    assert [game.table.version for game in games] == [2, 1, 1, 2]


def test_past_capacity_a_move_is_refused_at_once_and_later_ones_are_made(tables, monkeypatch):
    monkeypatch.setattr(batcher, "PATIENCE", -1)
    disk = threading.Event()

    async def scene(moves):
        queued = [moves.run("table", lambda: disk.wait(60)) for _ in range(batcher._LARGEST)]
        refused("error.limit.busy", moves.run, "table", list)
        disk.set()
        return await asyncio.gather(*queued), await moves.run("table", list)

    assert with_batcher(tables, scene) == ([True] * batcher._LARGEST, [])
