"""The paths at which the puzzles of 22 Apples were released, before each game had its own."""

from __future__ import annotations

from foxapple.core.parsing import Json
from foxapple.operations import study
from foxapple.operations.caller import Caller
from foxapple.operations.registry import operation


@operation("GET", "puzzles/daily", searches=True)
def read_daily_puzzle(caller: Caller, date: str | None = None) -> Json:
    return study.read_daily_puzzle(caller, "apples", date)


@operation("GET", "puzzles/{grade}/{number}", searches=True)
def read_puzzle(caller: Caller, grade: int, number: int) -> Json:
    return study.read_puzzle(caller, "apples", grade, number)
