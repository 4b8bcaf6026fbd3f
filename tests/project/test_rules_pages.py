"""The manual's rules pages say what the catalogues and the games' data say."""

import runpy
from pathlib import Path

from foxapple.games import GAMES

TOOL = Path(__file__).parents[2] / "tools" / "write_rules.py"


def test_the_rules_pages_are_up_to_date():
    pages = runpy.run_path(str(TOOL))["pages"]()
    assert len(pages) == len(GAMES)
    for path, text in pages.items():
        assert path.read_text(encoding="utf-8") == text, "Run: python tools/write_rules.py"
