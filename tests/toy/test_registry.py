"""The toy is in the registry only while a test asks for it."""

import foxapple
from foxapple.games import GAMES
from foxapple.locales import LANGUAGES, catalogue
from tests.toy import registered


def test_the_toy_and_its_words_come_and_go():
    games, keys = list(GAMES), set(catalogue("en"))
    with registered():
        assert list(GAMES) == [*games, "toy"]
        assert all(catalogue(lang).keys() >= catalogue("en").keys() > keys for lang in LANGUAGES)
        assert foxapple.make_bot("toy", "easy")
    assert (list(GAMES), set(catalogue("en"))) == (games, keys)
