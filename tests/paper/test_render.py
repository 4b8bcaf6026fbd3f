import io
from concurrent.futures import ThreadPoolExecutor

import pymupdf_fonts
import pytest
from reportlab.pdfbase.ttfonts import TTFontFile

from foxapple.core.errors import OptionError
from foxapple.duet.paper.figures import BASIC, FULL
from foxapple.locales import LANGUAGES, catalogue
from foxapple.paper import render
from tests.paper.reading import pages, squeezed

SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
SHEETS = ("apples", "apples-rules", "duet-rules", "duet-rules-full")


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("sheet", SHEETS)
def test_every_rule_is_printed_whole(sheet, lang, paper):
    printed = pages(sheet, lang=lang, paper=paper)
    text = squeezed("".join(page.text for page in printed))
    words, book = catalogue(lang), {"duet-rules": BASIC, "duet-rules-full": FULL}.get(sheet)
    prefix, left_out = ("rules.duet.", book.omitted) if book else ("rules.apples.", ())
    names = [key.removeprefix(prefix) for key in words if key.startswith(prefix)]
    rules = {
        name: squeezed(words.get(f"paper.{book and book.edition}.{name}", words[prefix + name]))
        for name in names
        if not name.startswith(left_out)
    }
    assert [name for name in rules if rules[name] not in text] == []
    rulings = [name for name in rules if ".ruling." in name]
    if sheet == "apples":
        assert text.count(squeezed(words["rules.ruling"])) == len(rulings) > 0
    else:
        closing = text.split(squeezed(words["paper.rulings"]))[1]
        assert [
            name for name in rules if len(rules[name]) > 25 and rules[name] in closing
        ] == rulings
    for page in printed:
        assert (page.width, page.height) == pytest.approx(SIZES[paper], abs=0.01)
        assert page.pictures


@pytest.mark.parametrize(("sheet", "other"), [("duet-rules", "Full"), ("duet-rules-full", "Basic")])
def test_a_sheet_of_the_duet_holds_one_rule_set(sheet, other):
    text = "".join(page.text for page in pages(sheet, lang="en", paper="a4"))
    assert other not in text and ("Gazelle" in text) == (other == "Basic")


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
    ],
)
def test_a_bad_argument_is_named(arguments, named):
    with pytest.raises(OptionError, match=named):
        render(**{"sheet": "apples"} | arguments)
