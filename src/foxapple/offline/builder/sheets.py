"""The step that adds each printable sheet as a PDF, in every language and on every paper."""

import argparse
import itertools
import shutil
from importlib.metadata import version
from pathlib import Path

from foxapple.locales import LANGUAGES
from foxapple.offline.builder.steps import PACKAGE, cached, say
from foxapple.paper import SHEETS, render
from foxapple.paper.pen import PAPERS

FOLDER = "print"
_SEED = 1
_PAIRS = 15


def write_sheets(site: Path, _options: argparse.Namespace) -> None:
    def make(folder: Path) -> None:
        say("Drawing the sheets.")
        for sheet, lang, paper in itertools.product(SHEETS, LANGUAGES, PAPERS):
            pdf = render(sheet, lang=lang, paper=paper, seed=_SEED, pairs=_PAIRS)
            (folder / f"{sheet}-{lang}-{paper}.pdf").write_bytes(pdf)

    inputs: list[str | Path] = [Path(__file__), version("reportlab"), *_sources()]
    shutil.copytree(cached("sheets", inputs, make), site / FOLDER)


def _sources() -> list[Path]:
    """Return every file that could change a sheet: the Python, its data and the art."""
    return sorted(path for kind in ("py", "json", "svg") for path in PACKAGE.rglob(f"*.{kind}"))
