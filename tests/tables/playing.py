"""Games to test with, and ways to bring a table to a given point."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from foxapple.core.chance import Chance
from foxapple.core.errors import FoxappleError
from foxapple.core.record import Record
from foxapple.core.seats import other
from foxapple.games import GAMES
from foxapple.tables.requests import Request
from foxapple.tables.views import table_view
from tests.operations.calling import Device, befriend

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


class Sitting:
    """One table, acted on by seat. `who` has the identity that holds each person's seat."""

    def __init__(self, tables, id, who):
        self.tables, self.id, self.who = tables, id, who

    @property
    def table(self):
        return self.tables.get(self.id)

    def view(self, seat="A"):
        return table_view(self.table, seat)

    def move(self, seat, move, version=None):
        return self.tables.move(self.id, self.who[seat], move, version)

    def ready(self, seat, version=None):
        return self.tables.ready(self.id, self.who[seat], version)

    def ask(self, seat, kind, version=None, same_deal=False, seats=()):
        request = Request(kind, same_deal=same_deal, seats=tuple(seats))
        return self.tables.ask(self.id, self.who[seat], request, version)

    def answer(self, seat, accept, request=None):
        """By default, to the newest open request."""
        request = request or self.table.requests[-1].id
        return self.tables.answer(self.id, self.who[seat], accept, request)

    def hint(self, seat="A"):
        return self.tables.advise(self.id, self.who[seat], lambda game, *asked: game.hint(*asked))

    def step(self, bot="easy"):
        """One move, by the table's bot or by `bot` in a person's seat."""
        if (table := self.table).bot_to_act:
            return self.tables.bot_move(self.id)
        seat = table.to_act[0]
        return self.move(seat, table.game.make_bot(bot, 0).move(table.view(seat)))

    def finish(self, bot="easy"):
        while not (table := self.step(bot)).state.result:
            pass
        return table

    def rematch(self, same_deal=False):
        """The table that follows, once everyone has asked for it."""
        asked = [self.ask(seat, "rematch", same_deal=same_deal) for seat in self.who]
        return Sitting(self.tables, asked[-1].next, self.who)


def sit(tables, game=None, options=None, partner="easy", host=None, guest=None, **choices):
    """A new table of the `host` device's. A friend has joined it, on the `guest` device."""
    host, seat = host or Device(tables, "a's"), choices.get("seat", "A")
    setup = {"game": game, "options": options, "partner": partner} | choices
    if isinstance(setup.get("record"), Record):
        setup["record"] = setup["record"].to_json()
    if partner == "friend":
        guest = guest or Device(tables, "b's")
        who = {seat: host.who, other(seat): guest.who}
        return Sitting(tables, befriend(host, guest, **setup), who)
    who = {each: host.who._replace(seat=each) for each in ("AB" if partner == "local" else seat)}
    return Sitting(tables, host("POST tables", **setup)["id"], who)


def at_once(*calls):
    """Start each call on a thread of its own, together. A refusal is returned as its key."""
    line = threading.Barrier(len(calls))

    def run(call):
        line.wait()
        try:
            return call()
        except FoxappleError as error:
            return error.message.key

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def refused(key, call, /, *arguments, **named):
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
