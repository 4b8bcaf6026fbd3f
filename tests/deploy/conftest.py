"""The system programs that the deployment files are checked with."""

import shutil
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock

from tools.programs import apt_install

MISSING = """tests/deploy needs Linux, with {name}. Debian, Ubuntu: sudo apt install {package}
To leave these tests out: python run.py test --ignore tests/deploy"""


@pytest.fixture(scope="session")
def program():
    """Find a program, or install Debian's package of it where that can be done unasked."""

    def find(name, package):
        if not shutil.which(name):
            # Two of pytest's workers must not run apt at once.
            with FileLock(Path(tempfile.gettempdir(), "foxapple-apt.lock")):
                if not (shutil.which(name) or apt_install(package)):
                    pytest.fail(MISSING.format(name=name, package=package), pytrace=False)
        return shutil.which(name)

    return find
