"""The games on paper, as vector PDFs in the page's art."""

import threading
from collections.abc import Callable
from functools import partial
from importlib import import_module

from foxapple.core.errors import OptionError, quote
from foxapple.core.parsing import read_choice, read_keys
from foxapple.games import GAMES, game_part
from foxapple.locales import LANGUAGES
from foxapple.paper.links import read_public_url
from foxapple.paper.pen import PAPERS, Pen
from foxapple.paper.sheets import GamePaper, read_count
from foxapple.paper.worksheet import RATINGS

__all__ = ["SHEETS", "render"]

SHEETS: tuple[str, ...]
"""The names of every game's sheets. It is worked out when asked for, as games import this."""

_SHARED_OPTIONS: dict[str, Callable[[object], object]] = {
    "public_url": read_public_url,
    "grade": partial(read_count, "grade", len(RATINGS)),
    "idea": str,  # each worksheet checks it against its game's
}
# ReportLab writes to its shared fonts and to our cached pictures as it draws.
_DRAWING = threading.Lock()


def render(
    sheet: str,
    *,
    lang: str = "en",
    paper: str = "a4",
    low_ink: bool = False,
    seed: int | None = None,
    **options: object,
) -> bytes:
    """Return one of `SHEETS` as a PDF; raises `OptionError`.

    `seed` settles whatever a sheet chooses by chance. `options` are those of docs/paper.md; a
    sheet ignores the ones that it has no use for.

    >>> from foxapple.paper import SHEETS
    >>> render(SHEETS[1], lang="uk", paper="letter")[:5]
    b'%PDF-'
    """
    owners = _owners()
    sheet = read_choice("sheet", sheet, owners)
    lang = read_choice("lang", lang, LANGUAGES)
    paper = read_choice("paper", paper, tuple(PAPERS))
    low_ink = read_choice("low_ink", low_ink, (True, False))
    owner = owners[sheet]
    readers = {n: read for one in (*owners.values(), owner) for n, read in one.options.items()}
    readers |= _SHARED_OPTIONS
    checked = {name: readers[name](value) for name, value in read_keys(options, readers).items()}
    if seed is not None and not isinstance(seed, int):
        raise OptionError("paper.error.seed", value=quote(seed))
    draw = owner.sheets[sheet](checked, seed)
    with _DRAWING:
        pen = Pen(lang, paper, low_ink, owner.vivid)
        draw(pen)
        return pen.finish(pen.say(f"paper.title.{sheet}"), two_sided=not is_handout(sheet))


def is_handout(sheet: str) -> bool:
    """Whether one of `SHEETS` is for a class: one-sided, and with square codes if it can be."""
    return sheet in _owners()[sheet].handouts


def __getattr__(name: str) -> tuple[str, ...]:
    if name != "SHEETS":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return tuple(_owners())


def _owners() -> dict[str, GamePaper]:
    """Return the declaration that each sheet belongs to, in the order of the sheets' names."""
    parts = filter(None, (game_part(game, "paper") for game in GAMES.values()))
    papers = [import_module(".sheets", part.__name__).PAPER for part in parts]
    owners = {sheet: paper for paper in papers for sheet in paper.sheets}
    return dict(sorted(owners.items()))
