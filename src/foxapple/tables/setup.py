"""Laying a table: from a player's choices, from a record, or after the game before."""

import datetime
import json
from collections.abc import Callable, Iterable
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from foxapple.core.chance import Chance
from foxapple.core.errors import OptionError, quote
from foxapple.core.game import Game
from foxapple.core.journey import DAILY, PLAYER
from foxapple.core.keys import new_id
from foxapple.core.names import clean_name, read_name
from foxapple.core.parsing import Json, read_choice, read_number
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other, read_seat
from foxapple.core.state import State
from foxapple.games import game_journey, get_game, read_record
from foxapple.tables.actions import with_automatic_moves
from foxapple.tables.requests import Request
from foxapple.tables.series import Series
from foxapple.tables.table import PEOPLE, HeadStart, Table, Terms

_SET_BY_STAGE = ("options", "seat", "first", "series", "duplicate", "deal", "deal_for")

Dealer: TypeAlias = Callable[[Game, Json, Seat, Chance, str, Seat], State]
"""`Game.deal`, run by the scheduler when it has to search."""


class Setup(Struct, frozen=True):
    """A player's choices for a new table, not yet checked. Those with a description are public."""

    game: Annotated[str | None, Meta(description="apples or duet")] = None
    options: Annotated[Json | None, Meta(description="The game's flags, by name.")] = None
    partner: Annotated[str, Meta(description="A bot, friend, or local for one screen.")] = "easy"
    seat: str = "A"
    first: Annotated[str | None, Meta(description="Who starts: A, B, or null to draw.")] = "A"
    names: Annotated[dict[str, str | None], Meta(description="Names by seat.")] = {}
    seed: Annotated[int | None, Meta(description="Repeats the deal and the bot's play.")] = None
    pause: Annotated[bool, Meta(description="Wait between rounds. Not for a bot.")] = False
    open_tricks: bool = False
    series: Json | None = None
    duplicate: bool = False
    deal: str = "random"
    """Either "random", "daily", or a kind that the game's solver chooses for `deal_for`."""
    deal_for: str | None = None
    date: str | None = None
    hints_for: list[str] | None = None
    """Left out: the person who plays with a bot, and neither of two people."""
    record: Json | str | None = None
    at: int | None = None
    """How many of the `record`'s moves to keep."""
    stage: str | None = None
    """A stage of the game's journey, or "daily". It settles the options, the deal and the bot."""
    gentle: bool = False
    """Whether to play the daily as a newcomer does."""
    other: str | None = None
    """The player for the second seat: a friend to keep it for, or one at the same screen."""
    fair: bool = False
    """Whether to give the weaker of the player and `other` a head start."""
    key: str | None = None
    """A player who repeats a request with the same key gets the same table."""
    resume: bool = False
    """Whether to go back to this stage or daily, if the player has left it unfinished."""


def lay_table(id: str, setup: Setup, dealer: Dealer) -> Table:
    """Return a checked table, with nobody seated yet."""
    if setup.stage is not None and setup.record is not None:
        return _lay_practice(id, setup, dealer)
    if setup.stage is not None:
        return _lay_stage(id, setup, dealer)
    record = None if setup.record is None else _continued(setup.record, setup.at)
    game = _game(record.game if record else setup.game)
    partner = read_choice("partner", setup.partner, (*game.bots, *PEOPLE))
    host = read_seat(setup.seat)
    if setup.seed is not None and partner == "friend":
        raise OptionError("error.table.seed")
    names = {read_seat(seat, "names"): read_name(name) for seat, name in setup.names.items()}
    series = Series.read(setup.series, setup.duplicate)
    deal_for = read_seat(setup.deal_for or host, "deal_for")
    usual = () if partner in PEOPLE else (host,)
    hinted = read_seats(usual if setup.hints_for is None else setup.hints_for, "hints_for")

    date, origin = None, id
    if record:
        kind, options = "imported", record.start.options_json()
        origin = new_id(json.dumps([record.game, record.start.start_json(), record.moves]))
    else:
        options = game.read_options(setup.options)
        kind = read_choice("deal", setup.deal, (*game.deal_kinds(options), "daily"))
        date = read_date(setup.date).isoformat() if kind == "daily" else None
        seed = ("daily", date) if date else (setup.seed,)
        drawn = Chance(*seed, "first").choice(SEATS)
        first = drawn if setup.first is None else read_seat(setup.first, "first")
        start = dealer(game, options, first, Chance(*seed), "random" if date else kind, deal_for)
        record = Record(start, assisted=game.secret and setup.seed is not None)

    needs_consent = partner == "friend" and bool(hinted)
    names = {**record.names, **{seat: name for seat, name in names.items() if name}}
    terms = Terms(
        options=options,
        partner=partner,
        host=host,
        bot_seed=_bot_seed(setup.seed),
        deal=kind,
        deal_for=deal_for,
        date=date,
        seed=setup.seed,
        fair=setup.fair and partner in PEOPLE and kind == "random" and not setup.duplicate,
        pause=setup.pause,
        open_tricks=setup.open_tricks,
    )
    return Table(
        id=id,
        origin=origin,
        record=with_automatic_moves(record.marked(names=names)),
        terms=terms,
        status="waiting" if partner == "friend" else "playing",
        coached=() if needs_consent else hinted,
        requests=(Request("coach", host, seats=hinted, id=1),) if needs_consent else (),
        series=series,
    )


