"""Where a command's words go, and in which language."""

from __future__ import annotations

import codecs
import errno
import io
import json
import locale
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from foxapple.core.errors import OptionError
from foxapple.core.parsing import read_choice
from foxapple.locales import LANGUAGES, Message, pick_language

WISHED = ContextVar("WISHED", default="en")
"""The user's language."""
SPOKEN = ContextVar("SPOKEN", default="en")
"""The same, unless this terminal cannot show its letters."""

_FANCY = "“”«»„‘’–—−─×іІ│╭╮╰╯█░·◆•◄►▲\xa0"
_STAND_INS = dict(zip(_FANCY, '"""""\'\'----xiI|++++#..*o<>^ ', strict=True)) | {"…": "..."}
_CAUSES = {
    errno.ENOENT: "missing",
    errno.ENOTDIR: "missing",
    errno.EISDIR: "folder",
    errno.EACCES: "denied",
    errno.EPERM: "denied",
    errno.EROFS: "denied",
    errno.ENOSPC: "full",
}


def set_up(args: Sequence[str]) -> list[str]:
    """Ready the streams and choose the language. Returns the arguments without ``--lang``.

    That option is taken out before parsing, so that help and usage errors can follow it.
    """
    codecs.register_error("foxapple", _stand_in)
    for name in ("stdin", "stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="foxapple")
    _speak(_system_language())
    rest, words = [], iter(args)
    for word in words:
        flag, equals, value = word.partition("=")
        if word == "--":
            rest += [word, *words]
        elif flag.lower() != "--lang":
            rest.append(word)
        elif wish := (value if equals else next(words, "")):
            _speak(read_choice("--lang", wish.replace("_", "-").split("-")[0], LANGUAGES))
        else:
            raise OptionError("cli.usage.value", flag="--lang")
    return rest


def words(message: Message | str) -> str:
    return message if isinstance(message, str) else message.text(SPOKEN.get())


def show(message: Message | str = "") -> None:
    print(words(message), flush=True)


def show_json(data: object) -> None:
    """Print one line of ASCII, which is the same bytes in every language and encoding."""
    print(json.dumps(data), flush=True)


def note(message: Message | str) -> None:
    print(words(message), file=sys.stderr, flush=True)


@contextmanager
def diverted() -> Iterator[None]:
    """Send standard output to standard error, for this process and those that it starts."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)


def cause_of(error: OSError) -> Message | str:
    known = _CAUSES.get(error.errno or 0)
    return Message.of(f"cli.file.{known}") if known else error.strerror or str(error)


def watched() -> bool:
    """Return whether standard error is a terminal that can show progress."""
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def progress(label: str, total: int | None, wanted: bool = True) -> Iterator[Callable[[], None]]:
    """Show a bar on standard error, if that is a terminal. Yields what to call after a step."""
    if not (wanted and watched()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    counts = () if total == 1 else (MofNCompleteColumn(), TimeRemainingColumn())
    console = Console(stderr=True, soft_wrap=True)
    columns: list[Any] = ["{task.description}", BarColumn(), *counts]
    above = sys.stdout.isatty()  # answers on the same screen scroll past above the bar
    with Progress(*columns, console=console, transient=True, redirect_stdout=above) as bar:
        task = bar.add_task(words(Message.of(label)), total=None if total == 1 else total)
        yield lambda: bar.advance(task)


def _speak(lang: str) -> None:
    WISHED.set(lang)
    shown = "я".encode(sys.stdout.encoding or "utf-8", "ignore")
    SPOKEN.set(lang if shown else "en")


def _system_language() -> str:
    """Choose as gettext does. Windows sets none of the variables, and has a locale instead."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if name in ("C", "POSIX"):
        return "en"
    if name is None and os.name == "nt":
        name = locale.getlocale()[0]
    return pick_language(*os.environ.get("LANGUAGE", "").split(":"), name)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(char, "?") for char in missing), error.end
