"""Find, or get, the programs that the tests need and pip cannot install."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from glob import glob
from pathlib import Path

NO_CHROMIUM = """The browser tests need Chromium or Chrome. Install one, or set FOXAPPLE_CHROMIUM.
  Debian: sudo apt install chromium        Fedora: sudo dnf install chromium
  macOS:  brew install google-chrome       Windows: winget install Google.Chrome"""
NO_POSTGRES = """The storage tests need PostgreSQL's initdb and postgres, installed or on PATH.
  Debian, Ubuntu: sudo apt install postgresql    Fedora: sudo dnf install postgresql-server
  macOS: brew install postgresql@17              Windows: winget install PostgreSQL.PostgreSQL.17"""
NO_ENGINES = """tests/engines needs Linux, with WebKitGTK, Xvfb, Firefox and geckodriver.
  Debian: sudo apt install webkit2gtk-driver xvfb firefox-esr
  geckodriver: put it on PATH, or install micromamba, which then gets it from conda-forge
Its tests fail without these. To leave them out: python run.py test --ignore tests/engines"""

# Each program that drives WebKit or Firefox, and Debian's package of it.
ENGINE_PACKAGES = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb", "firefox": "firefox-esr"}
CONDA_PREFIX = Path(sys.prefix, "conda-forge")

# The shell runs the tests twice as fast: a whole browser draws its toolbar for every new visitor.
PACKAGES = ("chromium-headless-shell", "chromium")
BROWSERS = (
    *PACKAGES,
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
POSTGRES_FOLDERS = (
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/Applications/Postgres.app/Contents/Versions/*/bin",
    "C:/Program Files/PostgreSQL/*/bin",
)


def chromium() -> str | None:
    """A browser: the user's, else Playwright's own download, else the system's package."""
    if found := installed_chromium() or playwright_chromium():
        return found
    return installed_chromium() if any(map(apt_install, PACKAGES)) else None


def installed_chromium() -> str | None:
    return first_working([os.environ.get("FOXAPPLE_CHROMIUM", ""), *BROWSERS])


def engines() -> bool:
    """Whether WebKit and Firefox can be driven, after installing what is missing."""
    missing = [package for name, package in ENGINE_PACKAGES.items() if not engine_program(name)]
    if missing:
        apt_install(*missing)
    if not engine_program("geckodriver"):
        conda_install("geckodriver")
    return all(map(engine_program, [*ENGINE_PACKAGES, "geckodriver"]))


def engine_program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path=CONDA_PREFIX / "bin")


def postgres() -> str | None:
    """The folder of PostgreSQL's server programs, which packages often keep off PATH."""
    found = find_initdb() or (find_initdb() if apt_install("postgresql") else None)
    return found and str(Path(found).resolve().parent)


def find_initdb() -> str | None:
    folders = [folder for pattern in POSTGRES_FOLDERS for folder in sorted(glob(pattern))[::-1]]
    return shutil.which("initdb", path=os.pathsep.join([*os.get_exec_path(), *folders]))


def playwright_chromium() -> str | None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    if not os.path.exists(path) and not os.environ.get("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD"):
        print("Downloading Playwright's Chromium.", flush=True)
        succeeds(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")
    return first_working([path])


def first_working(names: Iterable[str]) -> str | None:
    """A browser may lack its libraries, or be Ubuntu's stub. On Windows, asking opens a window."""
    paths = filter(None, map(shutil.which, names))
    return next((path for path in paths if os.name == "nt" or succeeds(path, "--version")), None)


def apt_install(*packages: str) -> bool:
    """Only root can, unasked: this is for containers and CI."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    print(f"Installing the system's packages: {', '.join(packages)}.", flush=True)
    succeeds("apt-get", "update")
    install = ("apt-get", "install", "--yes", "--no-install-recommends", *packages)
    return succeeds("env", "DEBIAN_FRONTEND=noninteractive", *install)


def conda_install(package: str) -> bool:
    """Install a program that Debian lacks into the virtual environment, where micromamba is."""
    if not shutil.which("micromamba"):
        return False
    print(f"Installing conda-forge's {package} package.", flush=True)
    channel = ("--override-channels", "--channel", "conda-forge")
    return succeeds(
        "micromamba", "create", "--yes", "--prefix", str(CONDA_PREFIX), *channel, package
    )


def succeeds(*command: str) -> bool:
    quiet = subprocess.DEVNULL
    try:
        return subprocess.call(command, stdin=quiet, stdout=quiet, timeout=600) == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
