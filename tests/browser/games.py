"""Known games to set up in the page."""

import json
from pathlib import Path

from foxapple.games import read_record

KINDS = {"foxes", "swap", "keep", "give", "move", "forest"}


def _records(name):
    lines = (Path(__file__).parents[1] / "cases" / name).read_text().splitlines()
    return [json.loads(line)["record"] for line in lines]


def full_duet():
    """The shortest known game that the team wins with every kind of move."""
    found = [
        record
        for record in _records("duet-games.jsonl")
        if {move.split()[1] for move in record["moves"]} >= KINDS
        and read_record(record).state.result.won
    ]
    return min(found, key=lambda record: len(record["moves"]))


def before(record, kind):
    """The record cut before its first move of one kind."""
    at = next(n for n, move in enumerate(record["moves"]) if move.split()[1] == kind)
    return record | {"moves": record["moves"][:at]}


def apples(start, *moves):
    return {"format": "foxapple", "version": 1, "game": "apples", "start": start, "moves": moves}


LAST_TAKE = "P,g5,g1,r5,./r3,.,.,.,g2/.,r1,.,.,./.,.,g3,.,./.,.,.,.,r2 6,11 3,4 A -"
"""A wins with b1, and overflows with d1 or a2."""

MISSED_WIN = apples(LAST_TAKE, "d1")


def given_up_duet():
    """A finished Duet that is quick to review."""
    record = {name: value for name, value in full_duet().items() if name != "result"}
    moves = before(record, "swap")["moves"][:4]
    return record | {"moves": [*moves, "A resign"]}
