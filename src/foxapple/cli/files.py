"""Files named on the command line. ``-`` is standard input, and a refusal names its file."""

from __future__ import annotations

import glob
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO

from foxapple.cli.output import cause_of
from foxapple.core.errors import FoxappleError, RecordError
from foxapple.core.parsing import MAX_BYTES
from foxapple.core.record import Record
from foxapple.games import read_record
from foxapple.locales import Message


def expand(names: Sequence[str]) -> list[str]:
    """Expand wildcards on Windows, whose shells leave them to the program."""
    if os.name != "nt":
        return list(names)
    return [found for name in names for found in sorted(glob.glob(name)) or [name]]


def place(name: str) -> Message | str:
    """Return a file's name as messages give it."""
    if name == "-":
        return Message.of("cli.file.stdin")
    return "".join(char if char.isprintable() else "\ufffd" for char in name) or '""'


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name in front of whatever goes wrong with it."""
    try:
        yield
    except FoxappleError as error:
        error.at(place(name))
        raise
    except OSError as error:
        if os.path.isdir(name) and isinstance(error, PermissionError) and os.name == "nt":
            raise RecordError("cli.file.folder").at(place(name)) from None
        raise RecordError("error.at", place=place(name), cause=cause_of(error)) from None


def open_bytes(name: str) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdin.buffer) if name == "-" else open(os.path.expanduser(name), "rb")


def read_bytes(name: str) -> bytes:
    """Return a whole small file, or just enough of a huge one to refuse it."""
    with open_bytes(name) as stream:
        return stream.read(MAX_BYTES + 1)


def load_record(name: str) -> Record:
    with naming(name):
        return read_record(read_bytes(name))


def write_bytes(name: str, data: bytes) -> None:
    """Write a file whole or not at all, so that a failure leaves an older one as it was."""
    if name == "-":
        sys.stdout.buffer.write(data)
        return
    with naming(name):
        path = Path(os.path.expanduser(name))
        if path.exists() and not path.is_file():  # a device or a pipe; a folder is refused
            path.write_bytes(data)
            return
        path = path.resolve()
        draft = path.with_name(f".foxapple-{os.getpid()}.tmp")
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
