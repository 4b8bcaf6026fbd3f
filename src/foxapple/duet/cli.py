"""The Duet's flags on the command line."""

from foxapple.cli import files, output
from foxapple.cli.command import GameCli, Option
from foxapple.core.errors import OptionError
from foxapple.core.parsing import Json
from foxapple.duet.rules.board import read_board
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.winnable import why_unwinnable


def _read_flags(flags: Json) -> Json:
    """``--board`` names a file, where the option holds the board itself."""
    if "board" not in flags:
        return flags
    if "level" in flags:
        raise OptionError("cli.usage.either", one="--board", other="--level")
    with files.naming(flags["board"]):
        flags = flags | {"board": read_board(files.read_bytes(flags["board"])).to_json()}
    if why := why_unwinnable(Options.read(flags)):
        output.note(why)
    return flags


CLI = GameCli(
    flags=[
        Option("--rules", "basic|full"),
        Option("--level", "1|2|3|gentle"),
        Option("--board", "FILE"),
        Option("--paws", "winner|both"),
        Option("--abilities/--no-abilities"),
        Option("--defeat", "last-tile|no-tile"),
        Option("--cover", "opposite|choose"),
        Option("--lead", "first|alternate"),
    ],
    read_flags=_read_flags,
    examples={"play": ["play duet --level gentle"]},
)
