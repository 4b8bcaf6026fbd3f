"""The page's pictures and colours, made ready for a PDF."""

import io
import re
from functools import cache
from pathlib import Path

from reportlab.graphics.shapes import Drawing
from svglib.svglib import svg2rlg

INK = "#3b2f2a"
FADED = "#75655a"
BLACK = "#000000"
WHITE = "#ffffff"
PAPER = "#fbf4e4"
SAND = "#e3d3ae"
DEEP = "#24483a"
LEAF = "#5f9e46"
GRASS = "#dcebbd"
RUST = "#b4501a"
GOLD = "#f2b93b"
TAN = "#e8cba0"

_STATIC = Path(__file__).parents[1] / "page"
_LOW_INK_TINT = 0.25
_LOW_INK_VIVID_TINT = 0.5


def art_file(name: str) -> Path:
    """Find a file by name in the page's shared art, or else in any game's art folder."""
    for folder in (_STATIC / "art", *sorted(_STATIC.glob("games/*/art"))):
        if (folder / name).is_file():
            return folder / name
    raise FileNotFoundError(f"no art folder holds {name}")


def _tinted(svg: str, strength: float) -> str:
    """Wash every colour toward white, and keep the outlines."""

    def wash(found: re.Match[str]) -> str:
        if found[0] == INK:
            return INK
        channels = bytes.fromhex(found[0][1:])
        return "#" + bytes(round(255 - (255 - value) * strength) for value in channels).hex()

    return re.sub(r"#[0-9a-f]{6}\b", wash, svg)


@cache
def drawing(name: str, low_ink: bool, vivid: bool = False) -> Drawing:
    """Return the picture `name` as vector shapes. With `low_ink`, a `vivid` one fades less."""
    svg = art_file(f"{name}.svg").read_text(encoding="utf-8")
    if low_ink:
        svg = _tinted(svg, _LOW_INK_VIVID_TINT if vivid else _LOW_INK_TINT)
    shapes = svg2rlg(io.BytesIO(svg.encode()))
    if shapes is None:
        raise RuntimeError(f"the picture {name}.svg is damaged")
    return shapes
