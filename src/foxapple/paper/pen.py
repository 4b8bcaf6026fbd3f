"""A PDF in the making. Lengths are millimetres from the top left; type sizes are points."""

import io
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import pymupdf_fonts
import segno
from reportlab.graphics import renderPDF
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from foxapple.locales import Message
from foxapple.paper import art

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
REGULAR, BOLD = "NotoSans", "NotoSans-Bold"
_CAP_HEIGHT = 0.714


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, side: float) -> "Box":
        return cls(x - side / 2, y - side / 2, side, side)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def below(self, drop: float) -> "Box":
        """Return what is left under the top `drop` millimetres."""
        return Box(self.x, self.y + drop, self.width, self.height - drop)

    def columns(self, count: int, gap: float) -> list["Box"]:
        width = (self.width - gap * (count - 1)) / count
        return [Box(self.x + i * (width + gap), self.y, width, self.height) for i in range(count)]

    def rows(self, count: int, gap: float) -> list["Box"]:
        height = (self.height - gap * (count - 1)) / count
        return [Box(self.x, self.y + i * (height + gap), self.width, height) for i in range(count)]


@cache
def _register_fonts() -> None:
    # ReportLab's own fonts drop Cyrillic without a word.
    for name, code in ((REGULAR, "notos"), (BOLD, "notosbo")):
        pdfmetrics.registerFont(TTFont(name, io.BytesIO(pymupdf_fonts.myfont(code))))
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)


class Pen:
    """Draws in one language, on one size of paper, with full or low ink."""

    def __init__(self, lang: str, paper: str, low_ink: bool, vivid: Collection[str] = ()) -> None:
        _register_fonts()
        self.lang = lang
        self.low_ink = low_ink
        self._vivid = vivid
        self.page = Box(0, 0, *PAPERS[paper])
        self._file = io.BytesIO()
        self.canvas = Canvas(
            self._file,
            pagesize=(self.page.width * mm, self.page.height * mm),
            initialFontName=REGULAR,  # type: ignore[arg-type]  # the stubs take it for a number
            invariant=True,
            lang=lang,
        )
        self.canvas.setAuthor("Foxapple")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def say(self, key: str, **params: int | str) -> str:
        return Message.of(key, **params).text(self.lang)

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Convert a place to the PDF's own coordinates."""
        return x * mm, (self.page.height - y) * mm

    def box(
        self,
        box: Box,
        fill: str | None = None,
        edge: str | None = None,
        radius: float = 0,
        weight: float = 0.3,
    ) -> None:
        """Draw a rectangle. With low ink it is never filled with a colour."""
        if fill:
            self.canvas.setFillColor(art.WHITE if self.low_ink else fill)
        if edge:
            self.canvas.setStrokeColor(edge)
            self.canvas.setLineWidth(weight * mm)
        place = (*self.point(box.x, box.bottom), box.width * mm, box.height * mm)
        if radius:
            self.canvas.roundRect(*place, radius * mm, stroke=bool(edge), fill=bool(fill))
        else:
            self.canvas.rect(*place, stroke=bool(edge), fill=bool(fill))

    def line(self, *points: tuple[float, float], colour: str, weight: float) -> None:
        path = self.canvas.beginPath()
        path.moveTo(*self.point(*points[0]))
        for point in points[1:]:
            path.lineTo(*self.point(*point))
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(weight * mm)
        self.canvas.setLineCap(1)
        self.canvas.setLineJoin(1)
        self.canvas.drawPath(path)

    def label(
        self,
        box: Box,
        text: str,
        size: float,
        colour: str = art.INK,
        *,
        bold: bool = True,
        left: bool = False,
    ) -> None:
        """Write one line in the middle of `box`, smaller if it would be too wide."""
        font = BOLD if bold else REGULAR
        size = min(size, box.width * mm / pdfmetrics.stringWidth(text, font, 1))
        x, y = self.point(*box.centre)
        y -= size * _CAP_HEIGHT / 2
        self.canvas.setFont(font, size)
        self.canvas.setFillColor(colour)
        if left:
            self.canvas.drawString(box.x * mm, y, text)
        else:
            self.canvas.drawCentredString(x, y, text)

    def picture(self, name: str, box: Box) -> None:
        """Fit a picture in `box`. The file holds each picture once, however often it shows."""
        shapes = art.drawing(name, self.low_ink, name in self._vivid)
        if not self.canvas.hasForm(name):
            self.canvas.beginForm(name, 0, 0, shapes.width, shapes.height)
            renderPDF.draw(shapes, self.canvas, 0, 0)
            self.canvas.endForm()
        with self._fitted(box, shapes.width, shapes.height):
            self.canvas.doForm(name)

    def code(self, box: Box, link: str) -> None:
        """Fill the square `box` with a QR code of `link`. On a screen it can be clicked."""
        rows = segno.make_qr(link, error="l").matrix
        step = box.width / len(rows)
        path = self.canvas.beginPath()
        for down, row in enumerate(rows, 1):
            for run in re.finditer(b"\x01+", row):
                corner = self.point(box.x + run.start() * step, box.y + down * step)
                path.rect(*corner, len(run[0]) * step * mm, step * mm)
        self.canvas.setFillColor(art.BLACK)
        self.canvas.drawPath(path, stroke=0, fill=1)
        self.canvas.linkURL(link, (*self.point(box.x, box.bottom), *self.point(box.right, box.y)))

    def scene(self, name: str, box: Box) -> None:
        """Fit a cover picture in `box`, with rounded corners."""
        shapes = art.drawing(name, self.low_ink, name in self._vivid)
        with self._fitted(box, shapes.width, shapes.height):
            frame = self.canvas.beginPath()
            frame.roundRect(0, 0, shapes.width, shapes.height, shapes.width / 25)
            self.canvas.clipPath(frame, stroke=0)
            # Not as a form: ReportLab leaves transparency out of a form's resources.
            renderPDF.draw(shapes, self.canvas, 0, 0)

    @contextmanager
    def _fitted(self, box: Box, width: float, height: float) -> Iterator[None]:
        scale = min(box.width / width, box.height / height) * mm
        x, y = self.point(*box.centre)
        self.canvas.saveState()
        self.canvas.transform(scale, 0, 0, scale, x - width * scale / 2, y - height * scale / 2)
        yield
        self.canvas.restoreState()

    def end_page(self, note: str) -> None:
        """Finish the page, with a note at its foot."""
        text = f"Foxapple · {self.canvas.getPageNumber()} · {note}"
        foot = Box(15, self.page.height - 10, self.page.width - 30, 4)
        self.label(foot, text, 7, art.FADED, bold=False)
        self.canvas.showPage()

    def finish(self, title: str, two_sided: bool = False) -> bytes:
        self.canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if two_sided else "Simplex")
        self.canvas.setTitle(title)
        self.canvas.save()
        return self._file.getvalue()
