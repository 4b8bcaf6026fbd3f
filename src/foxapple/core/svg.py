"""A few SVG shapes, for the pictures that states and views draw of themselves in a notebook."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

PAPER, INK, WOOD, GOLD = "#fbf4e4", "#3b2f2a", "#b07c4a", "#f2b93b"


def picture(width: int, height: int, title: str, parts: Iterable[str]) -> str:
    """Return a whole document with a background, so that it reads in a dark notebook too."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img"'
        f' viewBox="0 0 {width} {height}" font-family="sans-serif" stroke-linejoin="round">'
        f"<title>{escape(title)}</title>{box(0, 0, width, height, PAPER, 'none')}"
        f"{''.join(parts)}</svg>"
    )


def box(
    x: float, y: float, width: float, height: float, fill: str, edge: str = INK, bold: bool = False
) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="7" fill="{fill}"'
        f' stroke="{edge}" stroke-width="{3.5 if bold else 1}"/>'
    )


def shape(x: float, y: float, size: float, *layers: tuple[str, str]) -> str:
    """Return outlined paths with their fills, drawn in a square of side 20 around the origin."""
    paths = "".join(f'<path d="{path}" fill="{fill}"/>' for path, fill in layers)
    place = f"translate({x:g} {y:g}) scale({size / 20:g})"
    return f'<g transform="{place}" stroke="{INK}" stroke-width="0.9">{paths}</g>'


def text(
    x: float, y: float, words: object, size: int = 13, anchor: str = "middle", fill: str = INK
) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" text-anchor="{anchor}" fill="{fill}">'
        f"{escape(str(words))}</text>"
    )
