"""Running the command: in this process for speed, or in its own where the process matters."""

import io
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from foxapple.cli import main

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
COMMAND = [sys.executable, "-m", "foxapple"]
ENGLISH = {"LC_ALL": "C.UTF-8", "LANGUAGE": "", "PYTHONUTF8": "1", "COLUMNS": "80"}


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    def refusal(self):
        """The one plain line of a command that was refused."""
        assert self.status == 2, self
        assert len(self.err.splitlines()) == 1, self.err
        return self.err.strip()


def run(*args, stdin="", encoding="utf-8", **env):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    streams = {
        "stdin": io.TextIOWrapper(io.BytesIO(data)),
        "stdout": io.TextIOWrapper(io.BytesIO(), encoding, newline="\n"),
        "stderr": io.TextIOWrapper(io.BytesIO(), encoding, newline="\n"),
    }
    with mock.patch.multiple(sys, **streams), mock.patch.dict(os.environ, ENGLISH | env):
        status = main([str(arg) for arg in args])
    out, err = (streams[name].detach().getvalue() for name in ("stdout", "stderr"))
    return Ran(status, out.decode(encoding, "replace"), err.decode(encoding))


@contextmanager
def start(*args, program=COMMAND, **settings):
    """The command in its own process, which does not outlive the block."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*program, *map(str, args)]
    with subprocess.Popen(command, **(pipes | {"env": os.environ | ENGLISH} | settings)) as process:
        try:
            yield process
        finally:
            process.kill()


def run_apart(*args, **settings):
    with start(*args, **settings) as process:
        out, err = process.communicate(timeout=120)
    return Ran(process.returncode, (out or b"").decode(), err.decode())


def fixture(name):
    return FIXTURES / f"record-v1-{name}.json"


def cases(name):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]
