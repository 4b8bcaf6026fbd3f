"""A real PostgreSQL in a temporary folder, and fixtures that give a test an empty database."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

MISSING = """PostgreSQL's server programs (initdb, pg_ctl) were not found. Install them:
  Debian, Ubuntu: sudo apt-get install postgresql
  macOS:          brew install postgresql
  elsewhere:      https://www.postgresql.org/download/, and put its bin folder on PATH"""


def _programs():
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    if installed := sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return installed[-1].parent
    pytest.fail(MISSING, pytrace=False)


class Postgres:
    def __init__(self, folder, durable=False):
        self._programs, self._folder, self._account = _programs(), Path(folder), {}
        if os.name == "posix" and os.geteuid() == 0:  # PostgreSQL refuses to run as root
            import pwd

            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run("initdb", "-U", "foxapple", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            settings.write(f"unix_socket_directories = ''\nfsync = {durable}\n")

    def start(self):
        self._run("pg_ctl", "start", "--wait")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def empty_database(self):
        """The one database, emptied: that is far quicker than making and deleting another."""
        place = f"foxapple@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(f"postgresql://{place}") as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return f"postgresql+psycopg://{place}"

    def _run(self, program, *arguments):
        log = self._folder / "log"
        with log.open("ab") as output:
            done = subprocess.run(
                [self._programs / program, "-D", self._folder / "data", *arguments],
                cwd=self._folder,
                stdout=output,
                stderr=output,
                check=False,
                **self._account,
            )
        if done.returncode:
            pytest.fail(f"{program} failed:\n{log.read_text(errors='replace')}", pytrace=False)


@pytest.fixture(scope="session")
def postgres():
    # Not under pytest's own folder, which only the user who runs the tests may enter.
    with tempfile.TemporaryDirectory(prefix="foxapple-postgres-") as folder:
        server = Postgres(folder)
        server.start()
        yield server
        server.stop()


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """The URL of an empty database, once of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'games.db'}"
    return request.getfixturevalue("postgres").empty_database()
