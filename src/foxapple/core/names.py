"""One rule for people's names and messages, wherever they enter: one line of inert text."""

import unicodedata

from foxapple.core.errors import OptionError
from foxapple.core.parsing import strip_direction_controls

MAX_NAME = 40
MAX_TEXT = 200


def one_line(text: str) -> str:
    """Return text without line breaks, control codes, or marks that reverse what follows them."""
    line = strip_direction_controls(" ".join(text.split()))
    return "".join(char for char in line if unicodedata.category(char) not in ("Cc", "Cs")).strip()


def read_name(text: str | None) -> str:
    """Return a name that someone has typed; raises `OptionError` if it is too long."""
    if len(name := one_line(text or "")) > MAX_NAME:
        raise OptionError("error.table.name", most=MAX_NAME)
    return name


def clean_name(text: str) -> str:
    """Return a name from a file, cut short where `read_name` would refuse it."""
    return one_line(text)[:MAX_NAME].strip()
