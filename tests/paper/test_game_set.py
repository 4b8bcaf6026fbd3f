from collections import Counter

import pytest

from foxapple.apples.paper.game_set import CARD, TOKEN
from foxapple.locales import LANGUAGES, say
from tests.paper.reading import pages, squeezed

PAPERS = pytest.mark.parametrize("paper", ["a4", "letter"])
OWN_FACES = ("g4", "g6", "g7", "g9", "r2", "r6", "r8", "r9")


def through_the_paper(front, back):
    """For each picture on the back, what lies on the other side of the same piece."""
    for emblem in back.pictures:
        x = back.width - emblem.x
        over = [p for p in front.pictures if max(abs(p.x - x), abs(p.y - emblem.y)) < TOKEN / 2]
        (name,) = {picture.name for picture in over}
        middle = (min(p.x for p in over) + max(p.x for p in over)) / 2
        assert middle == pytest.approx(x, abs=0.01)
        yield emblem.name, f"{name[-1]}{len(over)}" if name.startswith("apple") else name


def cuts(page):
    """The places of the upright cuts and of the level ones, each marked at both ends."""
    upright = Counter(round(x, 2) for x, _, x2, _ in page.lines if x == x2)
    level = Counter(round(y, 2) for _, y, _, y2 in page.lines if y == y2)
    assert set(upright.values()) == set(level.values()) == {2}
    return sorted(upright), sorted(level)


@PAPERS
@pytest.mark.parametrize("faces", [None, OWN_FACES])
def test_every_token_has_the_right_back_behind_it(paper, faces):
    front, back = pages("apples", paper=paper, faces=faces)[:2]
    copies = {5: 4, 3: 3, 2: 2, 1: 3}
    expected = Counter({("token-back", f"{c}{n}"): copies[n] for c in "gr" for n in copies})
    expected.update([("token-back", "picker"), ("dog", "dog")])
    brown = faces or ("g2", "g2", "g4", "g4", "r2", "r2", "r4", "r4")
    expected.update(("token-back-brown", face) for face in brown)
    assert Counter(through_the_paper(front, back)) == expected


@PAPERS
def test_cut_marks_coincide_on_both_sides_and_can_be_printed(paper):
    printed = pages("apples", paper=paper, faces=None)
    assert len(printed) == 6
    for front, back, width in zip(
        printed[::2], printed[1::2], (TOKEN, CARD[0], CARD[0]), strict=True
    ):
        (xs, ys), (back_xs, back_ys) = cuts(front), cuts(back)
        assert sorted(back.width - x for x in back_xs) == pytest.approx(xs, abs=0.02)
        assert back_ys == ys
        assert xs == pytest.approx([xs[0] + i * width for i in range(len(xs))], abs=0.02)
        for *_, x, y in front.lines:
            assert min(x, y, front.width - x, front.height - y) > 10


@PAPERS
def test_token_backs_are_centred_between_the_cuts(paper):
    back = pages("apples", paper=paper, faces=None)[1]
    xs, ys = cuts(back)
    for emblem in back.pictures:
        for centre, marks in ((emblem.x, xs), (emblem.y, ys)):
            assert sum(abs(abs(mark - centre) - TOKEN / 2) < 0.02 for mark in marks) == 2


@PAPERS
def test_each_rules_card_continues_on_its_own_back(paper):
    front, back = pages("apples", paper=paper, faces=None)[4:]

    def card(page, name):
        heading = max((p for p in page.pictures if p.name == name), key=lambda p: p.y)
        return heading.x > page.width / 2, heading.y > page.height / 2

    for first, second in (("apple-r", "picker"), ("star", "bot"), ("dog", "token-back")):
        right, upper = card(front, first)
        assert card(back, second) == (not right, upper)


def test_there_are_two_baskets_of_each_colour():
    text = pages("apples", paper="a4", faces=None)[2].text
    assert (text.count("Green basket"), text.count("Red basket")) == (2, 2)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("sheet", ["apples", "apples-rules"])
def test_the_rules_draw_ones_own_brown_tokens_and_say_nothing_of_ours(sheet, lang):
    text = squeezed(pages(sheet, lang=lang, paper="letter", faces=OWN_FACES)[-1].text)
    assert "46792689" + squeezed(say(lang, "paper.figure.faces")) in text
    assert squeezed(say(lang, "rules.apples.rotten.ruling.1"))[:40] not in text
