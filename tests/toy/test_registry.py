"""The toy is in the registry only while a test asks for it."""

import foxapple
from foxapple.games import GAMES
from foxapple.locales import LANGUAGES, catalogue
from tests.toy import registered


def test_the_toy_and_its_words_come_and_go():
    games, keys = list(GAMES), set(catalogue("en"))
    with registered():
        assert list(GAMES) == [*games, "toy"]
        for lang in LANGUAGES:
            shared = {key for key in catalogue(lang) if not key.startswith("child.")}
            assert shared == catalogue("en").keys() > keys
        assert foxapple.make_bot("toy", "easy")
    assert (list(GAMES), set(catalogue("en"))) == (games, keys)
