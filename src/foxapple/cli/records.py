"""``replay``, ``hint`` and ``review``: the commands that read records."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from foxapple.cli import files, output
from foxapple.cli.command import Argument, Command, Option
from foxapple.cli.flags import (
    DEFAULT_TIME_LIMIT,
    JSON,
    SEED,
    TIME_LIMIT,
    read_seed,
    read_time_limit,
)
from foxapple.core.errors import IllegalMoveError
from foxapple.core.record import Record
from foxapple.core.seats import Seat, read_seat
from foxapple.games import get_game
from foxapple.locales import Message
from foxapple.matches.entrants import built_in_bots
from foxapple.matches.players import Entry, Player, Watch, unwatched


class _Question(NamedTuple):
    bot: Entry
    seed: int
    record: Record
    seat: Seat


def replay(names: Sequence[str], steps: bool = False, as_json: bool = False) -> None:
    names = files.expand(names)
    for name in names:
        record = files.load_record(name)
        if as_json:
            for state in record.states if steps else record.states[-1:]:
                output.show_json(state.to_json())
            continue
        from foxapple.terminal import show_record

        file = output.words(files.place(name)) if len(names) > 1 else None
        show_record(record, steps=steps, file=file, lang=output.SPOKEN.get())


def hint(
    names: Sequence[str],
    seat: str | None = None,
    bot: str | None = None,
    time_limit: str = DEFAULT_TIME_LIMIT,
    seed: str | None = None,
    as_json: bool = False,
) -> None:
    from foxapple.matches.workers import Workers

    asker = None if seat is None else read_seat(seat, "--seat")
    start, limit = read_seed(seed) or 0, read_time_limit(time_limit)
    entry = None if bot is None else Entry(bot, Path.cwd(), built_in_bots())

    def advise(record: Record) -> tuple[str, Message | None]:
        """Return a named bot's move, or the coach's with its reason."""
        mover = _seat_to_advise(record, asker)
        if entry is None:
            advice = get_game(record.game).hint(record.state.view(mover), start)
            return advice.move, advice.reason
        question = _Question(entry, start, record, mover)
        with output.diverted():
            [move] = _answer(question, unwatched) if entry.built_in else worker.run([question])
        return move, None

    names = files.expand(names)
    with Workers(_answer, 1, limit) as worker:
        for name in names:
            record = files.load_record(name)
            with files.naming(name):
                move, reason = advise(record)
            if as_json:
                output.show_json({"move": move})
            else:
                line = f"{move}  {output.words(reason)}" if reason else move
                output.show(f"{output.words(files.place(name))}: {line}" if names[1:] else line)


def review(name: str, seed: str | None = None, as_json: bool = False) -> None:
    start = read_seed(seed) or 0
    record = files.load_record(name)
    with files.naming(name), output.progress("cli.review.busy", 1):
        verdicts = get_game(record.game).review(record, start)
        recap = [] if as_json else get_game(record.game).recap(record, verdicts, None)
    if as_json:
        for verdict in verdicts:
            output.show_json(verdict.to_json())
        return
    from foxapple.terminal import turning_lines, verdict_lines

    lang = output.SPOKEN.get()
    for line in (*turning_lines(verdicts, lang), *verdict_lines(verdicts, lang)):
        output.show(line)
    if recap:
        output.show(" ".join(map(output.words, recap)))


def _seat_to_advise(record: Record, seat: Seat | None) -> Seat:
    """Return `seat`, or the first one to act. Refuses a seat that has no move."""
    state = record.state
    after = Message.of("cli.hint.after", number=len(record.moves))
    if state.result:
        raise IllegalMoveError("error.move.over").at(after)
    seat = seat or state.to_act[0]
    if seat not in state.to_act:
        raise IllegalMoveError("cli.hint.waits", seat=seat, other=state.to_act[0]).at(after)
    return seat


def _answer(question: _Question, watch: Watch) -> Iterator[str]:
    yield Player(question.bot, question.seed, watch).move(question.record, question.seat)


_FILES = Argument("names", "FILE...", key="records", many=True)
REPLAY = Command("replay", replay, [_FILES, Option("--steps"), JSON], ["replay game.json --steps"])
HINT = Command(
    "hint",
    hint,
    [
        _FILES,
        Option("--seat", "A|B", key="hint.seat"),
        Option("--bot", "NAME", key="hint.bot"),
        TIME_LIMIT,
        SEED,
        JSON,
    ],
    ["hint game.json --bot medium"],
)
REVIEW = Command(
    "review", review, [Argument("name", "FILE", key="record"), SEED, JSON], ["review game.json"]
)
