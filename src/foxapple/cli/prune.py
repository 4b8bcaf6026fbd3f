"""``foxapple prune``."""

import time

from foxapple.cli import output
from foxapple.cli.command import Command, Option
from foxapple.cli.flags import DATABASE, JSON, number
from foxapple.locales import Message


def prune(days: str, finished: bool = False, db: str | None = None, as_json: bool = False) -> None:
    age = number("--days", days, 0, 100_000)
    from foxapple.play.service import Tables

    with Tables(db) as tables:
        count = tables.store.prune(time.time() - age * 86_400, finished)
    if as_json:
        output.show_json({"removed": count})
    else:
        output.show(Message.of("cli.prune.done", count=count))


PRUNE = Command(
    "prune",
    prune,
    [Option("--days", "N", required=True), Option("--finished"), DATABASE, JSON],
    ["prune --days 365"],
)
