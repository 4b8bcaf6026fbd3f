"""The systemd unit: its settings, and its command as a user who can write to one folder alone."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from string import Template

import httpx
import pytest

import foxapple
from foxapple.kernel.cache import cache_folder

UNIT = (Path(__file__).parents[2] / "deploy" / "foxapple.service").read_text()
NOBODY = 65534


def setting(name):
    return re.search(rf"^{name}=(.*)$", UNIT, re.MULTILINE)[1]


def test_systemd_accepts_every_line_and_rates_the_unit_as_confined(program, tmp_path):
    analyze, unit = program("systemd-analyze", "systemd"), tmp_path / "foxapple.service"
    unit.write_text(UNIT.replace("/opt/foxapple/bin/foxapple", "/bin/true"))
    verify = subprocess.run([analyze, "verify", unit], capture_output=True, text=True, check=True)
    assert unit.name not in verify.stderr  # an unknown setting is only a warning
    subprocess.run([analyze, "security", "--offline=true", "--threshold=20", unit], check=True)


@pytest.fixture
def machine():
    """A stand-in for the root folder, with a read-only install and home, and the state folder."""
    # Not under pytest's own folder, which only the user who runs the tests may enter.
    with tempfile.TemporaryDirectory(prefix="foxapple-unit-") as folder:
        root = Path(folder)
        package, unwanted = Path(foxapple.__file__).parent, shutil.ignore_patterns("kernels")
        shutil.copytree(package, root / "opt/foxapple/lib/foxapple", ignore=unwanted)
        command = root / "opt/foxapple/bin/foxapple"
        command.parent.mkdir()
        command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m foxapple "$@"\n')
        (root / "home").mkdir()
        for path in [root, *root.rglob("*")]:
            path.chmod(0o555)
        root.chmod(0o755)
        kernels = root / "var/lib" / setting("StateDirectory") / "kernels"
        kernels.mkdir(parents=True)
        # Whatever is compiled already saves time. Numba files it by its source's path.
        for compiled in cache_folder().glob("foxapple.*-*/*"):
            source = root.joinpath("opt/foxapple/lib", *compiled.parent.name.split(".")[:-1])
            place = f"{source.name}_{hashlib.sha1(bytes(source)).hexdigest()}"
            shutil.copytree(compiled, kernels / compiled.parent.name / place, dirs_exist_ok=True)
        if os.geteuid() == 0:
            for path in [kernels.parent, *kernels.parent.rglob("*")]:
                os.chown(path, NOBODY, NOBODY)
        yield root


def unprivileged(program):
    """The words to put before a command, so that it does not run as root."""
    if os.geteuid() != 0:
        return []
    words = [program("setpriv", "util-linux"), f"--reuid={NOBODY}", f"--regid={NOBODY}"]
    folders = [*Path(sys.executable).resolve().parents, *Path(sys.prefix).parents]
    if not all(folder.stat().st_mode & 0o001 for folder in folders):
        # Python lies in root's home. This lets the user read there, and write nowhere new.
        words += ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    return [*words, "--clear-groups", "--no-new-privs"]


def wait_for(condition):
    deadline = time.monotonic() + 150
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def await_the_expert(client, game):
    made = client.post("/api/tables", json={"game": game, "partner": "expert", "first": "B"}).json()
    table, seat = f"/api/tables/{made['id']}", {"Authorization": f"Bearer {made['token']}"}
    wait_for(lambda: client.get(table, headers=seat).json()["legal"])
    assert client.get(table).json()["version"] > 1


def test_the_command_serves_experts_from_a_read_only_install(program, machine):
    start = Template(setting("ExecStart").replace("--port 8022", "--port 0"))
    line = start.substitute(FOXAPPLE_URL="https://games.example.org", FOXAPPLE_FLAGS="")
    command, *arguments = shlex.split(line)
    variable, state = setting("Environment").split("=")
    state = Path(f"{machine}{state}")
    env = {
        variable: str(state),
        "HOME": str(machine / "home"),
        "PYTHONPATH": str(machine / "opt/foxapple/lib"),
    }
    words = [*unprivileged(program), f"{machine}{command}", *arguments]
    umask = int(setting("UMask"), 8)
    with subprocess.Popen(
        words, env=env, cwd="/", umask=umask, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as server:
        try:
            url = re.search(r"http://\S+:\d+", server.stdout.readline().decode())
            assert url, server.stderr.read()
            with httpx.Client(base_url=url[0], trust_env=False, timeout=60) as client:
                await_the_expert(client, "apples")
                await_the_expert(client, "duet")
                assert client.head("/healthz").status_code == 200
            wait_for(lambda: len(list(state.glob("kernels/*.warm"))) == 2)
        finally:
            server.terminate()
        assert server.stderr.read() == b""
    assert (state / "games.db").stat().st_uid != 0
    assert not list(machine.glob("opt/**/kernels"))
    assert not list(machine.glob("home/*"))
