import pytest

from tests.databases import db, postgres  # noqa: F401
from tests.operations.calling import Host
from tests.tables.conftest import stored, tables  # noqa: F401


@pytest.fixture
def people(stored):  # noqa: F811
    """Three browsers, on each database. The first two have given their names."""
    ann, bo, cy = (Host(stored, f"{name}'s-secret") for name in ("ann", "bo", "cy"))
    ann("PUT preferences/player", name="Ann", avatar="fox")
    bo("PUT preferences/player", name="Бо")
    return ann, bo, cy
