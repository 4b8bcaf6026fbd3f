"""The manual's rules pages say what the catalogues and the games' data say."""

import runpy
from itertools import product
from pathlib import Path

import pytest

from foxapple.core.rulebook import read_topics
from foxapple.duet.rules.options import SWITCHES
from foxapple.games import GAMES
from foxapple.locales import LANGUAGES, catalogue

TOOL = Path(__file__).parents[2] / "tools" / "write_rules.py"


def test_the_rules_pages_are_up_to_date():
    pages = runpy.run_path(str(TOOL))["pages"]()
    assert len(pages) == len(GAMES)
    for path, text in pages.items():
        assert path.read_text(encoding="utf-8") == text, "Run: python tools/write_rules.py"


@pytest.mark.parametrize("lang", LANGUAGES[1:])
@pytest.mark.parametrize("game", GAMES)
def test_every_language_tells_the_rules_in_the_same_order(game, lang):
    """The order of the keys decides which part a topic is in."""
    keys = [[k for k in catalogue(one) if k.startswith(f"rules.{game}.")] for one in ("en", lang)]
    assert keys[0] == keys[1]


def test_any_house_rules_have_one_wording_of_each_paragraph():
    for values in product(*SWITCHES.values()):
        topics = read_topics("duet", "en", dict(zip(SWITCHES, values, strict=True)))
        names = [one.name for topic in topics for one in topic.paragraphs]
        assert len(names) == len(set(names)) and all(topic.paragraphs for topic in topics)
        assert {"short.4", "short.5", "short.6", "path.1", "path.4", "rounds.3"} <= set(names)
