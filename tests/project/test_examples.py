"""Every example in a docstring, and on each page of the manual that has a ``>>>``, runs."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "src"
FLAGS = doctest.ELLIPSIS


def with_examples(*paths):
    found = sorted(path for path in paths if b">>> " in path.read_bytes())
    return pytest.mark.parametrize("path", found, ids=lambda p: p.relative_to(ROOT).as_posix())


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@with_examples(*SOURCE.rglob("*.py"))
def test_docstrings(path):
    name = ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    outcome = doctest.testmod(importlib.import_module(name), optionflags=FLAGS, verbose=False)
    assert outcome.attempted and not outcome.failed


@with_examples(*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
def test_manual(path):
    """Blocks marked ``python`` are run first, so that the sessions can use what they define."""
    text, names = path.read_text(encoding="utf-8"), {"__name__": "manual"}
    for block in re.findall(r"^```python\n(?!>>>)(.*?)^```", text, re.DOTALL | re.MULTILINE):
        exec(block, names)
    unfenced = re.sub(r"(?m)^```.*$", "", text)
    test = doctest.DocTestParser().get_doctest(unfenced, names, path.name, str(path), 0)
    outcome = doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(test)
    assert outcome.attempted and not outcome.failed
