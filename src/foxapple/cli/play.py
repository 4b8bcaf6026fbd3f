"""``foxapple play``."""

from contextlib import suppress
from typing import TYPE_CHECKING

from foxapple.cli import files, output
from foxapple.cli.command import Argument, Command, Option, label
from foxapple.cli.flags import DATABASE, GAME, SEED, number, read_game, read_seed, spelling
from foxapple.core.errors import OptionError
from foxapple.core.game import BOTS
from foxapple.core.parsing import Json, read_choice
from foxapple.core.seats import SEATS, other, read_seat
from foxapple.games import get_game
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.play.lists import SavedGame
    from foxapple.play.service import Tables
    from foxapple.tables.setup import Setup
    from foxapple.terminal.screen import Screen

_LISTED = ("id", "game", "options", "partner", "names", "moves", "result", "assisted", "updated")


def play(
    name: str | None = None,
    bot: str | None = None,
    two: bool = False,
    seat: str | None = None,
    first: str | None = None,
    names: str | None = None,
    points: str | None = None,
    games: str | None = None,
    duplicate: bool = False,
    deal: str | None = None,
    deal_for: str | None = None,
    seed: str | None = None,
    source: str | None = None,
    resume: bool = False,
    saved: str | None = None,
    listing: bool = False,
    as_json: bool = False,
    plain: bool = False,
    db: str | None = None,
    **flags: object,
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

    from foxapple.play import seating
    from foxapple.play.service import Tables
    from foxapple.tables.setup import Setup
    from foxapple.terminal import lobby
    from foxapple.terminal.screen import Screen

    screen = Screen(output.SPOKEN.get(), plain)
    setup = _setup(game, source, chosen, flags) if (game and not ways) or source else None
    with Tables(db) as tables, suppress(EOFError):
        if listing:
            _list(tables, screen, game, as_json)
            return
        choice: Setup | SavedGame | str | None = setup
        if saved is not None:
            choice = lobby.find_saved(tables, saved)
        elif resume and (choice := next(lobby.unfinished(tables, screen, game), None)) is None:
            raise OptionError("cli.play.nothing")
        elif choice is None:
            if chosen:
                raise OptionError("cli.usage.missing", name=label(GAME))
            choice = lobby.choose(tables, screen)
        if isinstance(choice, str):
            choice = _setup(choice, None, {}, {})
        if isinstance(choice, Setup):
            with screen.busy(Message.of("terminal.dealing")):
                id = seating.create(tables, lobby.sign_in(tables), choice)["id"]
        else:
            id = choice["id"]
        again = " --plain" * plain
        if db:  # another database's address may hold a password
            again += f" --db {db if db.startswith('sqlite') else 'URL'}"
        lobby.play(tables, id, screen, again)


PLAY = Command(
    "play",
    play,
    [
        Argument("name", "[{games}]", key="play.game", required=False),
        Option("--bot", "NAME", key="play.bot"),
        Option("--two"),
        Option("--seat", "A|B", key="play.seat"),
        Option("--first", "A|B|draw", key="play.first"),
        Option("--names", "X,Y"),
        Option("--points", "N"),
        Option("--games", "N", key="play.games"),
        Option("--duplicate"),
        Option("--deal", "KIND"),
        Option("--deal-for", "A|B"),
        SEED,
        Option("--from", "FILE", name="source"),
        Option("--resume"),
        Option("--saved", "ID"),
        Option("--list", name="listing"),
        Option("--json", key="play.json", name="as_json"),
        Option("--plain"),
        DATABASE,
    ],
    ["play --resume"],
    game_flags=lambda cli: cli.flags,
)


def _given(values: Json) -> Json:
    return {name: value for name, value in values.items() if value not in (None, False)}


def _refuse_mixed(exclusive: Json, others: Json) -> None:
    """Allow at most one of the `exclusive` flags, and none of the `others` with it."""
    names = [*exclusive, *others]
    if exclusive and len(names) > 1:
        raise OptionError("cli.usage.either", one=spelling(names[0]), other=spelling(names[1]))


def _setup(name: str | None, source: str | None, chosen: Json, flags: Json) -> "Setup":
    from foxapple.tables.setup import Setup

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
        deal=chosen.get("deal", game.fair_deal(options, partner)),
        deal_for=chosen.get("deal-for"),
        record=record.to_json() if record else None,
    )


def _list(tables: "Tables", screen: "Screen", game: str | None, as_json: bool) -> None:
    from foxapple.terminal import lobby

    entry = None
    for entry in lobby.saved_games(tables, game):
        if as_json:
            line = dict(entry, names={seat: entry["names"].get(seat) for seat in SEATS})
            output.show_json({field: line[field] for field in _LISTED})
        else:
            output.show(f"{entry['id'][: lobby.SHORT_ID]}  {lobby.entry_line(screen, entry)}")
    if not as_json:
        output.show(Message.of("cli.play.open" if entry else "cli.play.none"))
