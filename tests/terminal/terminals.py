"""Runs a command in a pseudo-terminal, as a person would."""

import os
import select
import time
from contextlib import contextmanager

import pytest

from tests.cli.running import COMMAND, ENGLISH, ROOT, start

CLEAR = "\x1b[2J"


@contextmanager
def terminal(*args, program=COMMAND, **env):
    """Yields the process, and a function that types a line and reads up to the next prompt."""
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")
    ours, theirs = pty.openpty()
    inherited = {k: v for k, v in os.environ.items() if "COLOR" not in k}
    inherited["PYTHONPATH"] = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")])
    env = inherited | ENGLISH | {"TERM": "xterm-256color", "LINES": "24"} | env

    def talk(line=None, until="> "):
        if line is not None:
            os.write(ours, f"{line}\n".encode())
        seen, deadline = b"", time.monotonic() + 60
        while until.encode() not in seen:
            assert select.select([ours], [], [], max(0, deadline - time.monotonic()))[0], seen
            seen += os.read(ours, 65536)
        return seen.decode()

    try:
        with start(
            *args, program=program, stdin=theirs, stdout=theirs, stderr=theirs, env=env
        ) as process:
            yield process, talk
    finally:
        os.close(ours)
        os.close(theirs)
