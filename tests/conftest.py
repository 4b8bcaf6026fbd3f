"""What every test shares: repeatable property tests, Ctrl-C, and a home that is not the user's."""

import os
import signal

import pytest
from hypothesis import HealthCheck, settings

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
