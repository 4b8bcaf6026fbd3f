"""The wheel holds everything, and plays both games away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_is_pure_python_and_holds_every_file_of_the_package(wheel):
    files = (path for path in (ROOT / "src" / "foxapple").rglob("*") if path.is_file())
    wanted = {p.relative_to(ROOT / "src").as_posix() for p in files if "__pycache__" not in p.parts}
    wanted.discard("foxapple/page/js/types/wire.d.ts")  # generated, for the type checker alone
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
    assert wheel.name.endswith("py3-none-any.whl")


def test_the_installed_command_plays_both_games(wheel, tmp_path):
    """It borrows this environment's libraries, so nothing is downloaded."""
    site = tmp_path / "site"
    install = ["pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", site, wheel]
    subprocess.run([sys.executable, "-m", *install], check=True)

    def run(*command):
        environment = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output(command, cwd=tmp_path, env=environment).decode()

    where = run(sys.executable, "-c", "import foxapple; print(foxapple.__file__)")
    assert Path(where.strip()).is_relative_to(site)
    command = next(site.glob("*/foxapple" + ".exe" * (os.name == "nt")))
    for game in ("apples", "duet"):
        run(command, "match", game, "--bots", "easy,random", "--games", "1", "--out", game)
        last = json.loads(run(command, "replay", *(tmp_path / game).glob("*.json"), "--json"))
        assert last["result"]["reason"]
