"""22 Apples on the command line: its flags, and ``foxapple solve``."""

import os
from collections import deque
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from foxapple.apples import State
from foxapple.cli import files, output
from foxapple.cli.command import Argument, Command, GameCli, Option
from foxapple.cli.flags import JOBS, JSON, read_jobs
from foxapple.core.errors import FoxappleError
from foxapple.core.parsing import Json, line_place, read_lines
from foxapple.locales import Message

if TYPE_CHECKING:
    from foxapple.apples.solver import Solution


def solve(name: str, all_moves: bool = False, jobs: str = "1", as_json: bool = False) -> None:
    from foxapple.apples.solver import solve_many

    cores = read_jobs(jobs)
    asked: deque[tuple[int, State]] = deque()
    with files.naming(name):
        source = files.open_bytes(name)

    def positions(stream: IO[bytes]) -> Iterator[State]:
        with files.naming(name):
            for number, line in read_lines(stream):
                try:
                    asked.append((number, State.parse(line)))
                except FoxappleError as error:
                    error.at(line_place(number))
                    raise
                yield asked[-1][1]

    with source as stream:
        typed = stream.isatty()
        total = _count(stream) if output.watched() and os.path.isfile(name) else None
        with output.progress("cli.solve.busy", total, wanted=not typed) as step:
            for solution in solve_many(positions(stream), all_moves, 1 if typed else cores):
                number, state = asked.popleft()
                if as_json:
                    output.show_json(solution.to_json())
                else:
                    _tell(number, state, solution)
                step()


def _count(stream: IO[bytes]) -> int | None:
    """Return the length of the progress bar, unless the file is too long to skim first."""
    try:
        small = os.fstat(stream.fileno()).st_size < 20_000_000
        return sum(1 for _ in read_lines(stream)) if small else None
    except FoxappleError:
        return None
    finally:
        stream.seek(0)


def _tell(number: int, state: State, solution: "Solution") -> None:
    kind = ("loses", "draws", "wins")[(solution.value >= 0) + (solution.value > 0)]
    outcome = Message.of(f"cli.solve.{kind}", seat=state.turn, value=f"{solution.value:+}")
    key = "cli.solve.best" if solution.move else "cli.solve.over"
    answer = Message.of(key, outcome=outcome, move=solution.move or "")
    output.show(Message.of("error.at", place=line_place(number), cause=answer))
    for value in range(2, -3, -1):
        if moves := [move for move, worth in (solution.moves or {}).items() if worth == value]:
            output.show(f"  {f'{value:+}' if value else ' 0'}: {' '.join(moves)}")


def _read_flags(flags: Json) -> Json:
    """Naming the brown tokens implies playing with them."""
    return flags | {"rotten": True} if "faces" in flags else flags


_FACES = Option("--faces", "g2,g2,...")
_SOLVE = Command(
    "solve",
    solve,
    [Argument("name", "FILE", key="positions"), Option("--all-moves"), JOBS, JSON],
    ["solve positions.txt --all-moves --jobs 2"],
)
CLI = GameCli(
    flags=[Option("--dog"), Option("--long"), Option("--rotten"), _FACES],
    read_flags=_read_flags,
    sheet_flags=[_FACES, Option("--pairs", "N")],
    commands=[_SOLVE],
    examples={
        "": ["play apples"],
        "play": ["play apples --dog --bot expert"],
        "puzzle": ["puzzle apples --grade 2 --number 7"],
        "match": ["match apples --bots mybot.py:Bot,expert --games 100 --duplicate"],
        "print": [
            "print apples --paper letter -o apples.pdf",
            "print apples-pencil --pairs 12",
            "print puzzles --idea hare --grade 1",
        ],
        "rate": ["rate apples --bot mybot.py:Bot", "rate apples --ladder --dog"],
    },
)
