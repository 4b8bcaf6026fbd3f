"""Two seats whose messages are delayed, repeated and crossed. Nobody is bound by what they did not
agree to, and each sees how every request ended."""

import random
from collections import Counter
from typing import NamedTuple

import pytest

from foxapple.core.errors import FoxappleError
from foxapple.core.seats import other
from foxapple.tables.views import table_view
from tests.tables.playing import FULL, sit

SEAT_CHOICES = [[], ["A"], ["B"], ["A", "B"]]


class Sent(NamedTuple):
    seat: str
    call: str
    arguments: tuple
    saw: dict
    """The request that an answer was given to, as the seat saw it."""
    version: int


def compose(rng, view):
    """What a person might press, on a view that may be out of date."""
    seat, version = view["seat"], view["version"]
    choices = [("undo", (version,)), ("resign", (version,)), ("ready", (version,))]
    choices += [("coach", (rng.choice(SEAT_CHOICES), version))]
    choices += [("rematch", (rng.random() < 0.5, version))] * bool(view["outcome"])
    if view["legal"]:
        choices += [("move", (rng.choice(view["legal"]), version))] * 3
    if view["requests"] and rng.random() < 0.5:
        saw = rng.choice(view["requests"])
        return Sent(seat, "answer", (rng.random() < 0.6, saw["id"]), saw, version)
    return Sent(seat, *rng.choice(choices), {}, version)


def deliver(both, sent):
    if sent.call in ("move", "ready", "answer"):
        return getattr(both, sent.call)(sent.seat, *sent.arguments)
    return both.ask(sent.seat, sent.call, sent.version, *terms(sent)[1:])


def terms(sent):
    """What a message agrees to."""
    if sent.call == "answer":
        saw = sent.saw
        return sent.arguments[0] and (saw["kind"], saw["same_deal"], saw["seats"])
    same_deal = sent.call == "rematch" and sent.arguments[0]
    return sent.call, same_deal, sent.arguments[0] if sent.call == "coach" else []


def effect(before, after):
    """What has happened that needs an agreement, if anything."""
    if len(after.record.moves) < len(before.record.moves):
        return "undo"
    if after.record.moves != before.record.moves and after.record.moves[-1].endswith("resign"):
        return "resign"
    if after.coached != before.coached:
        return "coach"
    return "rematch" if after.next != before.next else None


def check(before, after, sent, seen):
    was_open = table_view(before, sent.seat)["requests"]
    for seat in "AB":
        view = table_view(after, seat)
        ended = {each["id"]: each["ending"] for each in view["answered"]}
        for request in was_open:
            if request["id"] not in [each["id"] for each in view["requests"]]:
                replaced = (request["kind"], request["by"]) == (sent.call, sent.seat)
                assert request["id"] in ended or replaced, "a request vanished untold"
                seen[ended.get(request["id"])] += 1
    if not (kind := effect(before, after)):
        return
    seen[kind] += 1
    assert terms(sent)[0] == kind, "a message did something else than it said"
    assert ("accepted", kind) == (view["answered"][-1]["ending"], view["answered"][-1]["kind"])
    if kind == "coach":
        assert list(after.coached) == terms(sent)[2]
        if set(after.coached) in (set(), set(before.coached) - {sent.seat}):
            return
    if kind == "resign" and not before.game.cooperative:
        assert after.state.result.winners == (other(sent.seat),)
        assert before.turn.since[sent.seat] <= sent.version
        return
    (theirs,) = [
        each for each in was_open if (each["kind"], each["by"]) == (kind, other(sent.seat))
    ]
    assert (theirs["kind"], theirs["same_deal"], theirs["seats"]) == terms(sent)
    if sent.call == "answer":
        assert sent.saw == theirs, "the answer was to another request, or to another cost"
    else:
        assert kind != "undo"
        assert all(old.ended <= sent.version for old in before.answered if old.kind == kind)


@pytest.mark.parametrize(("game", "options"), [("apples", {"dog": True}), ("duet", FULL)])
def test_consent_holds_whatever_the_network_does(tables, game, options):
    seen = Counter()
    with tables.database.write():  # one transaction saves a thousand flushes
        run(tables, game, options, seen)
    everything = "undo resign coach rematch accepted declined withdrawn lapsed refused"
    assert [name for name in everything.split() if not seen[name]] == []


def run(tables, game, options, seen):
    for seed in range(12):
        rng, wire = random.Random(seed), []
        record = sit(tables, game, options, seed=seed).table.record
        both = sit(tables, partner="friend", record=record, pause=True)
        views = {seat: both.view(seat) for seat in "AB"}
        for _ in range(250):
            seat, luck = rng.choice("AB"), rng.random()
            if luck < 0.3:
                views[seat] = both.view(seat)
            elif luck < 0.6 or not wire:
                wire.append(compose(rng, views[seat]))
            else:
                sent = rng.choice(wire)
                if rng.random() < 0.75:  # otherwise it will arrive again
                    wire.remove(sent)
                before = both.table
                try:
                    after = deliver(both, sent)
                except FoxappleError:
                    assert both.table == before
                    seen["refused"] += 1
                else:
                    check(before, after, sent, seen)
