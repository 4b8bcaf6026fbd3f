from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from foxapple.apples.paper.figures import pips
from foxapple.paper import art

PICTURES = list((Path(art.__file__).parents[1] / "page").glob("**/art/*.svg"))
SHAPES = {"svg", "g", "defs", "use", "path", "rect", "circle", "ellipse"}


def test_no_two_pictures_share_a_name():
    assert [art.art_file(picture.name) for picture in PICTURES] == PICTURES


def test_the_art_is_small_and_plain_enough_for_page_and_paper():
    assert 0 < max(len(picture.read_bytes()) for picture in PICTURES) < 20_000
    # The backdrops of the journey's places are never printed, and may have gradients.
    for picture in (one for one in PICTURES if not one.name.startswith("place-")):
        for element in ElementTree.fromstring(picture.read_bytes()).iter():
            assert element.tag.split("}")[1] in SHAPES, picture.name
            assert "style" not in element.attrib, picture.name
        assert art.drawing(picture.name.removesuffix(".svg"), False).getBounds()


@pytest.mark.parametrize("count", range(1, 10))
def test_a_tokens_apples_can_be_counted(count):
    size, centres = pips(count)
    assert len(centres) == count
    assert all(size / 2 <= value <= 1 - size / 2 for centre in centres for value in centre)
    for (x, y), (x2, y2) in combinations(centres, 2):
        assert ((x - x2) ** 2 + (y - y2) ** 2) ** 0.5 >= size
