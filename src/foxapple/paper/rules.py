"""The catalogue's rules as illustrated text: each game's rules sheet and its player aid."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from foxapple.core.parsing import Json
from foxapple.core.rulebook import SHORT, read_topics
from foxapple.paper import art, columns
from foxapple.paper.columns import Block, Figure, Text
from foxapple.paper.pen import Box, Pen

MARGIN = 14
_BANNER = 36
_LOW_BANNER = 20
_COLUMN_GAP = 8
_LISTS = ("abilities", "questions")
"""The parts whose topics are short enough to be one paragraph each, led by its title."""


class Rulebook(NamedTuple):
    """How a game's rules are illustrated. Topics and paragraphs go by their names."""

    game: str
    overleaf: str
    """The topic that starts the back of the sheet."""
    figures: dict[str, Figure]
    """Each follows the paragraph that it names."""
    pictures: dict[str, str]
    """Each stands beside the topic, part or paragraph that it names."""
    cast: tuple[str, str]
    """The two characters who stand in for the cover picture when ink is short."""
    aid: Sequence[str]
    """The topics and parts of the player aid."""
    settings: Json | None = None
    rule_set: str = ""
    """The catalogue's key for the name of the rule set, if the game has several."""
    omitted: Collection[str] = ()


def blocks(pen: Pen, book: Rulebook, chosen: Collection[str]) -> list[Block]:
    """Return the chosen topics and parts. A star marks each of our rulings."""
    found: list[Block] = []
    part = ""
    for topic in read_topics(book.game, pen.lang, book.settings):
        if topic.name not in chosen and topic.part not in chosen:
            continue
        picture = book.pictures.get(topic.name)
        texts = {
            one.name: one.text + "*" * one.is_ruling
            for one in topic.paragraphs
            if one.name not in book.omitted
        }
        if topic.part in _LISTS:
            if topic.part != part and topic.part in chosen:
                title = pen.say(f"rules.{book.game}.{topic.part}.part")
                found.append(Text(title, book.pictures.get(topic.part), heading=True))
            lead_in = topic.title if topic.title.endswith("?") else f"{topic.title}."
            found.append(Text(" ".join(texts.values()), picture, lead_in))
        else:
            found.append(Text(topic.title, picture, heading=True))
        part = topic.part
        for name, text in texts.items():
            if part not in _LISTS:
                found.append(Text(text, book.pictures.get(name)))
            if name in book.figures:
                found.append(book.figures[name])
    return found


def cover(pen: Pen, box: Box, book: Rulebook) -> None:
    if pen.low_ink:
        for name, half in zip(book.cast, box.columns(2, 0), strict=True):
            pen.picture(name, half)
    else:
        pen.scene(f"scene-{book.game}", box)


def banner(pen: Pen, book: Rulebook, subtitle: str, height: float = _LOW_BANNER) -> Box:
    """Head a page with the game's name and picture, and return the room below."""
    page = pen.page.inset(MARGIN)
    head = page._replace(height=height)
    pen.box(head, art.PAPER, art.SAND, 3)
    picture = Box(head.x + 2, head.y + 2, (height - 4) / 0.6, height - 4)
    cover(pen, picture, book)
    left, middle = picture.right + 6, head.centre[1]
    words = Box(left, middle - height * 0.32, head.right - left - 6, height * 0.36)
    pen.label(words, pen.say(f"game.{book.game}"), 9 + height * 0.55, art.DEEP, left=True)
    pen.label(words._replace(y=words.bottom), subtitle, 12, art.RUST, bold=False, left=True)
    return page.below(height + 4)


def _subtitle(pen: Pen, book: Rulebook, key: str) -> str:
    return " · ".join(map(pen.say, filter(None, (key, book.rule_set))))


def _fill_page(pen: Pen, content: Sequence[Block], room: Box) -> None:
    left, right = columns.fit(content, room.columns(2, _COLUMN_GAP), largest=11, balanced=True)
    columns.draw(pen, left + right)
    pen.end_page(pen.say("paper.ruling"))


def draw_rules(pen: Pen, book: Rulebook) -> None:
    """Draw both sides of a rules sheet."""
    topics = read_topics(book.game, pen.lang, book.settings)
    names = [one.part if one.part in _LISTS else one.name for one in topics]
    names = [name for name in names if name not in (SHORT, *book.omitted)]
    turn_over = names.index(book.overleaf)
    room = banner(pen, book, _subtitle(pen, book, "paper.rules"), _BANNER)
    _fill_page(pen, blocks(pen, book, names[:turn_over]), room)
    _fill_page(pen, blocks(pen, book, names[turn_over:]), pen.page.inset(MARGIN))


def draw_aid(pen: Pen, book: Rulebook) -> None:
    """Draw the one page that players keep beside them."""
    room = banner(pen, book, _subtitle(pen, book, "paper.aid"))
    _fill_page(pen, [block for name in book.aid for block in blocks(pen, book, [name])], room)
