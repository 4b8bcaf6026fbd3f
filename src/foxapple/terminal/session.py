"""The loop: show the table, read a line, act on it. The tables layer saves every move."""

from __future__ import annotations

import time
from collections.abc import Mapping

from rich.text import Text

from foxapple.core.errors import FoxappleError, NotationError, quote
from foxapple.core.seats import Seat, resigner
from foxapple.core.state import State
from foxapple.locales import Message
from foxapple.tables import Table, Tables
from foxapple.terminal import commands, frame
from foxapple.terminal.renderer import picture_of
from foxapple.terminal.screen import Screen

BOT_PACE = 0.6
"""Seconds that a live screen shows the table before a bot changes it, so people can follow."""


class Session:
    """The people at one keyboard, at one table and at those that follow it."""

    def __init__(self, tables: Tables, id: str, tokens: Mapping[Seat, str], screen: Screen) -> None:
        self.tables, self.screen, self._tokens = tables, screen, tokens
        self.table: Table = tables.get(id)
        self.picture = picture_of(self.table.record.game)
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
            return self._holder or self.table.host
        return acting[0]

    @property
    def token(self) -> str:
        return self._tokens[self.seat]

    def run(self) -> None:
        """Play until they leave, which raises `EOFError` or `KeyboardInterrupt`."""
        while True:
            self._move_on()
            self._pass_screen()
            self._show()
            line = self.screen.ask(self._prompt())
            try:
                self._obey(line)
            except FoxappleError as error:
                self.notice(error.message)
                self.table = self.tables.get(self.table.id)  # the page may have moved meanwhile
            if self.table.paused:
                self._holder = None

    def notice(self, *messages: Message) -> None:
        self._notice += messages

    def redraw(self) -> None:
        self._drawn, self._whole = None, True

    def agrees(self, question: Message) -> bool:
        """A script that asks for something means it, so only a person is asked twice."""
        return not self.screen.typed or self.screen.confirm(question)

    def go_on(self, same_deal: bool = False) -> None:
        with self.screen.busy(Message.of("terminal.dealing")):
            follower = self.tables.rematch(self.table.id, self.token, same_deal).next
        assert follower is not None
        self.table, self._holder = self.tables.get(follower), None
        self.redraw()

    def _move_on(self) -> None:
        """Everything that needs no person: bots' moves, and a pause that nobody would watch."""
        while True:
            if self.table.paused and not self.screen.live:
                self.table = self.tables.ready(self.table.id, self.token)
            elif seat := self.table.bot_to_act:
                self._bot_turn(seat)
            else:
                return

    def _bot_turn(self, seat: Seat) -> None:
        began = time.monotonic()
        if self.screen.live:
            self.screen.clear()
            self.screen.draw(frame.compose(self.screen, self.table, self.table.host, [Text()]))
        name = frame.names_at(self.table)[seat]
        with self.screen.busy(Message.of("terminal.thinking", name=name)):
            self.table = self.tables.bot_move(self.table.id)
            if self.screen.live:
                time.sleep(max(0, BOT_PACE - (time.monotonic() - began)))

    def _pass_screen(self) -> None:
        """The curtain: only the open table shows until the next person has the screen."""
        table, screen, seat = self.table, self.screen, self.seat
        if not (table.game.secret and seat in table.to_act and table.people[1:]):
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
        foot = [*notice, *self._call()]
        screen.clear()
        screen.draw(frame.compose(screen, table, None if hidden else self.seat, foot, self._whole))
        self._drawn, self._whole = table.state, False

    def _call(self) -> list[Text]:
        """What the people can do now."""
        screen, table = self.screen, self.table
        if table.state.result:
            ending = " ".join(map(screen.words, frame.outcome(table)))
            menu = Message.of("terminal.next" if self._mid_series() else "terminal.over")
            return [*screen.wrap(ending, "bold"), *screen.wrap(menu, "cyan")]
        if table.paused:
            return screen.wrap(Message.of("terminal.paused"), "bold")
        question = self.picture.question(table.view(self.seat), frame.names_at(table))
        lines = screen.wrap(question, "bold")
        if screen.live or self._whole:
            lines += screen.wrap(Message.of("terminal.commands"), "dim")
        return lines

    def _prompt(self) -> str:
        acting = self.seat in self.table.to_act
        return self.screen.words(frame.names_at(self.table)[self.seat]) if acting else ""

    def _mid_series(self) -> bool:
        series, result = self.table.series, self.table.state.result
        return bool(series and result and not series.over(result))

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        for name, command in commands.COMMANDS.items():
            if self.screen.means(word, name):
                command(self, rest.strip())
                return
        if self.table.paused:
            self.table = self.tables.ready(self.table.id, self.token)
        elif not line and self._mid_series():
            self.go_on()
        elif resigner(line) == self.seat:
            commands.resign(self, "")
        elif line and self.table.state.result:
            self.notice(Message.of("error.move.over"))
        elif line:
            self._move(line)

    def _move(self, line: str) -> None:
        table, view = self.table, self.table.view(self.seat)
        try:
            move = table.state.normalise(self.picture.complete(line, view, self.screen))
        except NotationError:
            example = self.picture.shorten(view.legal[0], self.screen)
            raise NotationError("terminal.unknown", text=quote(line), move=example) from None
        if move in view.rash and not self.screen.confirm(Message.of("terminal.rash"), repeat=line):
            return
        self.table = self.tables.move(table.id, self.token, move, table.version)