def _lay_practice(id: str, setup: Setup, dealer: Dealer) -> Table:
    """Go on from a record with a stage's rival. It earns nothing."""
    table, day = lay_table(id, replace(setup, stage=None), dealer), read_date(setup.date)
    stage = game_journey(table.game.name).stage(setup.stage, day, setup.gentle)
    date = day.isoformat() if stage.id == DAILY else None
    return replace(table, terms=replace(table.terms, stage=stage.id, date=date))


def _lay_stage(id: str, setup: Setup, dealer: Dealer) -> Table:
    game, day, usual = _game(setup.game), read_date(setup.date), Setup()
    stage = game_journey(game.name).stage(setup.stage, day, setup.gentle)
    people = PEOPLE if game.cooperative else ()
    partner = read_choice("partner", setup.partner, (*game.bots, *people))
    daily = stage.id == DAILY
    for name in (*_SET_BY_STAGE, *(("seed",) if daily else ())):
        if getattr(setup, name) != getattr(usual, name):
            raise OptionError("error.table.stage", name=name)

    def deal(game: Game, options: Json, first: Seat, chance: Chance, *_: object) -> State:
        return dealer(game, options, first, chance, stage.deal, PLAYER)

    choices = replace(
        setup,
        stage=None,
        options=stage.options,
        partner=partner if partner in PEOPLE else stage.bot,
        first=stage.first,
        deal=DAILY if daily else stage.deal,
    )
    table = lay_table(id, choices, deal)
    # Everyone who makes the same moves in a daily gets the same replies.
    seed = _bot_seed(table.terms.date) if daily else table.terms.bot_seed
    return replace(
        table, terms=replace(table.terms, stage=stage.id, gentle=setup.gentle, bot_seed=seed)
    )


def lay_next(table: Table, same_deal: bool, dealer: Dealer) -> Table:
    """Return the same people's next game: of their series, a rematch, or this deal once more."""
    game, terms, start, series = table.game, table.terms, table.record.start, table.series
    result = table.state.result
    assert result is not None
    seed = None if terms.seed is None else Chance(terms.seed, "next").below(2**53)
    stage = None if terms.stage == DAILY else table.stage
    terms = replace(terms, seed=seed, bot_seed=_bot_seed(seed), stage=stage.id if stage else None)
    seen = True
    if same_deal:
        series = series if series and not series.over(result) else None
    else:
        if series and series.duplicate:  # a chosen deal's favour changes sides with the deal
            terms = replace(terms, deal_for=other(terms.deal_for))
        if series and series.mirror_next:
            start = start.mirrored()
        else:
            first = (stage and stage.first) or other(start.first)
            kind = stage.deal if stage else terms.deal
            kind = kind if kind in game.deal_kinds(terms.options) else "random"
            terms, seen = replace(terms, deal=kind, date=None), False
            start = dealer(game, terms.options, first, Chance(seed), kind, terms.deal_for)
        series = series and series.following(result)
    assisted = game.secret and (seen or seed is not None)
    return Table(
        id=(id := new_id()),
        origin=id,
        record=Record(start, assisted=assisted, names=table.record.names),
        terms=terms,
        coached=table.coached,
        series=series,
        share=table.share,
        holders=tuple(each for each in table.holders if each.player),  # a token is for one table
    )


def with_head_start(table: Table, given: HeadStart | None, dealer: Dealer) -> Table:
    """Deal a new table again, with the start and the deal that a head start asks for."""
    first = other(given.seat) if given and given.second else table.record.start.first
    kind = "winnable" if given and given.winnable else "random"
    seat = given.seat if given else table.terms.host
    start = dealer(table.game, table.terms.options, first, Chance(table.terms.seed), kind, seat)
    record = Record(start, assisted=table.record.assisted, names=table.record.names)
    terms = replace(table.terms, deal=kind, deal_for=seat)
    return replace(table, record=record, terms=terms, head_start=given)


def as_imported(record: Record) -> Record:
    """Return a record from a file. Whoever holds a secret game's has been shown its deals."""
    shown = get_game(record.game).secret and record.state.result is None
    return record.marked(shown, {seat: clean_name(name) for seat, name in record.names.items()})


def read_seats(raw: Iterable[str], name: str) -> tuple[Seat, ...]:
    return tuple(sorted({read_seat(seat, name) for seat in raw}))


def read_date(raw: str | None) -> datetime.date:
    try:
        return datetime.date.fromisoformat(raw.strip()) if raw else datetime.date.today()
    except ValueError:
        raise OptionError("error.table.date", text=quote(raw)) from None


def _game(name: str | None) -> Game:
    if name is None:
        raise OptionError("error.field.missing", name="game")
    return get_game(name)


def _continued(source: Json | str, at: int | None) -> Record:
    record = read_record(source)
    if at is not None:
        made = len(record.moves)
        record = record.undo(made - read_number("at", at, 0, made))
    return as_imported(record)


def _bot_seed(seed: int | str | None) -> int:
    """Return a stream of its own, so that nothing about the deal can be learnt from it."""
    return Chance(seed, "bot").below(2**53)
