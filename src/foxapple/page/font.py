"""The page's font for headings, so that they look the same on every system."""

from __future__ import annotations

import io

PATH = "fonts/headings.woff"
FONT = "figbo"
"""FiraGO Bold, by its name in pymupdf-fonts."""

_NOTICES = [0, 13, 14]
_NAMES = [1, 4, 6]
"""Its licence asks a changed font to keep the notices and take another name."""
_LETTERS = (
    *range(0x20, 0x7F),
    *range(0x410, 0x450),
    *map(ord, "\N{NO-BREAK SPACE}ЁёЄєІіЇїҐґ«»·’“”–—…"),
)


def headings_font() -> bytes:
    """Return the font as WOFF, cut down to the letters of our languages."""
    import pymupdf_fonts
    from fontTools import subset
    from fontTools.ttLib import TTFont

    options = subset.Options(layout_features=[], hinting=False, name_IDs=_NOTICES)
    options.drop_tables += ["GPOS", "GSUB", "GDEF"]
    font = TTFont(io.BytesIO(pymupdf_fonts.myfont(FONT)), lazy=True, recalcTimestamp=False)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=_LETTERS)
    cutter.subset(font)
    for id in _NAMES:
        font["name"].setName("FoxappleHeadings", id, 3, 1, 0x409)
    font.flavor, file = "woff", io.BytesIO()
    font.save(file)
    return file.getvalue()
