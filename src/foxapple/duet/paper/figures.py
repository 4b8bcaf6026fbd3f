"""Drawings of the Duet: the figures for its rules."""

from foxapple.core.seats import SEATS
from foxapple.duet.rules.board import Board, level_board
from foxapple.duet.rules.cards import FOXES, GAZELLE, GIFT, HEIR, MUSICIAN, PAWS, SUITS, rank
from foxapple.duet.rules.options import Options
from foxapple.duet.rules.path import Path
from foxapple.paper import art
from foxapple.paper.columns import Figure
from foxapple.paper.pen import Box, Pen
from foxapple.paper.rules import Rulebook

_LEVELS = ("gentle", 1, 2, 3)
_CARD_SHAPE = 0.7


def _row(pen: Pen, box: Box, name: str, count: int, side: float) -> None:
    """Draw `count` small pictures side by side, in the middle of `box`."""
    x, y = box.centre
    for index in range(count):
        pen.picture(name, Box.around(x + (index - (count - 1) / 2) * side, y, side))


def card_face(pen: Pen, box: Box, card: str) -> None:
    width = box.height * _CARD_SHAPE
    face = Box(box.centre[0] - width / 2, box.y, width, box.height)
    pen.box(face, art.PAPER, art.INK, 1.5)
    number, suit, paws = face.inset(1).rows(3, 0)
    pen.label(number, str(rank(card)), box.height * 0.65)
    pen.picture(f"suit-{card[0]}", suit.inset(-0.7))
    _row(pen, paws.below(1), "paw", PAWS[rank(card) - 1], width * 0.28)


def _cards(pen: Pen, box: Box) -> None:
    places = [place for row in box.rows(2, 1.5) for place in row.columns(5, 0)]
    for index, place in enumerate(places):
        card_face(pen, place, f"{SUITS[index % len(SUITS)]}{index + 1}")


def _paws(pen: Pen, box: Box) -> None:
    """Draw how many paws each rank has."""
    for index, place in enumerate(box.columns(len(PAWS), 0.8)):
        pen.box(place, art.PAPER, art.FADED, 1.5, 0.2)
        pen.label(place._replace(height=7), str(index + 1), 11)
        for paw in place.below(6).inset(0.6).rows(max(PAWS), 0)[: PAWS[index]]:
            pen.picture("paw", paw)


def _trick(pen: Pen, box: Box) -> None:
    cards = {"decree": "S4", "led": "R10", "trump": "S6"}
    for (role, card), place in zip(cards.items(), box.columns(3, 1), strict=True):
        card_face(pen, place._replace(height=place.height - 5), card)
        caption = pen.say(f"paper.figure.{role}")
        pen.label(place.below(place.height - 4), caption, 8, art.FADED, bold=False)


def _spaces(pen: Pen, box: Box, board: Board) -> dict[int, Box]:
    """Draw a board's path, with the start in the middle, and return where each space lies."""
    reach = max(-board.low, board.high)
    places = dict(enumerate(box.columns(2 * reach + 1, 0.6), -reach))
    for space, gems in enumerate(board.gems, board.low):
        place = places[space]
        if space:
            pen.box(place, art.PAPER, art.FADED, 1.5, 0.2)
        else:
            pen.box(place, art.GRASS, art.DEEP, 1.5, 0.6)
        upper, lower = place.inset(0.6).rows(2, 0)
        _row(pen, upper, "gem", min(gems, 2), place.width * 0.42)
        _row(pen, lower, "gem", max(gems - 2, 0), place.width * 0.42)
        if space in board.growing:
            pen.label(lower, "+", 10, art.RUST)
    return places


def path_in_play(pen: Pen, box: Box, path: Path) -> None:
    """Draw the open spaces between A and B, with their numbers, the gems and the marker."""
    spaces = range(path.low, path.high + 1)
    first, *places, last = box.columns(len(spaces) + 2, 0.8)
    for seat, end in zip(SEATS, (first, last), strict=True):
        pen.label(end, seat, 14)
    for space, place in zip(spaces, places, strict=True):
        pen.box(place, art.PAPER if space else art.GRASS, art.FADED, 2, 0.25 if space else 0.6)
        gems, ground = place.inset(0.8).rows(2, 0)
        count = path.gems_at(space)
        _row(pen, gems, "gem", count, min(gems.height, gems.width / max(count, 1)))
        if space == path.marker:
            pen.picture("fox", ground.inset(-0.8))
        else:
            pen.label(ground, str(space), 9, art.FADED)


def _path(pen: Pen, box: Box) -> None:
    places = _spaces(pen, box.below(10)._replace(height=9), level_board(1))
    start, (stop, _) = places[0].centre[0], places[2].centre
    pen.picture("fox", Box.around(start, box.y + 4.8, 9.5))
    top, tip = box.y + 5, box.y + 9.2
    pen.line((start + 5.5, top), (stop, top), (stop, tip), colour=art.RUST, weight=0.5)
    pen.line((stop - 1, tip - 1.2), (stop, tip), (stop + 1, tip - 1.2), colour=art.RUST, weight=0.5)
    _row(pen, Box(start + 5.5, box.y, stop - start - 5.5, 5), "paw", 2, 3.4)
    pen.label(box.below(box.height - 4), pen.say("paper.figure.path"), 8, art.FADED, bold=False)


def _boards(pen: Pen, box: Box) -> None:
    for level, place in zip(_LEVELS, box.rows(len(_LEVELS), 2), strict=True):
        board = level_board(level)
        pen.label(place._replace(height=4), pen.say(f"level.{level}"), 8, left=True)
        tiles = Box(place.right - 4 * board.tiles, place.y, 4 * board.tiles, 4)
        _row(pen, tiles, "forest", board.tiles, 4)
        _spaces(pen, place.below(5), board)


FIGURES = {
    "cards.2": Figure(42, _cards),
    "trick.2": Figure(26, _trick),
    "path.2": Figure(24, _path),
    "boards.1": Figure(60, _boards),
    "short.4": Figure(18, _paws),
}

_ABILITIES = {"musician": MUSICIAN, "foxes": FOXES, "gazelle": GAZELLE, "gift": GIFT, "heir": HEIR}
PICTURES = {
    "short.1": "gem",
    "short.2": "card-back",
    "short.3": "suit-S",
    "short.4": "fox",
    "short.5": "forest",
    "short.6": "firs",
    "story": "fairy",
    "goal": "gem",
    "cards": "card-back",
    "trick": "suit-S",
    "path": "fox",
    "rounds": "forest",
    "abilities": "suit-R",
    "talk": "suit-D",
    "score": "star",
    "boards": "paw",
    "questions": "bot",
} | {topic: f"ability-{card}" for topic, card in _ABILITIES.items()}


def rulebook(rules: str) -> Rulebook:
    """Return the rules of one rule set."""
    return Rulebook(
        "duet",
        "boards",
        FIGURES,
        PICTURES,
        cast=("fox", "fairy"),
        aid=("short", "abilities", "score", "questions"),
        settings=Options.read({"rules": rules}).switches,
        rule_set=f"ruleset.{rules}",
        omitted=("sets", "goal.ruling.1", "short.7"),
    )
