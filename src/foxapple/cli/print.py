"""``foxapple print``."""

import os

from foxapple.cli import files, output
from foxapple.cli.command import Argument, Command, Option
from foxapple.cli.flags import SEED, read_seed
from foxapple.core.errors import OptionError
from foxapple.core.parsing import read_choice
from foxapple.locales import Message


def print_sheet(
    sheet: str,
    name: str | None = None,
    paper: str = "a4",
    low_ink: bool = False,
    seed: str | None = None,
    **options: object,
) -> None:
    from foxapple.paper import SHEETS, is_handout, render

    sheet = read_choice("SHEET", sheet, SHEETS)
    if name is None:
        name = f"foxapple-{sheet}.pdf"
        if os.path.lexists(name):
            raise OptionError("cli.print.exists").at(name)
    lang, chosen = output.WISHED.get(), read_seed(seed)
    with output.progress("cli.print.busy", 1):
        pdf = render(sheet, lang=lang, paper=paper, low_ink=low_ink, seed=chosen, **options)
    files.write_bytes(name, pdf)
    if name != "-":
        output.show(Message.of("cli.print.done", file=files.place(name)))
        if is_handout(sheet) and "public_url" not in options:
            output.show(Message.of("cli.print.no-codes"))


PRINT = Command(
    "print",
    print_sheet,
    [
        Argument("sheet", "SHEET", key="sheet"),
        Option("--output", "FILE", name="name", short="-o"),
        Option("--paper", "a4|letter"),
        Option("--low-ink"),
        Option("--idea", "NAME", key="print.idea"),
        Option("--grade", "1|2|3", key="print.grade"),
        Option("--public-url", "URL", key="print.public-url"),
        SEED,
    ],
    game_flags=lambda cli: cli.sheet_flags,
)
