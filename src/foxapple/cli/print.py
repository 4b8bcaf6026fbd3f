"""``foxapple print``."""

import os
from typing import Annotated

import typer

from foxapple.cli import files, output
from foxapple.cli.flags import Faces, Seed, argument, option, read_seed
from foxapple.core.errors import OptionError
from foxapple.core.parsing import read_choice
from foxapple.locales import Message


def print_sheet(
    sheet: Annotated[str, argument("SHEET", "sheet")],
    name: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="output")
    ] = None,
    paper: Annotated[str, option("--paper", "a4|letter")] = "a4",
    low_ink: Annotated[bool, option("--low-ink")] = False,
    faces: Faces = None,
    seed: Seed = None,
) -> None:
    from foxapple.paper import SHEETS, render

    sheet = read_choice("SHEET", sheet, SHEETS)
    if name is None:
        name = f"foxapple-{sheet}.pdf"
        if os.path.lexists(name):
            raise OptionError("cli.print.exists").at(name)
    lang, chosen = output.WISHED.get(), read_seed(seed)
    with output.progress("cli.print.busy", 1):
        pdf = render(sheet, lang=lang, paper=paper, low_ink=low_ink, faces=faces, seed=chosen)
    files.write_bytes(name, pdf)
    if name != "-":
        output.show(Message.of("cli.print.done", file=files.place(name)))
