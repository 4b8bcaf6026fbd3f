"""The step that adds each printable sheet as a PDF, in every language and on every paper."""

import argparse
import itertools
import shutil
from importlib.metadata import version
from pathlib import Path

import foxapple
from foxapple.locales import LANGUAGES
from foxapple.paper import SHEETS, render
from foxapple.paper.pen import PAPERS
from tools.site.workshop import cached, say

FOLDER = "print"
_SEED = 1
_PAIRS = 15
_NOT_DRAWN_FROM = {
    "__pycache__",
    "cli",
    "envs",
    "offline",
    "operations",
    "profiles",
    "tables",
    "web",
}


def write_sheets(site: Path, _options: argparse.Namespace) -> None:
    def make(folder: Path) -> None:
        say("Drawing the sheets.")
        for sheet, lang, paper in itertools.product(SHEETS, LANGUAGES, PAPERS):
            pdf = render(sheet, lang=lang, paper=paper, seed=_SEED, pairs=_PAIRS)
            (folder / f"{sheet}-{lang}-{paper}.pdf").write_bytes(pdf)

    inputs: list[str | Path] = [Path(__file__), version("reportlab"), *_sources()]
    shutil.copytree(cached("sheets", inputs, make), site / FOLDER)


def _sources() -> list[Path]:
    package = Path(foxapple.__file__).parent
    parts = {path: path.relative_to(package).parts for path in package.rglob("*") if path.is_file()}
    return sorted(p for p in parts if "art" in parts[p] or _NOT_DRAWN_FROM.isdisjoint(parts[p]))
