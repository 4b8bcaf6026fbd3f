"""Lists, best scores, daily deals and preferences, on both databases."""

from dataclasses import replace
from itertools import count

import pytest
import sqlalchemy as sa
from foxapple.tables.data_dir import machine_key
from foxapple.tables.storage import schema, visitors

from foxapple.tables import Setup, Tables, Visitor
from tests.tables.playing import FULL, finish, played, refused, seat_both, step

ANN, BEN = Visitor("ann's secret"), Visitor("ben's secret")


def listed(tables, visitor, **paging):
    return [entry["id"] for entry in tables.games(visitor, **paging)]


def test_a_list_holds_only_ones_own_seats_latest_first(stored):
    id, tokens = seat_both(stored, game="apples", visitors=(ANN, BEN))
    alone = stored.create(Setup("duet", partner="local"), ANN)
    assert listed(stored, ANN) == [alone.id, id]
    step(stored, id, tokens)
    (shared, local), (bens,) = stored.games(ANN), stored.games(BEN)
    assert (shared["tokens"], shared["your_turn"], shared["moves"]) == (
        {"A": tokens["A"]},
        False,
        1,
    )
    assert (bens["tokens"], bens["your_turn"]) == ({"B": tokens["B"]}, True)
    assert local["tokens"] == alone.tokens

    stored.resign(id, tokens["A"])
    following = [stored.rematch(id, tokens[seat]).next for seat in "AB"][-1]
    stored.visitors.forget(BEN, id)
    assert [(e["id"], e["tokens"]) for e in stored.games(BEN)] == [(following, bens["tokens"])]
    assert id in listed(stored, ANN)

    phone = Visitor("ben's phone")
    refused("error.table.token", stored.claim, id, "guess", phone)
    stored.claim(following, tokens["B"], phone)
    assert stored.games(phone)[0]["tokens"] == bens["tokens"]


def test_the_database_holds_no_secret(stored):
    host = stored.create(Setup("duet", partner="friend"), Visitor.at_machine(ANN.secret, "k3y"))
    with stored.database.read() as connection:
        rows = [connection.execute(table.select()).all() for table in schema.metadata.sorted_tables]
    dump = str([[tuple(row) for row in table] for table in rows])
    assert host.id in dump
    assert not any(secret in dump for secret in (host.token, host.invite, "ann's", "k3y"))


def test_a_long_list_comes_in_pages(stored, monkeypatch):
    monkeypatch.setattr(visitors, "PAGE", 3)
    ids = [stored.create(Setup("apples"), ANN).id for _ in range(5)]
    page = stored.games(ANN)
    assert listed(stored, ANN) + listed(stored, ANN, before=page[-1]["updated"]) == ids[::-1]


def test_the_terminal_and_this_machines_browsers_see_each_other_but_browsers_do_not(tables):
    one, two = (Visitor.at_machine(name, machine_key()) for name in ("one", "two"))
    typed = tables.create(Setup("apples"), Visitor.terminal())
    clicked = tables.create(Setup("duet"), one)
    assert listed(tables, Visitor.terminal()) == listed(tables, one) == [clicked.id, typed.id]
    assert [entry["tokens"] for entry in tables.games(two)] == [typed.tokens]
    assert listed(tables, Visitor("one")) == [clicked.id]


def win(tables, assisted=False, skip=0, **options):
    """Play a game that is known to be won, as if it had been dealt at the table."""
    games = (played("duet", seed, **options) for seed in count())
    won = (record for record in games if record.state.result.won)
    record = [next(won) for _ in range(skip + 1)][-1]
    seating = tables.create(Setup("duet", options, "local"), ANN)
    dealt = tables.get(seating.id)
    almost = replace(record.undo(), assisted=assisted)
    assert tables.store.save(dealt, dealt.changed(record=almost))
    tables.move(seating.id, seating.tokens[record.moves[-1][0]], record.moves[-1])
    return record.state.result.score


def test_best_scores_count_unaided_wins_by_the_book_and_outlive_their_games(stored):
    win(stored, assisted=True, **FULL)
    win(stored, lead="first", **FULL)
    assert stored.visitors.best_scores(ANN) == []
    best = max(win(stored, skip=skip, **FULL) for skip in range(3))
    stored.prune(0)
    (listed,) = stored.visitors.best_scores(ANN)
    assert listed.pop("options") == {"rules": "full", "level": 1}
    assert [listed] == [{"game": "duet", "rules": "full", "level": 1, "score": best}]
    assert stored.visitors.best_scores(BEN) == []


def test_an_imported_duet_sets_no_best_score(tables):
    record = next(r for seed in count() if (r := played("duet", seed, **FULL)).state.result.won)
    whole = tables.create(Setup(record=str(record), partner="local"), ANN)
    assert not tables.get(whole.id).record.assisted
    tables.undo(whole.id, whole.token)
    assert tables.move(whole.id, whole.tokens[record.moves[-1][0]], record.moves[-1]).state.result
    part = tables.create(Setup(record=record, at=3, partner="local"), ANN)
    assert finish(tables, part.id, part.tokens).record.assisted
    assert tables.visitors.best_scores(ANN) == []


def test_only_a_first_try_at_the_daily_deal_is_unaided(stored):
    def assisted(visitor, date="2027-01-01", **choices):
        seating = stored.create(Setup("duet", deal="daily", date=date, **choices), visitor)
        return stored.get(seating.id).record.assisted

    assert not assisted(ANN) and not assisted(ANN, "2027-01-02")
    assert assisted(ANN, options={"level": 2}) and assisted(None)
    daily = Setup("duet", deal="daily", date="2027-01-01")
    assert stored.get(seat_both(stored, daily, (BEN, ANN))[0]).record.assisted


def test_preferences_are_each_visitors_own_and_bounded(stored, monkeypatch):
    monkeypatch.setattr(visitors, "MAX_PREFERENCES", 1)
    for value in ([1], {"name": "Оля\0"}):
        stored.visitors.set_preference(ANN, "setup", value)
        assert stored.visitors.preference(ANN, "setup") == value
    assert stored.visitors.preference(BEN, "setup") is None
    refused("error.limit.preferences", stored.visitors.set_preference, ANN, "more", 1)


@pytest.mark.parametrize("newest", ["listings_by_visitor", "listings_that_wait"])
def test_what_waits_is_found_without_reading_a_visitors_whole_history(tmp_path, newest):
    """Of two indexes that it rates alike, SQLite takes the newer."""
    with Tables(f"sqlite:///{tmp_path / 'games.db'}") as tables:
        with tables.database.write() as connection:
            (index,) = (each for each in schema.listings.indexes if each.name == newest)
            index.drop(connection)
            index.create(connection)
            engine, asked = connection.engine, []
        sa.event.listen(engine, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
        tables.visitors.games(ANN, waiting=True)
        query, values = next(each for each in asked if "listings" in each[0])
        with tables.database.read() as connection:
            plan = connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values).all()
    assert "listings_that_wait" in str(plan)
