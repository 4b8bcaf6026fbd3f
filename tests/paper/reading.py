"""Reads a finished PDF back, as a printer would see it. Lengths are millimetres."""

import io
from functools import cache
from typing import NamedTuple

from pypdf import PdfReader, Transformation
from reportlab.lib.units import mm

from foxapple.paper import render


class Picture(NamedTuple):
    name: str
    x: float
    y: float


class Page(NamedTuple):
    width: float
    height: float
    text: str
    pictures: list[Picture]
    lines: list[tuple[float, float, float, float]]
    fills: set[tuple[float, ...]]
    links: list[str]


def squeezed(text):
    return "".join(text.split())


def _read_page(page):
    matrix, stack, pictures, lines, fills, path = Transformation(), [], [], [], set(), []
    colour = (0, 0, 0)
    for operands, operator in page.get_contents().operations:
        if operator == b"q":
            stack.append(matrix)
        elif operator == b"Q":
            matrix = stack.pop()
        elif operator == b"cm":
            matrix = Transformation(tuple(map(float, operands))).transform(matrix)
        elif operator == b"Do":
            form = page["/Resources"]["/XObject"][operands[0]]
            assert form["/Subtype"] == "/Form", "every picture is vector art"
            x, y = matrix.apply_on((form["/BBox"][2] / 2, form["/BBox"][3] / 2))
            pictures.append(Picture(operands[0].split(".")[-1], x / mm, y / mm))
        elif operator == b"rg":
            colour = tuple(map(float, operands))
        elif operator in (b"m", b"l", b"c"):
            path += [float(value) / mm for value in operands]
        elif operator in (b"S", b"n", b"f", b"f*", b"B", b"B*"):
            if operator == b"S" and len(path) == 4 and not stack:
                lines.append(tuple(path))
            elif operator not in (b"S", b"n"):
                fills.add(colour)
            path = []
    size = (float(page.mediabox.width) / mm, float(page.mediabox.height) / mm)
    links = [note.get_object()["/A"]["/URI"] for note in page.get("/Annots", ())]
    return Page(*size, page.extract_text(), pictures, lines, fills, links)


def read(pdf):
    return [_read_page(page) for page in PdfReader(io.BytesIO(pdf)).pages]


@cache
def pages(sheet, **options):
    return read(render(sheet, **options))
