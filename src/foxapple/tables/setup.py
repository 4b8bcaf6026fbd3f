"""Laying a table: from a player's choices, from a record, or after the game before."""

from __future__ import annotations

import datetime
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from foxapple.core.chance import Chance
from foxapple.core.errors import OptionError, quote
from foxapple.core.game import BOTS, Game
from foxapple.core.journey import DAILY, PLAYER
from foxapple.core.parsing import Json, read_choice, read_number
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Seat, other, read_seat
from foxapple.core.state import State
from foxapple.games import game_journey, get_game, read_record
from foxapple.tables.keys import new_id
from foxapple.tables.requests import Request
from foxapple.tables.series import Series
from foxapple.tables.table import Table, find_stage

MAX_NAME = 40
PARTNERS = (*BOTS, "friend", "local")
_SET_BY_STAGE = (
    "options",
    "seat",
    "first",
    "series",
    "duplicate",
    "deal",
    "deal_for",
    "record",
)

Dealer: TypeAlias = Callable[[Game, Json, Seat, Chance, str, Seat], State]
"""`Game.deal`, run by the scheduler when it has to search."""


@dataclass(frozen=True, slots=True)
class Setup:
    """A player's choices, not yet checked."""

    game: str | None = None
    options: Mapping[str, Any] | None = None
    partner: str = "easy"
    seat: str = "A"
    first: str | None = "A"
    """None draws the starter."""
    names: Mapping[Any, str | None] = field(default_factory=dict)
    seed: int | None = None
    pause: bool = False
    open_tricks: bool = False
    series: Mapping[str, Any] | None = None
    duplicate: bool = False
    deal: str = "random"
    """Either "random", "daily", or a kind that the game's solver chooses for `deal_for`."""
    deal_for: str | None = None
    date: str | None = None
    hints_for: Iterable[str] | None = None
    """Left out: the person who plays with a bot, and neither of two people."""
    record: Record | Mapping[str, Any] | str | bytes | None = None
    at: int | None = None
    """How many of the `record`'s moves to keep."""
    stage: str | None = None
    """A stage of the game's journey, or "daily". It settles the options, the deal and the bot."""


def lay_table(id: str, setup: Setup, dealer: Dealer) -> Table:
    """Return a checked table, with nobody seated yet."""
    if setup.stage is not None:
        return _lay_stage(id, setup, dealer)
    partner = read_choice("partner", setup.partner, PARTNERS)
    host = read_seat(setup.seat)
    if setup.seed is not None and partner == "friend":
        raise OptionError("error.table.seed")
    names = {read_seat(seat, "names"): read_name(name) for seat, name in setup.names.items()}
    series = Series.read(setup.series, setup.duplicate)
    deal_for = read_seat(setup.deal_for or host, "deal_for")
    hinted = None if setup.hints_for is None else read_seats(setup.hints_for, "hints_for")

    date = None
    if setup.record is not None:
        record, kind = _continued(setup), "imported"
        options = record.start.options_json()
    elif setup.game is None:
        raise OptionError("error.field.missing", name="game")
    else:
        game = get_game(setup.game)
        options = game.read_options(setup.options)
        kind = read_choice("deal", setup.deal, (*game.deal_kinds(options), "daily"))
        date = read_date(setup.date).isoformat() if kind == "daily" else None
        seed = ("daily", date) if date else (setup.seed,)
        drawn = Chance(*seed, "first").choice(SEATS)
        first = drawn if setup.first is None else read_seat(setup.first, "first")
        start = dealer(game, options, first, Chance(*seed), "random" if date else kind, deal_for)
        record = Record(start, assisted=game.secret and setup.seed is not None)

    if hinted is None:
        hinted = (host,) if partner in BOTS else ()
    needs_consent = partner == "friend" and bool(hinted)
    names = {**record.names, **{seat: name for seat, name in names.items() if name}}
    return Table(
        id=id,
        record=replace(record, names=names),
        options=options,
        partner=partner,
        host=host,
        tokens={},
        bot_seed=_bot_seed(setup.seed),
        deal=kind,
        deal_for=deal_for,
        date=date,
        seed=setup.seed,
        pause=setup.pause,
        open_tricks=setup.open_tricks,
        coached=() if needs_consent else hinted,
        requests=(Request("coach", host, seats=hinted, id=1),) if needs_consent else (),
        series=series,
    )


