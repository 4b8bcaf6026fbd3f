from contextlib import ExitStack

import pytest

from tests.engines.drivers import ENGINES
from tests.servers import Server


@pytest.fixture(scope="module")
def drivers(tmp_path_factory):
    with ExitStack() as stack:
        yield {
            name: stack.enter_context(start(tmp_path_factory.mktemp(name)))
            for name, start in ENGINES.items()
        }


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """Where the page is served. A module overrides this to try another host of the page."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server.url
