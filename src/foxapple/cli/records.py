"""``replay``: the command that reads records."""

from typing import Annotated

from foxapple.cli import files, output
from foxapple.cli.flags import AsJson, argument, option

Files = Annotated[list[str], argument("FILE...", "records")]


def replay(
    names: Files, steps: Annotated[bool, option("--steps")] = False, as_json: AsJson = False
) -> None:
    for name in files.expand(names):
        record = files.load_record(name)
        for state in record.states if steps else record.states[-1:]:
            if as_json:
                output.show_json(state.to_json())
            else:
                output.show(str(state))