def _lay_stage(id: str, setup: Setup, dealer: Dealer) -> Table:
    if setup.game is None:
        raise OptionError("error.field.missing", name="game")
    game, day, usual = get_game(setup.game), read_date(setup.date), Setup()
    stage = game_journey(game.name).stage(setup.stage, day)
    partner = read_choice("partner", setup.partner, PARTNERS if game.cooperative else BOTS)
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
        partner=stage.bot if {partner, stage.bot} <= set(BOTS) else partner,
        first=stage.first,
        deal=DAILY if daily else stage.deal,
    )
    table = replace(lay_table(id, choices, deal), stage=stage.id)
    # Everyone who makes the same moves in a daily gets the same replies.
    return replace(table, bot_seed=_bot_seed(table.date)) if daily else table


def lay_next(table: Table, same_deal: bool, dealer: Dealer) -> Table:
    """The same people's next game: of their series, a rematch, or this deal once more."""
    game, start, series = table.game, table.record.start, table.series
    result = table.state.result
    assert result is not None
    seed = None if table.seed is None else Chance(table.seed, "next").below(2**53)
    kind, deal_for, date, seen = table.deal, table.deal_for, table.date, True
    stage = None if table.stage == DAILY else find_stage(game.name, table.stage, None)
    if same_deal:
        series = series if series and not series.over(result) else None
    else:
        if series and series.duplicate:
            deal_for = other(deal_for)  # a chosen deal's favour changes sides with the deal
        if series and series.mirror_next:
            start = start.mirrored()
        else:
            first = (stage and stage.first) or other(start.first)
            kind, date, seen = (
                kind if kind in game.deal_kinds(table.options) else "random",
                None,
                False,
            )
            start = dealer(game, table.options, first, Chance(seed), kind, deal_for)
        series = series and series.following(result)
    assisted = game.secret and (seen or seed is not None)
    return replace(
        table,
        id=new_id(),
        record=Record(start, assisted=assisted, names=table.record.names),
        bot_seed=_bot_seed(seed),
        version=1,
        since=dict.fromkeys(SEATS, 1),
        deal=kind,
        deal_for=deal_for,
        date=date,
        seed=seed,
        ready=SEATS,
        requests=(),
        answered=(),
        proposals={},
        seat_invites={},
        origin=None,
        stage=stage.id if stage else None,
        undone=False,
        series=series,
    )


def read_name(raw: str | None) -> str:
    """A player's name: one line of any text, which is never interpreted."""
    name = " ".join((raw or "").split())
    if len(name) > MAX_NAME or not all(map(_fit_for_names, name)):
        raise OptionError("error.table.name", most=MAX_NAME)
    return name


def clean_name(text: str, most: int = MAX_NAME) -> str:
    """Return stored or foreign text as one safe line, cut short where `read_name` would refuse."""
    return "".join(filter(_fit_for_names, " ".join(text.split())))[:most].strip()


def as_imported(record: Record) -> Record:
    """Return a record from a file. Whoever holds a secret game's has been shown its deals."""
    shown = get_game(record.game).secret and record.state.result is None
    names = {seat: clean_name(name) for seat, name in record.names.items()}
    return replace(record, assisted=record.assisted or shown, names=names)


def read_seats(raw: Iterable[str], name: str) -> tuple[Seat, ...]:
    return tuple(sorted({read_seat(seat, name) for seat in raw}))


def read_date(raw: str | None) -> datetime.date:
    try:
        return datetime.date.fromisoformat(raw.strip()) if raw else datetime.date.today()
    except ValueError:
        raise OptionError("error.table.date", text=quote(raw)) from None


def _continued(setup: Setup) -> Record:
    assert setup.record is not None
    record = setup.record if isinstance(setup.record, Record) else read_record(setup.record)
    if setup.at is not None:
        made = len(record.moves)
        record = record.undo(made - read_number("at", setup.at, 0, made))
    return as_imported(record)


def _fit_for_names(char: str) -> bool:
    """Not a control code, half a character, or a mark that reverses the text around it."""
    reorders = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return not reorders and unicodedata.category(char) not in ("Cc", "Cs", "Zl", "Zp")


def _bot_seed(seed: int | str | None) -> int:
    """A stream of its own, so that nothing about the deal can be learnt from it."""
    return Chance(seed, "bot").below(2**53)
