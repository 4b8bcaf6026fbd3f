import io
from concurrent.futures import ThreadPoolExecutor

import pymupdf_fonts
import pytest
from reportlab.pdfbase.ttfonts import TTFontFile

from foxapple.core.errors import OptionError
from foxapple.core.rulebook import read_topics
from foxapple.duet.rules.options import SWITCHES
from foxapple.locales import LANGUAGES, catalogue
from foxapple.paper import render
from tests.paper.reading import pages, squeezed

SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
SHEETS = ("apples", "apples-rules", "duet-rules-full")
AID = {"short", "abilities", "questions"}
WHOLE = {"play", "variants", "abilities", "questions"}


# Letter has the least room.
@pytest.mark.parametrize(("lang", "paper"), [("en", "a4"), ("ru", "letter"), ("uk", "letter")])
@pytest.mark.parametrize(
    ("sheet", "count", "parts"),
    [
        ("apples", 6, WHOLE),
        *((sheet, 2, WHOLE) for sheet in ("apples-rules", "duet-rules", "duet-rules-full")),
        *((sheet, 1, AID) for sheet in ("apples-aid", "duet-aid", "duet-aid-full")),
    ],
)
def test_every_rule_is_printed_whole_and_none_of_another_rule_set(sheet, count, parts, lang, paper):
    printed = pages(sheet, lang=lang, paper=paper)
    text, game = squeezed("".join(page.text for page in printed)), sheet.split("-")[0]
    settings = {name: values[sheet.endswith("full")] for name, values in SWITCHES.items()}
    own = [
        (topic.part or topic.name, paragraph)
        for topic in read_topics(game, lang, settings)
        for paragraph in topic.paragraphs
    ]
    left_out = {"sets.1", "sets.2", "goal.ruling.1", "short.7"}
    wanted = [one for part, one in own if part in parts and one.name not in left_out]
    assert len(wanted) > 10
    assert [one for one in wanted if squeezed(one.text) + "*" * one.is_ruling not in text] == []
    every = {one for topic in read_topics(game, lang) for one in topic.paragraphs}
    assert [one for one in every - {one for _, one in own} if squeezed(one.text) in text] == []
    assert len(printed) == count
    for page in printed:
        assert (page.width, page.height) == pytest.approx(SIZES[paper], abs=0.01)
        assert page.pictures


@pytest.mark.parametrize("font", ["notos", "notosbo"])
def test_the_fonts_have_every_letter(font):
    glyphs = TTFontFile(io.BytesIO(pymupdf_fonts.myfont(font))).charToGlyph
    groups = ("rules.", "paper.", "game.", "level.", "token.")
    entries = [v for lang in LANGUAGES for k, v in catalogue(lang).items() if k.startswith(groups)]
    assert {letter for letter in str(entries) if ord(letter) not in glyphs} == set()


@pytest.mark.parametrize("sheet", SHEETS)
def test_low_ink_keeps_the_words_and_leaves_the_ground_white(sheet):
    full, low = pages(sheet, lang="en", paper="a4"), pages(sheet, low_ink=True)
    assert [page.text for page in low] == [page.text for page in full]
    assert set().union(*(page.fills for page in low)) == {(1, 1, 1)}
    assert len(set().union(*(page.fills for page in full))) > 1


def test_the_same_order_gives_the_same_file_from_any_thread():
    with ThreadPoolExecutor(3) as pool:
        files = set(pool.map(lambda _: render("apples-rules", lang="ru"), range(3)))
    assert len(files) == 1


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"sheet": "chess"}, "chess"),
        ({"lang": "fr"}, "fr"),
        ({"paper": "a3"}, "a3"),
        ({"low_ink": "maybe"}, "maybe"),
        ({"faces": ["g2"] * 7}, "eight"),
        ({"faces": ["g2"] * 7 + ["b4"]}, "b4"),
        ({"faces": ["g2"] * 7 + ["g0"]}, "g0"),
        ({"seed": "soon"}, "soon"),
        ({"sheet": "puzzles", "idea": "brook"}, "brook.*mouse"),
        ({"sheet": "duet-puzzles", "grade": 4}, "grade"),
        *(({"pairs": pairs}, "pairs") for pairs in (0, 41, "-1", "many", 2.5, True)),
        *(({"public_url": url}, "http://") for url in ("", "school.example", "http://a b", 5)),
    ],
)
def test_a_bad_argument_is_named(arguments, named):
    with pytest.raises(OptionError, match=named):
        render(**{"sheet": "apples"} | arguments)
