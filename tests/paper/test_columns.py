from itertools import pairwise

import pytest

from foxapple.paper.columns import Figure, Text, fit, write
from foxapple.paper.pen import Box, Pen
from tests.paper.reading import read

HEADING = Text("Heading", heading=True)
PARAGRAPH = Text("Some words that run on for a line or two in a narrow column.")


@pytest.fixture
def pen():
    return Pen("en", "a4", low_ink=False)


@pytest.mark.parametrize("height", range(60, 100, 7))
def test_blocks_stay_inside_their_frames_and_with_their_neighbours(pen, height):
    section = [HEADING, PARAGRAPH, Figure(10, lambda pen, box: None)]
    frames = Box(10, 10, 150, height).columns(3, 5)
    columns = fit(section * 5, frames, largest=12)
    assert sum(map(len, columns)) == 15
    for frame, column in zip(frames, columns, strict=True):
        assert len(column) % len(section) == 0
        assert all(frame.y <= p.box.y and p.box.bottom <= frame.bottom for p in column)
        assert all(upper.box.bottom < lower.box.y for upper, lower in pairwise(column))


def test_text_that_cannot_fit_is_never_cut_short(pen):
    with pytest.raises(RuntimeError, match="does not fit"):
        fit([PARAGRAPH] * 20, [Box(0, 0, 40, 40)], largest=12)


def test_words_are_never_markup(pen):
    write(pen, [Text("<b>a & b</b>", lead_in="<i>")], Box(10, 10, 100, 20), largest=10)
    pen.end_page("note")
    assert "<i> <b>a & b</b>" in read(pen.finish("title"))[0].text
