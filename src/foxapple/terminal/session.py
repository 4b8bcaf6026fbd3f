"""The people at one keyboard: whose turn it is, the curtain between them, and what they see."""

from __future__ import annotations

import time

from rich.text import Text

from foxapple.core.seats import Seat
from foxapple.core.state import State
from foxapple.locales import Message
from foxapple.play.service import Tables
from foxapple.tables.holders import Identity
from foxapple.tables.requests import Request
from foxapple.tables.table import Table
from foxapple.terminal import frame
from foxapple.terminal.renderer import renderer_of
from foxapple.terminal.screen import Screen

BOT_PACE = 0.6
"""Seconds that a live screen shows the table before a bot changes it, so people can follow."""


class Session:
    """The people at one keyboard, at one table and at those that follow it."""

    def __init__(self, tables: Tables, id: str, who: Identity, screen: Screen) -> None:
        self.tables, self.screen, self._who = tables, screen, who
        self.table: Table = tables.get(id)
        self.renderer = renderer_of(self.table.record.game)
        self._holder: Seat | None = None
        """Whose hand the screen may show, when two people hide theirs from each other."""
        self._drawn: State | None = None
        self._whole = True
        self._notice: list[Message] = []

    @property
    def seat(self) -> Seat:
        """The person to act. When both are, the one who already has the screen goes first."""
        acting = [seat for seat in self.table.to_act if seat in self.table.people]
        if self._holder in acting or not acting:
            return self._holder or self.table.terms.host
        return acting[0]

    @property
    def who(self) -> Identity:
        return self._who._replace(seat=self.seat)

    @property
    def mid_series(self) -> bool:
        """Whether this game is over and its series is not."""
        series, result = self.table.series, self.table.state.result
        return bool(series and result and not series.over(result))

    @property
    def has_curtain(self) -> bool:
        """Whether two people share this screen and must not see each other's secrets."""
        return self.table.game.secret and len(self.table.people) > 1

    def next_line(self) -> str:
        """Let the bots move, show the table to the person who is next, and read their answer."""
        self._move_on()
        self._pass_screen()
        self._show()
        return self.screen.ask(self._prompt())

    def close_curtain(self) -> None:
        self._holder = None

    def notice(self, *messages: Message) -> None:
        self._notice += messages

    def redraw(self) -> None:
        self._drawn, self._whole = None, True

    def agrees(self, question: Message) -> bool:
        """Ask a person to confirm. A script that asks for something means it."""
        return not self.screen.typed or self.screen.confirm(question)

    def ask(self, request: Request) -> Table:
        return self.tables.ask(self.table.id, self.who, request)

    def go_on(self, same_deal: bool = False) -> None:
        """Move to the next game of the series, or to a rematch."""
        with self.screen.busy(Message.of("terminal.dealing")):
            follower = self.ask(Request("rematch", same_deal=same_deal)).next
        assert follower is not None
        self.table, self._holder = self.tables.get(follower), None
        self.redraw()

    def _move_on(self) -> None:
        """Do all that needs no person: bots' moves, and a pause that nobody would watch."""
        while True:
            if self.table.paused and not self.screen.live:
                self.table = self.tables.ready(self.table.id, self.who)
            elif seat := self.table.bot_to_act:
                self._bot_turn(seat)
            else:
                return

    def _bot_turn(self, seat: Seat) -> None:
        began = time.monotonic()
        if self.screen.live:
            self.screen.clear()
            self.screen.draw(
                frame.compose(self.screen, self.table, self.table.terms.host, [Text()])
            )
        name = frame.names_at(self.table)[seat]
        with self.screen.busy(Message.of("terminal.thinking", name=name)):
            self.table = self.tables.bot_move(self.table.id)
            if self.screen.live:
                time.sleep(max(0, BOT_PACE - (time.monotonic() - began)))

    def _pass_screen(self) -> None:
        """Show only the open table, as a curtain, until the next person has the screen."""
        table, screen, seat = self.table, self.screen, self.seat
        if not (self.has_curtain and seat in table.to_act):
            return
        while seat != self._holder:
            call = Message.of("terminal.curtain", name=frame.names_at(table)[seat])
            lines = screen.wrap(call, "bold")
            screen.conceal()
            screen.draw(frame.compose(screen, table, None, lines) if screen.live else lines)
            answer = screen.ask()
            if screen.means(answer, "quit"):
                raise EOFError
            if not screen.typed:
                screen.unread(answer)
            if not (screen.typed and answer):  # stray typing must not lift the curtain
                self._holder, self._drawn = seat, None

    def _show(self) -> None:
        screen, table = self.screen, self.table
        notice = [line for said in self._notice for line in screen.wrap(said, "bold magenta")]
        self._notice = []
        if not screen.live and self._drawn == table.state:
            screen.draw(notice)
            return
        hidden = table.paused and bool(table.people[1:])
        foot = [*notice, *self._instructions()]
        screen.clear()
        screen.draw(frame.compose(screen, table, None if hidden else self.seat, foot, self._whole))
        self._drawn, self._whole = table.state, False

    def _instructions(self) -> list[Text]:
        """Return the lines that say what the people can do now."""
        screen, table = self.screen, self.table
        if table.state.result:
            ending = " ".join(map(screen.words, frame.outcome(table)))
            menu = Message.of("terminal.next" if self.mid_series else "terminal.over")
            return [*screen.wrap(ending, "bold"), *screen.wrap(menu, "cyan")]
        if table.paused:
            return screen.wrap(Message.of("terminal.paused"), "bold")
        question = self.renderer.question(table.view(self.seat), frame.names_at(table))
        lines = screen.wrap(question, "bold")
        if screen.live or self._whole:
            lines += screen.wrap(Message.of("terminal.commands"), "dim")
        return lines

    def _prompt(self) -> str:
        acting = self.seat in self.table.to_act
        return self.screen.words(frame.names_at(self.table)[self.seat]) if acting else ""
