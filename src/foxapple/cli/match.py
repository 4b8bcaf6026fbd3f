"""``foxapple match``."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from foxapple.cli import files, output
from foxapple.cli.command import Command, Option
from foxapple.cli.flags import (
    DEFAULT_TIME_LIMIT,
    GAME,
    JOBS,
    JSON,
    SEED,
    TIME_LIMIT,
    number,
    read_game,
    read_jobs,
    read_seed,
    read_time_limit,
)
from foxapple.core.errors import OptionError
from foxapple.core.record import Record
from foxapple.core.seats import read_seat
from foxapple.locales import Message
from foxapple.matches import BotError, Match, Tally
from foxapple.matches.entrants import label, printable
from foxapple.matches.match import MAX_GAMES


def match(
    name: str,
    bots: str,
    games: str = "100",
    duplicate: bool = False,
    first: str = "A",
    out: str | None = None,
    time_limit: str = DEFAULT_TIME_LIMIT,
    seed: str | None = None,
    jobs: str = "1",
    as_json: bool = False,
    **flags: object,
) -> None:
    game, options = read_game(name, flags)
    count, workers = number("--games", games, 1, MAX_GAMES), read_jobs(jobs)
    starter, limit = read_seat(first, "--first"), read_time_limit(time_limit)
    with output.diverted():
        plan = Match(
            game.name, bots.split(","), count, options, read_seed(seed), duplicate, starter, limit
        )
        save = _saver(out, count)
        tally = plan.tally()
        try:
            records = plan.records(workers)
            with output.progress("cli.match.busy", count) as step, closing(records):
                for record in records:
                    tally.add(record)
                    save(tally.games, record)
                    step()
        except BotError as fault:
            raise with_record(fault, plan, time_limit) from None
        except KeyboardInterrupt:
            if tally.games:
                output.note(Message.of("cli.match.stopped", games=tally.games, planned=count))
                for line in _report(plan, tally):
                    output.note(line)
            raise
    if as_json:
        output.show_json(tally.to_json() | plan.to_json())
    else:
        for line in _report(plan, tally):
            output.show(line)


MATCH = Command(
    "match",
    match,
    [
        GAME,
        Option("--bots", "X,Y", required=True),
        Option("--games", "N"),
        Option("--duplicate"),
        Option("--first", "A|B", key="match.first"),
        Option("--out", "DIR"),
        TIME_LIMIT,
        SEED,
        JOBS,
        JSON,
    ],
    game_flags=lambda cli: cli.flags,
)


def _saver(out: str | None, count: int) -> Callable[[int, Record], None]:
    """Check the folder before any game is played. Nothing in it is ever replaced."""
    if out is None:
        return lambda number, record: None
    folder, digits = Path(os.path.expanduser(out)), max(4, len(str(count)))
    with files.naming(out):
        if folder.exists() and not folder.is_dir():
            raise OptionError("cli.match.not-folder")
        folder.mkdir(parents=True, exist_ok=True)
        if earlier := min(folder.glob("game-[0-9]*.json"), default=None):
            raise OptionError("cli.match.taken", file=earlier.name)
        tempfile.TemporaryFile(dir=folder).close()

    def save(number: int, record: Record) -> None:
        path = folder / f"game-{number:0{digits}}.json"
        with files.naming(str(path)):
            path.touch(exist_ok=False)
        try:
            files.write_bytes(str(path), f"{record}\n".encode(errors="replace"))
        except BaseException:
            path.unlink()
            raise

    return save


def with_record(fault: BotError, plan: Match, time_limit: str) -> OptionError:
    """Return the report, the record, and a command that asks the bot the same question again."""
    text = f"{fault.record}\n"
    with tempfile.NamedTemporaryFile(prefix="foxapple-", suffix=".json", delete=False) as file:
        file.write(text.encode(errors="replace"))
    bot = label(plan.bots[fault.seat == "B"])
    words = [file.name, "--seat", fault.seat, "--bot", bot, "--seed", fault.seed]
    if time_limit != DEFAULT_TIME_LIMIT:
        words += ["--time-limit", time_limit]
    quoted = [f'"{word}"' if " " in str(word) else str(word) for word in words]
    command = printable(" ".join(["foxapple hint", *quoted]))
    return OptionError("cli.match.fault", cause=fault.message, command=command, record=text.strip())


def _report(plan: Match, tally: Tally) -> Iterator[Message]:
    one, two = (printable(label(bot)) for bot in plan.bots)
    low, high = (f"{end:.1%}" for end in tally.interval)
    kind = "team" if tally.cooperative else "duel"
    title = Message.of(f"game.{plan.game}")
    yield Message.of(
        f"cli.match.{kind}", game=title, one=one, two=two, count=tally.games, seed=str(plan.seed)
    )
    yield Message.of(
        "cli.match.rate", wins=tally.wins, rate=f"{tally.rate:.1%}", low=low, high=high
    )
    if tally.cooperative:
        score = f"{tally.points['A'] / tally.games:.1f}"
        yield Message.of("cli.match.team.more", losses=tally.losses, score=score)
    else:
        yield Message.of(
            "cli.match.duel.more",
            losses=tally.losses,
            draws=tally.draws,
            points=f"{tally.points['A']}:{tally.points['B']}",
            starter=tally.starter_wins,
        )
    endings = tuple(
        Message.of(f"cli.ending.{reason}", games=n) for reason, n in tally.reasons.most_common()
    )
    yield Message.of("cli.match.endings", endings=endings)
    if plan.duplicate:
        yield Message.of("cli.match.odd" if tally.games % 2 else "cli.match.paired")
