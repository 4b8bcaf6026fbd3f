"""What every test shares: repeatable property tests, Ctrl-C, a home of its own, and databases."""

import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from foxapple.play.service import Tables
from tests.databases import db, postgres  # noqa: F401
from tests.operations.calling import Device

# For a deeper, random search: pytest --hypothesis-profile=thorough
common = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("thorough", max_examples=1000, derandomize=False, **common)
settings.register_profile("quick", max_examples=30, derandomize=True, **common)
settings.load_profile("quick")

# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _own_home(tmp_path_factory):
    os.environ["FOXAPPLE_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture
def tables(tmp_path):
    with Tables(f"sqlite:///{tmp_path / 'games.db'}") as opened:
        yield opened


@pytest.fixture
def stored(db):  # noqa: F811
    """Tables on SQLite, and again on PostgreSQL."""
    with Tables(db) as opened:
        yield opened


@pytest.fixture
def people(stored):
    """Three devices, on each database. The players of the first two have names."""
    return [
        Device(stored, f"{id}'s", name) for id, name in (("a", "Ann"), ("b", "Бо"), ("c", None))
    ]


@pytest.fixture
def ann(tables):
    return Device(tables, "a's", "Ann")


@pytest.fixture
def bo(tables):
    return Device(tables, "b's", "Бо")
