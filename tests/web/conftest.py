from contextlib import ExitStack

import pytest

from tests.servers import Server
from tests.web.clients import Api


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def api(shared_server):
    """A client of the one server that most tests share, which must log no failure."""
    earlier = len(shared_server.output)
    with Api(shared_server) as client:
        yield client
    assert "Traceback" not in shared_server.output[earlier:]


@pytest.fixture
def browser(shared_server, api):
    """Opens a new browser, by default on the shared server."""
    with ExitStack() as stack:
        yield lambda name=None, server=shared_server: stack.enter_context(Api(server)).greet(name)
