"""The games on paper, as vector PDFs in the page's art."""

import threading
from collections.abc import Sequence

from foxapple.apples.paper import game_set, puzzles
from foxapple.apples.rules.dealing import read_faces
from foxapple.apples.rules.orchard import BROWN_FACES
from foxapple.core.errors import OptionError, quote
from foxapple.core.parsing import read_choice
from foxapple.locales import LANGUAGES
from foxapple.paper import rules
from foxapple.paper.pen import PAPERS, Pen

__all__ = ["SHEETS", "render"]

SHEETS = ("apples", "apples-rules", "duet-rules", "puzzles")

# ReportLab writes to its shared fonts and to our cached pictures as it draws.
_DRAWING = threading.Lock()


def render(
    sheet: str,
    *,
    lang: str = "en",
    paper: str = "a4",
    low_ink: bool = False,
    faces: Sequence[str] | str | None = None,
    seed: int | None = None,
) -> bytes:
    """Return one of `SHEETS` as a PDF; raises `OptionError`.

    `faces` are the set's eight brown tokens, such as ``"g2"``. `seed` chooses the puzzles.

    >>> render("duet-rules", lang="uk", paper="letter")[:5]
    b'%PDF-'
    """
    sheet = read_choice("sheet", sheet, SHEETS)
    lang = read_choice("lang", lang, LANGUAGES)
    paper = read_choice("paper", paper, tuple(PAPERS))
    low_ink = read_choice("low_ink", low_ink, (True, False))
    brown = BROWN_FACES if faces is None else read_faces(faces)
    if seed is not None and not isinstance(seed, int):
        raise OptionError("paper.error.seed", value=quote(seed))
    chosen = puzzles.choose(seed) if sheet == "puzzles" else []
    with _DRAWING:
        pen = Pen(lang, paper, low_ink)
        if sheet == "apples":
            game_set.draw_set(pen, brown)
        elif sheet == "puzzles":
            puzzles.draw_puzzles(pen, chosen)
        else:
            rules.draw_rules(pen, rules.APPLES if sheet == "apples-rules" else rules.DUET)
        return pen.finish(pen.say(f"paper.title.{sheet}"))
