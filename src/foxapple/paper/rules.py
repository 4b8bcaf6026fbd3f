"""The catalogue's rules as illustrated text, and each game's rules sheet."""

from collections.abc import Collection
from typing import NamedTuple

from foxapple.locales import catalogue
from foxapple.paper import art, columns
from foxapple.paper.columns import Block, Figure, Text
from foxapple.paper.pen import Box, Pen

MARGIN = 14
_BANNER = 36
_COLUMN_GAP = 8


class Rulebook(NamedTuple):
    """How a game's rules are illustrated. The keys are the catalogue's, after its name."""

    game: str
    overleaf: str
    """The section that starts the back of the sheet."""
    figures: dict[str, Figure]
    pictures: dict[str, str]
    cast: tuple[str, str]
    """The two characters who stand in for the cover picture when ink is short."""
    lists: Collection[str] = ()
    """The paragraphs whose first sentence names them."""
    edition: str = ""
    """One of several rule sets, for which ``paper.EDITION.NAME`` may reword a paragraph."""
    omitted: Collection[str] = ()
    """The sections and paragraphs that belong to another rule set, or to the page."""


def _paragraphs(pen: Pen, book: Rulebook) -> dict[str, str]:
    """Return the words of the book's paragraphs and titles, by name, in the catalogue's order."""
    prefix, known = f"rules.{book.game}.", catalogue(pen.lang)
    found = {}
    for key in known:
        name = key.removeprefix(prefix)
        if name != key and name not in book.omitted and name.split(".")[0] not in book.omitted:
            own = f"paper.{book.edition}.{name}"
            found[name] = pen.say(own if own in known else key)
    return found


def blocks(
    pen: Pen, book: Rulebook, sections: Collection[str] | None = None, rulings: bool = True
) -> list[Block]:
    """Return a game's rules: all of them, or only `sections`."""
    found: list[Block] = []
    for name, words in _paragraphs(pen, book).items():
        if sections and name.split(".")[0] not in sections:
            continue
        lead_in = None
        if ".ruling." in name:
            if not rulings:
                continue
            lead_in = pen.say("rules.ruling") + "."
        elif name in book.lists:
            term, words = words.split(". ", 1)
            lead_in = term + "."
        found.append(Text(words, book.pictures.get(name), lead_in, name.endswith(".title")))
        if name in book.figures:
            found.append(book.figures[name])
    return found


def _rulings(pen: Pen, book: Rulebook) -> list[Block]:
    """Return a closing section of all rulings, each led by the title of what it is about."""
    paragraphs = _paragraphs(pen, book)
    found: list[Block] = [Text(pen.say("paper.rulings"), "bot", None, True)]
    for name, words in paragraphs.items():
        section, _, ruling = name.partition(".ruling.")
        if ruling:
            found.append(Text(words, None, f"{paragraphs[f'{section}.title']}.", False))
    return found


def cover(pen: Pen, box: Box, book: Rulebook) -> None:
    if pen.low_ink:
        for name, half in zip(book.cast, box.columns(2, 0), strict=True):
            pen.picture(name, half)
    else:
        pen.scene(f"scene-{book.game}", box)


def banner(pen: Pen, book: Rulebook, subtitle: str) -> Box:
    """Head a page with the game's name and picture, and return the room below."""
    page = pen.page.inset(MARGIN)
    head = page._replace(height=_BANNER)
    pen.box(head, art.PAPER, art.SAND, 3)
    picture = Box(head.x + 2, head.y + 2, (_BANNER - 4) / 0.6, _BANNER - 4)
    cover(pen, picture, book)
    words = Box(picture.right + 7, head.y + 8, head.right - picture.right - 13, 12)
    pen.label(words, pen.say(f"game.{book.game}"), 30, art.DEEP, left=True)
    pen.label(words._replace(y=words.bottom - 1), subtitle, 12, art.RUST, bold=False, left=True)
    return page.below(_BANNER + 4)


def draw_rules(pen: Pen, book: Rulebook) -> None:
    """Draw both sides of a rules sheet."""
    everything = blocks(pen, book, rulings=False) + _rulings(pen, book)
    turn_over = everything.index(blocks(pen, book, [book.overleaf])[0])
    room = banner(pen, book, pen.say(f"paper.rules.{book.edition or book.game}"))
    sides = ((everything[:turn_over], room), (everything[turn_over:], pen.page.inset(MARGIN)))
    for side, page in sides:
        left, right = columns.fit(side, page.columns(2, _COLUMN_GAP), largest=11)
        columns.draw(pen, left + right)
        pen.end_page(pen.say(f"game.{book.game}"))
