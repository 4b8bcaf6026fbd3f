"""One solo game in a profile file: its record, and how the table was set."""

from __future__ import annotations

from dataclasses import replace

from foxapple.core.errors import OptionError, quote
from foxapple.core.game import BOTS
from foxapple.core.parsing import Json, read_choice, read_field, read_number
from foxapple.core.seats import SEATS, read_seat
from foxapple.games import get_game, read_record
from foxapple.tables import Table
from foxapple.tables.keys import ID_PATTERN
from foxapple.tables.series import LONGEST, Series
from foxapple.tables.setup import as_imported, read_date, read_seats
from foxapple.tables.table import find_stage


def to_json(table: Table) -> Json:
    series = table.series
    return {
        "id": table.origin or table.id,
        "record": table.record.to_json(),
        "options": table.options,
        "partner": table.partner,
        "seat": table.host,
        "bot_seed": table.bot_seed,
        "deal": table.deal,
        "deal_for": table.deal_for,
        "date": table.date,
        **({"stage": table.stage} if table.stage else {}),
        **({"undone": True} if table.undone else {}),
        "pause": table.pause,
        "open_tricks": table.open_tricks,
        "hints_for": list(table.coached),
        "series": series._asdict() if series and not table.next else None,
    }


def from_json(data: Json) -> Table:
    """Return a checked table with no id and nobody seated; raises `FoxappleError`."""
    record = as_imported(read_record(read_field(data, "record", dict)))
    game = get_game(record.game)
    options = game.read_options(data.get("options"))
    if not ID_PATTERN.fullmatch(origin := read_field(data, "id", str)):
        raise OptionError("error.profile.entry", name="id", value=quote(origin))
    date = read_date(read_field(data, "date", str)).isoformat() if data.get("date") else None
    stage = find_stage(game.name, data.get("stage"), date)
    return Table(
        id="",
        origin=origin,
        record=record,
        options=options,
        partner=read_choice("partner", data.get("partner"), (*BOTS, "local")),
        host=read_seat(data.get("seat")),
        tokens={},
        bot_seed=read_number("bot_seed", data.get("bot_seed"), 0, 2**53),
        deal=read_choice(
            "deal", data.get("deal"), (*game.deal_kinds(options), "daily", "imported")
        ),
        deal_for=read_seat(data.get("deal_for"), "deal_for"),
        date=date,
        stage=stage.id if stage else None,
        undone=data.get("undone") is not None and read_field(data, "undone", bool),
        pause=read_field(data, "pause", bool),
        open_tricks=read_field(data, "open_tricks", bool),
        coached=read_seats(read_field(data, "hints_for", list), "hints_for"),
        series=_read_series(read_field(data, "series", dict)) if data.get("series") else None,
    )


def continued(table: Table, further: Table) -> Table:
    """Return a stored table with the moves that were made on a copy of it."""
    record = replace(further.record, assisted=further.record.assisted or table.record.assisted)
    since, undone = dict.fromkeys(SEATS, table.version + 1), table.undone or further.undone
    return table.changed(record=record, since=since, ready=SEATS, undone=undone)


def _read_series(data: Json) -> Series:
    length = {name: data[name] for name in ("points", "games") if data.get(name) is not None}
    series = Series.read(length, read_field(data, "duplicate", bool))
    assert series is not None
    return series._replace(
        number=read_number("number", data.get("number"), 1, 1000 * LONGEST),
        score_a=read_number("score_a", data.get("score_a"), 0, 10**9),
        score_b=read_number("score_b", data.get("score_b"), 0, 10**9),
    )
