"""Games to test with, and ways to bring a table to a given point."""

import time
from dataclasses import replace
from functools import cache

import pytest

from foxapple.core.chance import Chance
from foxapple.core.errors import FoxappleError
from foxapple.core.record import Record
from foxapple.games import GAMES
from foxapple.tables import Setup

FULL = {"rules": "full"}


@cache
def played(game, seed=0, **options):
    """A whole game between two easy bots."""
    rules = GAMES[game]
    record, bot = Record(rules.deal(options, "A", Chance(seed))), rules.make_bot("easy", seed)
    while record.state.to_act:
        record = record.play(bot.move(record.state.view(record.state.to_act[0])))
    return record


def game_reaching(wanted, game="duet", **options):
    """A whole game, and the number of its moves after which the state is a wanted one."""
    for seed in range(200):
        record = played(game, seed, **options)
        for made, state in enumerate(record.states):
            if wanted(state):
                return record, made
    raise AssertionError("no game reaches such a state")


def seat_both(tables, setup=None, visitors=(None, None), **choices):
    """A table for two devices, with both seated: its id, and the tokens by seat."""
    host = tables.create(replace(setup or Setup(**choices), partner="friend"), visitors[0])
    guest = tables.join(host.id, host.invite, visitor=visitors[1])
    return host.id, host.tokens | guest.tokens


def step(tables, id, tokens):
    """One move, by the table's bot or by an easy bot in a person's seat."""
    table = tables.get(id)
    if table.bot_to_act:
        return tables.bot_move(id)
    seat = table.to_act[0]
    return tables.move(id, tokens[seat], table.game.make_bot("easy", 1).move(table.view(seat)))


def finish(tables, id, tokens):
    while not (table := step(tables, id, tokens)).state.result:
        pass
    return table


def refused(key, call, *arguments, **named):
    with pytest.raises(FoxappleError) as caught:
        call(*arguments, **named)
    assert caught.value.message.key == key
    assert all(caught.value.text(lang) for lang in ("en", "ru", "uk"))
    return caught.value


def eventually(check, seconds=60):
    """Wait for another thread or process. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found
