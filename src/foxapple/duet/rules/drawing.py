"""Draws what a seat sees of the Duet's table as text, or as SVG for notebooks."""

from __future__ import annotations

from collections.abc import Iterator

from foxapple.core import svg
from foxapple.core.seats import SEATS, Seat
from foxapple.duet.rules.cards import HAND, rank
from foxapple.duet.rules.observation import Observation

CARD, LEFT = 48, 34
WIDTH = LEFT + HAND * CARD + 10
LEAF, FOREST, RED, FUR, GEM = "#5f9e46", "#24483a", "#d2412f", "#e2762d", "#3fb6c9"

_TASKS = {
    "play": "play",
    "foxes": "name who may swap",
    "swap": "swap or keep",
    "give": "give",
    "move": "move the marker",
    "forest": "choose the forest's end",
}
_SUITS = {
    "D": (("M-10 5-4 2-8-8 2-2Q5-8 8-3L11-2 8 0Q6 9-4 6L-8 9Z", "#7fb2de"),),
    "R": (
        ("M0 2V10M0 8Q3 3 8 4 6 9 0 8Z", LEAF),
        ("M-7-8-3-6 0-10 3-6 7-8Q8 3 0 3T-7-8Z", RED),
    ),
    "S": (("M0-10 3-3 10-3 4 2 6 9 0 5-6 9-4 2-10-3-3-3Z", svg.GOLD),),
}
_FOX = (
    ("M-9-10-3-5H3L9-10 10 1 0 10-10 1Z", FUR),
    ("M-10 1Q-3 0 0 10 3 0 10 1L0 10Z", "#fff"),
    ("M-5-1h1v1h-1ZM4-1h1v1h-1ZM-1 8h2v1h-2Z", svg.INK),
)
_FIR = (("M0-10 6-2H3L8 6H2V10H-2V6H-8L-3-2H-6Z", LEAF),)
_GEM = (("M-5-7H5L9-2 0 9-9-2Z", GEM),)


def as_text(view: Observation) -> str:
    """Draw the table: the marker is in brackets, ``#`` is forest, and ``??`` an unseen card."""
    board, path = view.options.board, view.path
    spaces = gems = ""
    for space in range(board.low, board.high + 1):
        spaces += f"[{space}]".rjust(5) if space == path.marker else f"{space} ".rjust(5)
        gems += f"{(path.gems_at(space) or '.') if path.is_open(space) else '#':>4} "
    lines = [_heading(view), f"Space{spaces}", f"Gems {gems}"]
    lines += [f"{seat}: {' '.join(card or '??' for card in _hand(view, seat))}" for seat in SEATS]
    if view.trick:
        lines.append(f"Trick, led by {view.leader}: {' '.join(view.trick)}")
    if view.gift:
        lines.append(f"Gift: {view.gift}")
    return "\n".join(line.rstrip() for line in [*lines, _status(view)])


def as_svg(view: Observation) -> str:
    """Draw the table, with paws as dots and a gold edge on the cards that may be chosen."""
    parts = [svg.text(12, 22, _heading(view), 14, "start"), *_draw_path(view)]
    for x, label, cards in (
        (LEFT, "Decree", (view.decree,)),
        (LEFT + 4 * CARD, f"Trick, led by {view.leader}", view.trick),
        (LEFT + 9 * CARD, "Gift", (view.gift,) if view.gift else ()),
    ):
        if cards:
            parts.append(svg.text(x, 136, label, 12, "start"))
            parts += [_draw_card(view, x + n * CARD, 143, card) for n, card in enumerate(cards)]
    for y, seat in zip((222, 296), SEATS, strict=True):
        parts.append(svg.text(17, y + 38, seat, 16))
        hand = enumerate(_hand(view, seat))
        parts += [_draw_card(view, LEFT + n * CARD, y, card) for n, card in hand]
    parts.append(svg.text(12, 384, _status(view), 12, "start"))
    return svg.picture(WIDTH, 396, as_text(view), parts)


def _draw_path(view: Observation) -> Iterator[str]:
    board, path = view.options.board, view.path
    step = (WIDTH - 2 * LEFT) / len(board.gems)
    yield svg.text(17, 78, "A", 16) + svg.text(WIDTH - 17, 78, "B", 16)
    for space in range(board.low, board.high + 1):
        left = LEFT + (space - board.low) * step
        middle, is_open = left + step / 2, path.is_open(space)
        yield svg.text(middle, 46, f"{space}{' +' * (space in board.growing)}", 11)
        yield svg.box(left + 1, 52, step - 2, 40, "#f1dfbd" if is_open else FOREST, svg.WOOD)
        if space == path.marker or not is_open:
            yield svg.shape(middle, 72, min(30, step - 6), *(_FOX if is_open else _FIR))
        if count := path.gems_at(space):
            yield svg.shape(middle - 6, 105, 14, *_GEM) + svg.text(middle + 7, 110, count)


def _draw_card(view: Observation, x: int, y: int, card: str | None) -> str:
    if card is None:
        return svg.box(x, y, CARD - 6, 64, FOREST) + svg.shape(x + 21, y + 32, 22, *_FIR)
    chosen = any(move.endswith(f" {card}") for move in view.legal)
    return (
        svg.box(x, y, CARD - 6, 64, "#fff", svg.GOLD if chosen else svg.INK, chosen)
        + svg.text(x + 21, y + 17, card, 14)
        + svg.shape(x + 21, y + 35, 23, *_SUITS[card[0]])
        + svg.text(x + 21, y + 60, "•" * view.options.board.paws[rank(card) - 1], 14)
    )


def _hand(view: Observation, seat: Seat) -> tuple[str | None, ...]:
    if view.hands:
        return view.hands[seat == "B"]
    return view.hand if seat == view.seat else (None,) * view.counts[seat == "B"]


def _heading(view: Observation) -> str:
    return f"Round {view.round}, decree {view.decree or '??'}, forest tiles: {view.path.tiles}"


def _status(view: Observation) -> str:
    if view.result:
        return view.result.message({}).text()
    if view.phase == "pause":
        return "Waiting for the deal"
    return f"{' and '.join(view.to_act)} to {_TASKS[view.phase]}"
