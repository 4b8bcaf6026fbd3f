"""The ``foxapple`` command. Commands are thin, and import what they need only when they run."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from foxapple.cli import output
from foxapple.core.errors import FoxappleError
from foxapple.locales import Message

__all__ = ["main"]

BAD_INPUT = 2
INTERRUPTED = 130


def main(args: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status. A refusal is one line on standard error."""
    try:
        try:
            rest = output.set_up(sys.argv[1:] if args is None else args)
            from foxapple.cli.app import run  # late: the workers of --jobs load this module too

            run(rest)
        finally:
            sys.stdout.flush()
    except FoxappleError as error:
        output.note(error.message)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader has all that it wants, as with `| head`
        _drop_output()
    except OSError as error:
        _drop_output()
        place = str(error.filename or "foxapple")
        output.note(Message.of("error.at", place=place, cause=output.cause_of(error)))
        return BAD_INPUT
    return 0


def _drop_output() -> None:
    """Keep Python from failing on the same output again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
