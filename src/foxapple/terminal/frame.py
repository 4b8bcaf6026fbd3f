"""One screenful of a table: its title, the drawing, what just happened, and what to do next."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from foxapple.core.seats import Names, Seat
from foxapple.core.state import View
from foxapple.locales import Message
from foxapple.tables.table import Table
from foxapple.terminal.renderer import renderer_of
from foxapple.terminal.replay import narrate, seat_names, title
from foxapple.terminal.screen import Screen


def names_at(table: Table) -> Names:
    bots = {seat: Message.of(f"bot.{name}") for seat, name in table.bots.items()}
    return seat_names({**bots, **table.names})


def view_for(table: Table, seat: Seat | None) -> View:
    return table.state.open_view() if table.state.result else table.view(seat)


def compose(
    screen: Screen, table: Table, seat: Seat | None, foot: Sequence[Text], whole: bool = False
) -> list[Text]:
    """Return the table as `seat` sees it, above `foot`. A short screen drops the older news."""
    renderer, names, view = renderer_of(table.record.game), names_at(table), view_for(table, seat)
    news = _news(table, seat, names)
    head = _heading(screen, table, names)
    if screen.plain:
        whole = whole or table.record.undo_point(seat or table.terms.host) is None
        said = [*news, *renderer.describe(view, names, whole)]
        return [*(head if whole else ()), *(Text(screen.words(line)) for line in said), *foot]
    top = [*head, *renderer.draw(view, names, screen)]
    room = (screen.height if screen.live else 24) - len(top) - len(foot) - 1  # and the prompt
    story = [line for message in news for line in screen.wrap(message)]
    if len(story) > room - 2:
        story = screen.wrap(" ".join(map(screen.words, news)))
    if screen.live:
        story = story[max(0, len(story) - room) :]
    above, below = ([Text()] * (room - len(story) > spare) for spare in (0, 1))
    return [*top, *above, *story, *(below if story else ()), *foot]


def outcome(table: Table) -> list[Message]:
    """Say why a finished game ended, and where that leaves its series."""
    result, names = table.state.result, names_at(table)
    assert result is not None
    said = [result.message(names)]
    if table.series and not table.game.cooperative:
        series = table.series.to_json(result)
        if series["over"] and series["winner"]:
            said.append(Message.of("terminal.series.won", name=names[series["winner"]]))
        elif series["over"]:
            said.append(Message.of("terminal.series.drawn"))
    return said


def standing(table: Table, names: Names) -> Message | None:
    if table.series is None:
        return None
    series, (a, b) = table.series, table.series.score(table.state.result)
    score = Message.of("terminal.series.duel", a=names["A"], b=names["B"], score=f"{a}:{b}")
    if table.game.cooperative:
        score = Message.of("terminal.series.team", score=a)
    if series.games:
        return Message.of("terminal.series.games", n=series.number, of=series.games, score=score)
    return Message.of("terminal.series.points", n=series.number, of=series.points or 0, score=score)


def _heading(screen: Screen, table: Table, names: Names) -> list[Text]:
    lines = screen.wrap(title(screen, table.record.game, table.terms.options), "bold yellow")
    if series := standing(table, names):
        lines += screen.wrap(series)
    return lines


def _news(table: Table, seat: Seat | None, names: Names) -> list[Message]:
    """Return what has happened since the seat's last choice. It may look back no further."""
    record, events = table.record, view_for(table, seat).events
    watchers = (seat,) if seat and table.game.secret else table.people
    choices = [point for one in watchers if (point := record.undo_point(one)) is not None]
    if not choices:
        return [Message.of(f"terminal.intro.{record.game}"), *narrate(record.game, events, names)]
    told = len(record.states[max(choices)].view(seat).events)
    return narrate(record.game, events[told:], names)
