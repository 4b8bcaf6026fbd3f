"""What every test shares: repeatable property tests, Ctrl-C, a home of its own, and databases."""

import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from foxapple.cli import output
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


NOT_FAST = {"browser", "deploy", "engines", "site", "walker"}
"""The folders of tests that need a browser or one of the system's services."""
SLOW = tuple(Path(__file__).with_name("slow.txt").read_text("utf-8").splitlines())


def pytest_addoption(parser):
    parser.addoption("--fast", action="store_true", help="no browser, PostgreSQL or slow test")


def pytest_ignore_collect(collection_path, config):
    ours = collection_path.parent == Path(__file__).parent
    return (config.getoption("fast") and ours and collection_path.name in NOT_FAST) or None


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        params = item.callspec.params.values() if hasattr(item, "callspec") else ()
        names = {*item.fixturenames, *(param for param in params if isinstance(param, str))}
        return "postgres" in names or item.nodeid.startswith(SLOW)

    if config.getoption("fast"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]


@pytest.fixture(autouse=True, scope="session")
def _own_home(tmp_path_factory):
    os.environ["FOXAPPLE_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def _english():
    """A command that ran in this process has left its language set."""
    output.WISHED.set("en")
    output.SPOKEN.set("en")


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
