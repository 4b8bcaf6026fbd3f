"""The loop: show the table, read a line, act on it. The tables layer saves every move."""

from __future__ import annotations

from foxapple.core.errors import FoxappleError, NotationError, quote
from foxapple.core.seats import resigner
from foxapple.locales import Message
from foxapple.terminal import commands
from foxapple.terminal.session import Session


def run(session: Session) -> None:
    """Play until the people leave, which raises `EOFError` or `KeyboardInterrupt`."""
    while True:
        line = session.next_line()
        try:
            _obey(session, line)
        except FoxappleError as error:
            session.notice(error.message)
            session.table = session.tables.get(session.table.id)  # the page may have moved
        if session.table.paused:
            session.close_curtain()


def _obey(session: Session, line: str) -> None:
    word, _, rest = line.partition(" ")
    for name, command in commands.COMMANDS.items():
        if session.screen.means(word, name):
            command(session, rest.strip())
            return
    if session.table.paused:
        session.table = session.tables.ready(session.table.id, session.who)
    elif not line and session.mid_series:
        session.go_on()
    elif resigner(line) == session.seat:
        commands.resign(session, "")
    elif line and session.table.state.result:
        session.notice(Message.of("error.move.over"))
    elif line:
        _move(session, line)


def _move(session: Session, line: str) -> None:
    table, screen, renderer = session.table, session.screen, session.renderer
    view = table.view(session.seat)
    try:
        move = table.state.normalise(renderer.complete(line, view, screen))
    except NotationError:
        example = renderer.shorten(view.legal[0], screen)
        raise NotationError("terminal.unknown", text=quote(line), move=example) from None
    if move in view.rash and not screen.confirm(Message.of("terminal.rash"), repeat=line):
        return
    session.table = session.tables.move(table.id, session.who, move, table.version)
