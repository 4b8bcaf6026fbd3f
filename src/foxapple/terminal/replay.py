"""Looking back at a game: its states, and the coach's verdicts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from foxapple.core.advice import Verdict
from foxapple.core.record import Record
from foxapple.core.seats import SEATS, Names, Seat
from foxapple.core.state import Event
from foxapple.locales import Message, say
from foxapple.terminal.renderer import renderer_of
from foxapple.terminal.screen import Screen


def seat_names(given: Mapping[Seat, str | Message | None]) -> Names:
    """Return a name for each seat. A name stays text: it cannot steer the terminal."""
    names: dict[Seat, str | Message] = {}
    for seat in SEATS:
        name = given.get(seat)
        if isinstance(name, str):
            name = "".join(filter(str.isprintable, name))[:40].strip()
        names[seat] = name or Message.of(f"player.{seat}")
    return names


def narrate(game: str, events: Iterable[Event], names: Names) -> list[Message]:
    """Return the events that the game tells in words."""
    return [event.message(names) for event in filter(renderer_of(game).narrates, events)]


def title(screen: Screen, game: str, options: Mapping[str, object]) -> str:
    """Return the game's name with its options in words."""
    parts = [Message.of(f"game.{game}"), *renderer_of(game).variants(dict(options))]
    return (", " if screen.plain else " · ").join(map(screen.words, parts))


def show_record(record: Record, *, steps: bool, file: str | None, lang: str) -> None:
    """Draw a record's last state, or each one, with all hands open."""
    screen, renderer = Screen(lang), renderer_of(record.game)
    names = seat_names(record.names)
    heading = title(screen, record.game, record.start.options_json())
    screen.tell(f"{file}: {heading}" if file else heading, "bold")
    if record.assisted:
        screen.tell(Message.of("terminal.assisted"))
    last = len(record.moves)
    for number in range(0 if steps else last, last + 1):
        state, view = record.states[number], record.states[number].open_view()
        if number:
            told = len(record.states[number - 1].open_view().events)
            events = " ".join(map(screen.words, narrate(record.game, view.events[told:], names)))
            screen.tell()
            screen.tell(f"{number}. {record.moves[number - 1]}", "bold")
            screen.tell(events)
        screen.draw(renderer.draw(view, names, screen))
        if notation := renderer.notation(view):
            print(notation)
        if state.result:
            screen.tell(state.result.message(names), "bold")
        elif number == last:
            screen.tell(Message.of("terminal.legal", moves=state.legal()))
    screen.tell()


def turning_lines(verdicts: Iterable[Verdict], lang: str) -> list[str]:
    """Return the moves that cost most, costliest first, between a heading and an empty line."""
    turning = sorted((each for each in verdicts if each.turning), key=lambda v: -v.chance_lost)
    lines = [
        _line(each, say(lang, "terminal.turning.cost", percent=round(100 * each.chance_lost)), lang)
        for each in turning
    ]
    return [say(lang, "terminal.turning"), *lines, ""] if lines else []


def verdict_lines(verdicts: Iterable[Verdict], lang: str) -> Iterator[str]:
    """Yield one line for each move."""
    for verdict in verdicts:
        grade = "bettered" if verdict.verdict == "good" and verdict.better else verdict.verdict
        yield _line(verdict, say(lang, f"terminal.verdict.{grade}"), lang)


def _line(verdict: Verdict, word: str, lang: str) -> str:
    move = verdict.move if verdict.move[0] == verdict.seat else f"{verdict.seat} {verdict.move}"
    return f"{verdict.number:2}. {move:5}  {word}. {verdict.reason.text(lang)}"
