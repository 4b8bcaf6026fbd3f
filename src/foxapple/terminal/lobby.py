"""Before and after the loop: saved games, the opening menu, and how to come back."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from foxapple.core.errors import OptionError, StorageError, quote
from foxapple.core.home import machine_key
from foxapple.core.parsing import tidy
from foxapple.games import GAMES
from foxapple.locales import Message
from foxapple.play import lists
from foxapple.play.lists import SavedGame
from foxapple.play.service import Tables
from foxapple.players import identity
from foxapple.tables.holders import Identity
from foxapple.tables.table import PEOPLE
from foxapple.terminal import frame, loop
from foxapple.terminal.replay import seat_names, title
from foxapple.terminal.screen import Screen
from foxapple.terminal.session import Session

SHORT_ID = 6
_OFFERED = 5


def sign_in(tables: Tables) -> Identity:
    """Return the terminal as a device, with the one player that it holds."""
    who = Identity.terminal(machine_key())
    with tables.database.write() as connection:
        return who._replace(player=identity.first_player(connection, who.key or ""))


def saved_games(tables: Tables, game: str | None = None) -> list[SavedGame]:
    """Return the terminal's games and those of this machine's browsers, newest first."""
    who = Identity.terminal(machine_key())
    with tables.database.read() as connection:
        own = [id for key in (who.key, who.borrows) for id in identity.players_of(connection, key)]
        found = lists.games(connection, own, *lists.page(None))
    return [entry for entry in found if game in (None, entry["game"])]


def unfinished(tables: Tables, screen: Screen, game: str | None = None) -> Iterator[SavedGame]:
    """Yield games in progress, and series that were left between two games.

    A damaged game is passed over. The player is told if it is one that they might have resumed.
    """
    for entry in saved_games(tables, game):
        try:
            table = tables.get(entry["id"])
        except StorageError as error:
            if error.message.key != "error.storage.damaged":
                raise
            if entry["outcome"] is None:
                screen.tell(Message.of("terminal.saved.damaged", id=entry["id"][:SHORT_ID]))
            continue
        result = table.state.result
        if result is None or (table.series and not table.next and not table.series.over(result)):
            yield entry


def find_saved(tables: Tables, id: str) -> SavedGame:
    """Return the one game whose id starts with `id`; raises `OptionError`."""
    found = [entry for entry in saved_games(tables) if entry["id"].startswith(tidy(id))]
    if len(found) != 1:
        raise OptionError(f"terminal.saved.{'several' if found else 'missing'}", id=quote(id))
    return found[0]


def entry_line(screen: Screen, entry: SavedGame) -> str:
    """Return a saved game's line in a list."""
    partner = entry["partner"]
    names = tuple(seat_names(entry["names"]).values())
    return screen.say(
        "terminal.saved.over" if entry["outcome"] else "terminal.saved.open",
        when=time.strftime("%Y-%m-%d %H:%M", time.localtime(entry["updated"])),
        game=title(screen, entry["game"], entry["options"]),
        who=Message.of(f"bot.{partner}") if partner not in PEOPLE else names,
        number=entry["moves"] + 1,
    )


def choose(tables: Tables, screen: Screen) -> str | SavedGame:
    """Ask for a new game's name, or a saved game; raises `EOFError` if they leave."""
    saved = list(islice(unfinished(tables, screen), _OFFERED))
    offered: list[str | SavedGame] = [*GAMES, *saved]
    choices = {str(number): one for number, one in enumerate(offered, 1)}
    screen.tell(Message.of("terminal.menu.new"), "bold")
    for number, name in enumerate(GAMES, 1):
        screen.tell(
            f"{number}. {screen.say(f'game.{name}')}: {screen.say(f'terminal.menu.{name}')}"
        )
    if saved:
        screen.tell(Message.of("terminal.menu.saved"), "bold")
    for number, entry in enumerate(saved, len(GAMES) + 1):
        screen.draw(screen.wrap(f"{number}. {entry_line(screen, entry)}", hang=3))
    while True:
        answer = tidy(screen.ask(screen.say("terminal.menu.ask", last=len(choices))))
        if screen.means(answer, "quit"):
            raise EOFError
        if answer in GAMES or answer in choices:
            return choices.get(answer, answer)


def play(tables: Tables, id: str, screen: Screen, flags: str) -> None:
    """Play a table until the people leave. `flags` are those that they need to come back."""
    session = Session(tables, id, sign_in(tables), screen)
    with suppress(EOFError, KeyboardInterrupt), screen.fullscreen(session.has_curtain):
        loop.run(session)
    table = session.table
    if not screen.alternate:
        screen.tell()
    elif table.state.result:  # the alternate screen is gone, and the ending with it
        screen.draw(frame.compose(screen, table, None, []))
        for message in frame.outcome(table):
            screen.tell(message, "bold")
    over = table.state.result and (not table.series or table.series.over(table.state.result))
    screen.tell(Message.of("terminal.bye.over" if over else "terminal.bye"))
    print(f"  foxapple play --saved {table.id[:SHORT_ID]}{flags}")
