import pytest

from foxapple.tables import Tables
from tests.databases import db, postgres  # noqa: F401


@pytest.fixture
def tables(tmp_path):
    with Tables(f"sqlite:///{tmp_path / 'games.db'}") as opened:
        yield opened


@pytest.fixture
def stored(db):  # noqa: F811
    """Tables on SQLite, and again on PostgreSQL."""
    with Tables(db) as opened:
        yield opened
