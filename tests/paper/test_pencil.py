from collections import Counter
from urllib.parse import unquote

import pytest

from foxapple import solve
from foxapple.apples import State
from foxapple.apples.paper.pencil import MAX_PAIRS, fair_deals
from foxapple.apples.rules.orchard import BOX
from foxapple.locales import LANGUAGES, say
from tests.paper.reading import pages, squeezed

URL = "https://school.example/games"


def test_each_pair_has_a_whole_deal_of_its_own_which_the_best_play_draws():
    deals = fair_deals(MAX_PAIRS, 1)
    assert len({deal.cells for deal in deals + fair_deals(MAX_PAIRS, 2)}) == 2 * MAX_PAIRS
    assert all(Counter(filter(None, deal.cells)) == Counter(BOX) for deal in deals)
    assert {solve(deal).value for deal in deals} == {0}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_page_holds_its_deal_the_rules_and_a_link_to_that_deal(lang):
    options = {"pairs": "2", "seed": 5, "public_url": f" {URL}/#/print "}
    printed = pages("apples-pencil", lang=lang, paper="letter", **options)
    for page, deal in zip(printed, fair_deals(2, 5), strict=True):
        text = squeezed(page.text)
        assert "".join(cell[1] for cell in deal.cells if cell) in text
        assert text.count("1234567891011") == 4
        for rule in (1, 2, 3, 4, "stranded"):
            assert squeezed(say(lang, f"paper.pencil.{rule}")) in text
        (link,) = page.links
        assert State.parse(unquote(link.removeprefix(f"{URL}/#/analysis/"))) == deal


def test_without_an_address_no_code_is_printed_or_spoken_of():
    (page,) = pages("apples-pencil", seed=5)
    assert page.links == [] and "scan" not in page.text
