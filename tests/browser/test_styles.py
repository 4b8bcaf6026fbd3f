"""What Safari 16.5 needs of the style sheets, beyond what Biome checks."""

import re
from pathlib import Path

import pytest

import foxapple

STATIC = Path(foxapple.__file__).parent / "page"
TOO_NEW = {
    "a nested rule that starts with a name": r"(?<=[;{}])\s*\n +(?!from\b|to\b)[a-z][^;{}]*\{",
    "light-dark()": r"light-dark\(",
    "user-select without its prefix": r"(?<!-webkit-user-select: none;)\n +user-select",
}


def too_new(css):
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    # The rules directly inside a top-level at-rule are not nested.
    css = re.sub(
        r"^@(?:media|supports|container).*?^\}",
        lambda rule: rule[0].replace("\n  ", "\n"),
        css,
        flags=re.DOTALL | re.MULTILINE,
    )
    return [name for name, pattern in TOO_NEW.items() if re.search(pattern, css)]


def test_the_style_sheets_suit_the_oldest_safari():
    found = {sheet: too_new(sheet.read_text("utf-8")) for sheet in STATIC.rglob("*.css")}
    assert found
    assert {sheet: faults for sheet, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    "body", ["b {\n    color: red;\n  }", "color: light-dark(red, blue);", "user-select: none;"]
)
def test_each_feature_that_is_too_new_is_noticed(body):
    assert len(too_new(f".card {{\n  {body}\n}}\n")) == 1
