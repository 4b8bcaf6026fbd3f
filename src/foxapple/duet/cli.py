"""The Duet's flags on the command line."""

from foxapple.cli import files
from foxapple.cli.command import GameCli, Option
from foxapple.core.errors import OptionError
from foxapple.core.parsing import Json
from foxapple.duet.rules.board import read_board


def _read_flags(flags: Json) -> Json:
    """``--board`` names a file, where the option holds the board itself."""
    if "board" not in flags:
        return flags
    if "level" in flags:
        raise OptionError("cli.usage.either", one="--board", other="--level")
    with files.naming(flags["board"]):
        return flags | {"board": read_board(files.read_bytes(flags["board"])).to_json()}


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
