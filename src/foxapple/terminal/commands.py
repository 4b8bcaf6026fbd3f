"""What a player may type instead of a move. Each is called with the rest of its line."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from rich.text import Text

from foxapple.core.errors import OptionError, quote
from foxapple.core.parsing import tidy
from foxapple.core.rulebook import read_topics
from foxapple.games import get_game
from foxapple.locales import Message
from foxapple.tables.requests import Request
from foxapple.terminal import frame
from foxapple.terminal.replay import turning_lines, verdict_lines
from foxapple.terminal.session import Session


def hint(session: Session, _: str) -> None:
    tables, table, seat = session.tables, session.table, session.seat
    if seat in table.to_act and seat not in table.coached:
        name = frame.names_at(table)[seat]
        if not session.agrees(Message.of("terminal.hint.agree", name=name)):
            return
        session.ask(Request("coach", seats=tuple(sorted((*table.coached, seat)))))
    with session.screen.busy(Message.of("terminal.coaching")):
        advice = tables.advise(table.id, session.who, lambda g, view, seed: g.hint(view, seed))
    session.table = tables.get(table.id)
    move = session.renderer.shorten(advice.move, session.screen)
    session.notice(Message.of("terminal.hint", move=move, reason=advice.reason))


def undo(session: Session, _: str) -> None:
    table = session.table
    costly = table.undo_cost(session.seat) == "assisted" and not table.record.assisted
    if not costly or session.agrees(Message.of("terminal.undo.costly")):
        session.table = session.ask(Request("undo"))
        session.notice(Message.of("terminal.undo.done"))


def resign(session: Session, _: str) -> None:
    table = session.table
    question = Message.of("terminal.resign.team" if table.game.cooperative else "terminal.resign")
    if table.state.result or session.agrees(question):
        session.table = session.ask(Request("resign"))


def board(session: Session, _: str) -> None:
    session.table = session.tables.get(session.table.id)
    session.redraw()


def rules(session: Session, topic: str) -> None:
    """Show the rules of this game, or the topics whose title holds `topic`."""
    screen, record = session.screen, session.table.record
    settings = get_game(record.game).rule_settings(record.state)
    topics = read_topics(record.game, screen.lang, settings)
    chosen = [one for one in topics if tidy(topic) in tidy(f"{one.name} {one.title}")]
    if not chosen:
        titles = tuple(one.title for one in topics)
        raise OptionError("terminal.rules.none", text=quote(topic), known=titles)
    lines: list[Text] = []
    for one in chosen:
        lines += [Text(), *screen.wrap(one.title, "bold yellow")]
        for paragraph in one.paragraphs:
            mark = f"{screen.say('rules.ruling')}: " if paragraph.is_ruling else ""
            lines += screen.wrap(mark + paragraph.text)
    screen.page(lines[1:])


def review(session: Session, _: str) -> None:
    screen = session.screen
    with screen.busy(Message.of("terminal.coaching")):
        table, verdicts = session.table, session.tables.review(session.table)
        recap = table.game.recap(table.record, verdicts, table.people[0] if table.bots else None)
    lead = turning_lines(verdicts, screen.lang)
    lines = [part for line in lead for part in screen.wrap(line, "bold", hang=4)]
    for verdict, line in zip(verdicts, verdict_lines(verdicts, screen.lang), strict=True):
        lines += screen.wrap(line, "bold magenta" if verdict.better else "", hang=4)
    if recap:
        lines += screen.wrap(" ".join(map(screen.words, recap)), "bold")
    screen.page(lines)


def export(session: Session, name: str) -> None:
    """Write the record to a new file. One that exists is never replaced."""
    table = session.table
    text = f"{table.export()}\n"
    name = name.strip("\"'") or f"foxapple-{table.record.game}-{table.id[:6]}.json"
    try:
        with Path(name).expanduser().open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise OptionError("terminal.export.exists", file=quote(name)) from None
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise OptionError("terminal.export.failed", file=quote(name), cause=cause) from None
    session.notice(Message.of("terminal.export.done", file=name))


def again(session: Session, _: str) -> None:
    session.go_on()


def same(session: Session, _: str) -> None:
    session.go_on(same_deal=True)


def show_help(session: Session, _: str) -> None:
    screen = session.screen
    lines = screen.wrap(Message.of(f"terminal.help.{session.table.record.game}"))
    lines.append(Text())
    for name in COMMANDS:
        lines += screen.wrap(f"{screen.word(name) + ':':11} {screen.say(f'terminal.help.{name}')}")
    screen.page(lines)


def leave(session: Session, _: str) -> None:
    raise EOFError


COMMANDS: dict[str, Callable[[Session, str], None]] = {
    "hint": hint,
    "undo": undo,
    "board": board,
    "rules": rules,
    "resign": resign,
    "again": again,
    "same": same,
    "review": review,
    "export": export,
    "help": show_help,
    "quit": leave,
}
"""Their spellings are ``terminal.word.NAME`` in the catalogues."""
