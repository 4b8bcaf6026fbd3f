"""run.py and the search for the tests' programs, with every installer replaced by a recorder."""

import importlib.util
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def load(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class Clone:
    """A copy of run.py whose commands are written down, and fail if they hold `failing`."""

    failing = None

    def __init__(self, folder):
        for name in ("run.py", "pyproject.toml", "requirements-dev.txt"):
            (folder / name).write_bytes((ROOT / name).read_bytes())
        self.script = load(folder / "run.py")
        self.script.succeeds, self.script.hand_over = self.succeeds, sys.exit

    def succeeds(self, *command):
        self.steps.append(command[2])
        Path(self.script.PYTHON).parent.mkdir(parents=True, exist_ok=True)
        Path(self.script.PYTHON).touch()
        return not (self.failing and any(part.startswith(self.failing) for part in command))

    def run(self, *arguments):
        """The set-up steps, and the command or the message that it ended with."""
        self.steps = []
        with pytest.raises(SystemExit) as end:
            self.script.main(list(arguments))
        return self.steps, end.value.code


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    return Clone(tmp_path)


def test_it_installs_once_and_again_when_the_dependencies_change(clone):
    steps, command = clone.run("replay", "a b.json")
    assert (steps, command[-3:]) == (["venv", "pip"], ["foxapple", "replay", "a b.json"])
    assert clone.run()[0] == []
    Path(clone.script.PROJECT).write_text("changed")
    assert clone.run()[0] == ["pip"]


def test_the_tools_are_installed_only_for_the_tests(clone):
    clone.run()
    steps, command = clone.run("test", "-k", "dog")
    assert steps == ["pip", "uv"]
    assert (Path(command[1]).name, command[2:]) == ("check.py", ["-k", "dog"])
    assert clone.run("test")[0] == []


@pytest.mark.parametrize(("failing", "advice"), [("venv", "python3-venv"), ("pip", "network")])
def test_a_failed_step_gets_advice_and_is_tried_again(clone, failing, advice):
    clone.failing = failing
    assert advice in clone.run()[1]
    clone.failing = None
    assert clone.run()[0][0] == failing


def test_a_system_without_numba_is_told_so_and_a_full_disk_is_not(clone):
    clone.failing = ("--editable", "numba>=")
    assert "no ready-made package" in clone.run()[1]
    clone.failing = "--editable"
    assert "disk space" in clone.run()[1]


def test_an_old_python_is_told_so(clone):
    clone.script.OLDEST = (99,)
    steps, message = clone.run()
    assert steps == [] and "needs Python 3.11" in message


@pytest.mark.parametrize(
    ("source", "tried"),
    [
        ("path", []),
        ("playwright", ["playwright"]),
        ("chromium-headless-shell", ["playwright", "chromium-headless-shell"]),
        ("chromium", ["playwright", "chromium-headless-shell", "chromium"]),
        (None, ["playwright", "chromium-headless-shell", "chromium"]),
    ],
)
def test_the_browser_comes_from_the_first_source_that_has_one(source, tried):
    programs, calls = load(ROOT / "tools" / "programs.py"), []

    def ask(name):
        calls.append(name)
        return name if name == source else None

    programs.first_working = lambda names: source if source in ("path", *calls[1:]) else None
    programs.playwright_chromium = lambda: ask("playwright")
    programs.apt_install = ask
    assert (programs.chromium(), calls) == (source, tried)


@pytest.mark.parametrize("installable", [True, False])
def test_only_the_missing_engines_are_installed_and_a_failure_is_told(installable):
    programs, asked = load(ROOT / "tools" / "programs.py"), []
    packages = programs.ENGINE_PACKAGES | {"geckodriver": "geckodriver"}
    programs.apt_install = programs.conda_install = lambda *names: asked.extend(names)
    programs.engine_program = lambda name: (
        name == "Xvfb" or (installable and packages[name] in asked)
    )
    assert programs.engines() == installable
    assert asked == ["webkit2gtk-driver", "firefox-esr", "geckodriver"]


def test_the_pins_are_names_and_versions_only():
    for line in (ROOT / "requirements-dev.txt").read_text().splitlines():
        assert re.fullmatch(r"|#.*|[\w.-]+==[\w.]+(; sys_platform != 'win32')?", line)


def test_the_site_gets_its_own_tools_once(clone, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "")
    clone.run()
    steps, command = clone.run("site", "a b")
    assert (steps, command[-2:]) == (["pip"], ["foxapple.offline.builder", "a b"])
    assert clone.run("site", "a b")[0] == []
