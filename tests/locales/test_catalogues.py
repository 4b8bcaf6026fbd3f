"""Every language says everything, and the code asks only for what the catalogues hold."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

import foxapple
from foxapple.core.parsing import read_json
from foxapple.locales import FOLDERS, LANGUAGES, catalogue, pick_language, say

SOURCE = Path(foxapple.__file__).parent
PARTS = sorted(
    {f"{f.relative_to(SOURCE)}/*/{p.name}" for f in FOLDERS for p in f.glob("en/*.json")}
)
FORMS = {"en": "one other", "ru": "one few many other", "uk": "one few many other"}


def part(lang, name):
    return read_json((SOURCE / name.replace("*", lang)).read_bytes())  # refuses a repeated key


def texts(entry):
    return [entry] if isinstance(entry, str) else list(entry.values())


def placeholders(entry):
    """The count may go unsaid in a plural form, as in "a gem"."""
    counted = set() if isinstance(entry, str) else {"count"}
    return {frozenset(re.findall(r"\{(\w+)\}", text)) | counted for text in texts(entry)}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", PARTS)
def test_each_language_has_the_same_keys_placeholders_and_its_own_plural_forms(name, lang):
    english, entries = part("en", name), part(lang, name)
    assert entries.keys() == english.keys()
    for key, entry in entries.items():
        assert len(placeholders(entry)) == 1, key
        assert placeholders(entry) == placeholders(english[key]), key
        assert isinstance(entry, str) or entry.keys() == set(FORMS[lang].split()), key
        for text in texts(entry):
            assert text.strip(), key


@pytest.mark.parametrize("lang", ["ru", "uk"])
def test_a_childs_words_stand_for_ordinary_ones_and_are_not_formal(lang):
    entries = catalogue(lang)
    own = {key.removeprefix("child."): entries[key] for key in entries if key.startswith("child.")}
    assert {key for key in catalogue("ru") if key.startswith("child.")} == {
        f"child.{key}" for key in own
    }
    for key, entry in own.items():
        assert placeholders(entry) == placeholders(entries[key]), key
        assert not re.search(r"(?i)\b(в[ыи]|ва[смш]\w*|\w+[ийь]те)\b", " ".join(texts(entry))), key


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_key_is_in_two_files(lang):
    keys = Counter(key for name in PARTS for key in part(lang, name))
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize(("lang", "foreign"), [("en", "а-яіїєґ"), ("ru", "іїєґ"), ("uk", "ыэъё")])
def test_no_language_has_the_letters_of_another(lang, foreign):
    own_names = "(?i)русский|українська"
    for key, entry in catalogue(lang).items():
        assert not re.search(f"(?i)[{foreign}]", re.sub(own_names, "", str(entry))), key


def calls_with_keys():
    """Each call that is passed a literal key: where it is, the key, and the call."""
    takes_key = re.compile(r"Message|of|say|\w+Error")
    for path in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if not isinstance(call, ast.Call):
                continue
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
            for argument in call.args[:3]:
                either = [argument.body, argument.orelse] if isinstance(argument, ast.IfExp) else []
                for value in (getattr(node, "value", None) for node in [argument, *either]):
                    if isinstance(value, str) and looks_like_a_key(value):
                        yield (
                            f"{path.name}:{call.lineno}",
                            value,
                            takes_key.fullmatch(name) and call,
                        )


def looks_like_a_key(text):
    families = {key.partition(".")[0] for key in catalogue("en")}
    found = re.fullmatch(r"([a-z-]+)(\.[\w-]+)+", text)
    return found and found[1] in families and found[2] not in (".json", ".svg", ".py", ".id")


def test_every_literal_key_in_the_source_exists_and_is_given_its_placeholders():
    calls = list(calls_with_keys())
    assert len(calls) > 100
    assert [(place, key) for place, key, _ in calls if key not in catalogue("en")] == []
    for place, key, call in calls:
        given = call and {keyword.arg for keyword in call.keywords}
        if call and None not in given and isinstance(call.args[-1], ast.Constant):
            assert set().union(*placeholders(catalogue("en")[key])) <= given, (place, key)


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", ["1 apple", "2 apples", "5 apples", "11 apples", "21 apples"]),
        ("ru", ["1 яблоко", "2 яблока", "5 яблок", "11 яблок", "21 яблоко"]),
        ("uk", ["1 яблуко", "2 яблука", "5 яблук", "11 яблук", "21 яблуко"]),
    ],
)
def test_plurals(lang, words):
    assert [say(lang, "count.apples", count=count) for count in (1, 2, 5, 11, 21)] == words


def test_a_users_text_is_never_filled_in_again():
    assert say("en", "error.at", place="{cause}", cause="{place}") == "{cause}: {place}"


@pytest.mark.parametrize(
    ("wish", "lang"),
    [("ru_RU.UTF-8", "ru"), ("Ukrainian_Ukraine", "uk"), ("C", "en"), (None, "en")],
)
def test_the_language_follows_the_locale(wish, lang):
    assert pick_language(wish) == lang
