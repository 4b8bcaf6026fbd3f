"""``foxapple play`` and ``foxapple prune``: the commands on saved games."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from foxapple.cli import files, output
from foxapple.cli.flags import (
    AsJson,
    Database,
    Seed,
    argument,
    number,
    option,
    read_game,
    read_seed,
    with_game_flags,
)
from foxapple.core.errors import OptionError
from foxapple.core.game import BOTS
from foxapple.core.parsing import Json, read_choice
from foxapple.core.seats import SEATS, other, read_seat
from foxapple.games import get_game
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.tables import Setup, Tables
    from foxapple.terminal.screen import Screen

_LISTED = ("id", "game", "options", "partner", "names", "moves", "result", "assisted", "updated")


@with_game_flags
def play(
    flags: Json,
    name: Annotated[str | None, argument("[apples|duet]", "play.game")] = None,
    bot: Annotated[str | None, option("--bot", "NAME", "play.bot")] = None,
    two: Annotated[bool, option("--two")] = False,
    seat: Annotated[str | None, option("--seat", "A|B", "play.seat")] = None,
    first: Annotated[str | None, option("--first", "A|B|draw", "play.first")] = None,
    names: Annotated[str | None, option("--names", "X,Y")] = None,
    points: Annotated[str | None, option("--points", "N")] = None,
    games: Annotated[str | None, option("--games", "N", "play.games")] = None,
    duplicate: Annotated[bool, option("--duplicate")] = False,
    deal: Annotated[str | None, option("--deal", "KIND")] = None,
    deal_for: Annotated[str | None, option("--deal-for", "A|B")] = None,
    seed: Seed = None,
    source: Annotated[str | None, option("--from", "FILE")] = None,
    resume: Annotated[bool, option("--resume")] = False,
    saved: Annotated[str | None, option("--saved", "ID")] = None,
    listing: Annotated[bool, option("--list")] = False,
    as_json: Annotated[bool, option("--json", key="play.json")] = False,
    plain: Annotated[bool, option("--plain")] = False,
    db: Database = None,
) -> None:
    people = {"bot": bot, "two": two, "seat": seat, "names": names, "seed": seed}
    series = {"points": points, "games": games, "duplicate": duplicate}
    dealing = {"first": first, "deal": deal, "deal-for": deal_for} | dict.fromkeys(flags, True)
    chosen = _given(people | series | dealing)
    ways = _given({"list": listing, "resume": resume, "saved": saved, "from": source})
    _refuse_mixed(ways, _given(dealing) if source else chosen)
    _refuse_mixed(_given({"bot": bot, "two": two}), {})
    _refuse_mixed(_given({"points": points, "games": games}), {})
    if as_json and not listing:
        raise OptionError("cli.play.json")
    game = None if name is None else get_game(name).name

    from foxapple.tables import Tables
    from foxapple.terminal import lobby
    from foxapple.terminal.screen import Screen

    screen = Screen(output.SPOKEN.get(), plain)
    setup = _setup(game, source, chosen, flags) if (game and not ways) or source else None
    with Tables(db) as tables, suppress(EOFError):
        if listing:
            _list(tables, screen, game, as_json)
            return
        entry: Json | str | None = None
        if saved is not None:
            entry = lobby.find_saved(tables, saved)
        elif resume and (entry := next(lobby.unfinished(tables, game), None)) is None:
            raise OptionError("cli.play.nothing")
        elif not resume and setup is None:
            if chosen:
                raise OptionError("cli.usage.missing", name="apples|duet")
            entry = lobby.choose(tables, screen)
        if not isinstance(entry, dict):
            entry = _seat(tables, screen, setup or _setup(entry, None, {}, {}))
        again = " --plain" * plain
        if db:  # another database's address may hold a password
            again += f" --db {db if db.startswith('sqlite') else 'URL'}"
        lobby.play(tables, entry["id"], entry["tokens"], screen, again)


def prune(
    days: Annotated[str, option("--days", "N")],
    finished: Annotated[bool, option("--finished")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    age = number("--days", days, 0, 100_000)
    from foxapple.tables import Tables

    with Tables(db) as tables:
        count = tables.prune(age, finished_only=finished)
    if as_json:
        output.show_json({"removed": count})
    else:
        output.show(Message.of("cli.prune.done", count=count))


def _given(values: Json) -> Json:
    return {name: value for name, value in values.items() if value not in (None, False)}


def _refuse_mixed(exclusive: Json, others: Json) -> None:
    """At most one of the `exclusive` flags, and none of the `others` with it."""
    names = [*exclusive, *others]
    if exclusive and len(names) > 1:
        raise OptionError("cli.usage.either", one=f"--{names[0]}", other=f"--{names[1]}")


def _setup(name: str | None, source: str | None, chosen: Json, flags: Json) -> "Setup":
    from foxapple.tables import Setup

    record = None if source is None else files.load_record(source)
    if record and name not in (None, record.game):
        title = Message.of(f"game.{record.game}")
        raise OptionError("cli.play.other-game", game=title).at(files.place(source or ""))
    game, options = read_game(record.game if record else name or "", flags)
    # The strongest bot is the best partner, and the weakest the kindest first opponent.
    bot = read_choice("--bot", chosen.get("bot", "expert" if game.cooperative else "easy"), BOTS)
    partner = "local" if "two" in chosen else bot
    seat = read_seat(chosen.get("seat", "A"), "--seat")
    first = read_choice("--first", chosen.get("first", seat), (*SEATS, "draw"))
    names = chosen["names"].split(",") if "names" in chosen else []
    if len(names) > len(SEATS):
        raise OptionError("cli.play.names")
    # Most random deals are lost from the start against perfect play.
    fair = partner == "expert" and "winnable" in game.deal_kinds(options)
    length: Json = {
        k: number(f"--{k}", chosen[k], 1, 999) for k in ("points", "games") if k in chosen
    }
    return Setup(
        game.name,
        options,
        partner,
        seat,
        first=None if first == "draw" else first,
        names=dict(zip((seat, other(seat)), names, strict=False)),
        seed=read_seed(chosen.get("seed")),
        pause=True,
        series=length or None,
        duplicate="duplicate" in chosen,
        deal=chosen.get("deal", "winnable" if fair else "random"),
        deal_for=chosen.get("deal-for"),
        record=record,
    )


def _seat(tables: "Tables", screen: "Screen", setup: "Setup") -> Json:
    from foxapple.tables import Visitor

    with screen.busy(Message.of("terminal.dealing")):
        seating = tables.create(setup, Visitor.terminal())
    return {"id": seating.id, "tokens": seating.tokens}


def _list(tables: "Tables", screen: "Screen", game: str | None, as_json: bool) -> None:
    from foxapple.terminal import lobby

    entry = None
    for entry in lobby.saved_games(tables, game):
        if as_json:
            output.show_json({field: entry[field] for field in _LISTED})
        else:
            output.show(f"{entry['id'][: lobby.SHORT_ID]}  {lobby.entry_line(screen, entry)}")
    if not as_json:
        output.show(Message.of("cli.play.open" if entry else "cli.play.none"))
