"""``foxapple match``."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

from foxapple.cli import files, output
from foxapple.cli.flags import (
    AsJson,
    Jobs,
    Seed,
    argument,
    number,
    option,
    read_game,
    read_jobs,
    read_seed,
    with_game_flags,
)
from foxapple.core.errors import OptionError
from foxapple.core.parsing import Json
from foxapple.core.record import Record
from foxapple.core.seats import read_seat
from foxapple.locales import Message
from foxapple.matches import BotError, Match, Tally
from foxapple.matches.match import MAX_GAMES
from foxapple.matches.players import label


@with_game_flags
def match(
    flags: Json,
    name: Annotated[str, argument("apples|duet", "game")],
    bots: Annotated[str, option("--bots", "X,Y")],
    games: Annotated[str, option("--games", "N")] = "100",
    duplicate: Annotated[bool, option("--duplicate")] = False,
    first: Annotated[str, option("--first", "A|B", "match.first")] = "A",
    out: Annotated[str | None, option("--out", "DIR")] = None,
    seed: Seed = None,
    jobs: Jobs = "1",
    as_json: AsJson = False,
) -> None:
    game, options = read_game(name, flags)
    count, workers = number("--games", games, 1, MAX_GAMES), read_jobs(jobs)
    starter = read_seat(first, "--first")
    with bots_aside():
        plan = Match(
            game.name, bots.split(","), count, options, read_seed(seed), duplicate, starter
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
            raise _with_record(fault, plan) from None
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


@contextmanager
def bots_aside() -> Iterator[None]:
    """Send whatever bots print to standard error, from Python, from C or from a worker."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)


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


def _with_record(fault: BotError, plan: Match) -> OptionError:
    """The report, the record, and a command that asks the bot the same question again."""
    text = f"{fault.record}\n"
    with tempfile.NamedTemporaryFile(prefix="foxapple-", suffix=".json", delete=False) as file:
        file.write(text.encode(errors="replace"))
    bot = label(plan.bots[fault.seat == "B"])
    words = [file.name, "--seat", fault.seat, "--bot", bot, "--seed", fault.seed]
    quoted = [f'"{word}"' if " " in str(word) else str(word) for word in words]
    command = " ".join(["foxapple hint", *quoted])
    return OptionError("cli.match.fault", cause=fault.message, command=command, record=text.strip())


def _report(plan: Match, tally: Tally) -> Iterator[Message]:
    one, two = map(label, plan.bots)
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
