"""The page that both hosts show: its files lie here, and this module makes the derived ones."""

from __future__ import annotations

import json
from pathlib import Path

from foxapple.locales import catalogue

FOLDER = Path(__file__).parent
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
"""The content security policy: the page loads nothing but its host's own files."""

_NOT_FOR_THE_PAGE = ("cli.", "terminal.", "paper.", "serve.", "push.")


def page_catalogue(lang: str) -> str:
    """Return the words that the page may need, as JSON."""
    words = {k: v for k, v in catalogue(lang).items() if not k.startswith(_NOT_FOR_THE_PAGE)}
    return json.dumps(words, ensure_ascii=False, separators=(",", ":"))
