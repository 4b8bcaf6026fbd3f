"""Build the page with its engine, for `foxapple serve --site` or for any file server."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from foxapple.offline.builder.engine import build_engine
from foxapple.offline.builder.licences import write_licences
from foxapple.offline.builder.page import server_address, write_page
from foxapple.offline.builder.release import write_release
from foxapple.offline.builder.sheets import write_sheets
from foxapple.offline.builder.steps import BuildError, say

STEPS = (build_engine, write_licences, write_page, write_sheets, write_release)
"""Each step takes the folder being built and the command line's options, and adds its files."""
CONTENTS = ".foxapple-site"
"""A file that lists what was built, so that the next build replaces nothing else."""


def read_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="run.py site", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to put the site")
    where = "for a static site: the Foxapple server to which it offers to carry its players"
    parser.add_argument("--server", type=server_address, metavar="URL", help=where)
    return parser.parse_args(arguments)


def build(options: argparse.Namespace) -> None:
    """Run every step. A failure leaves the folder as it was."""
    options.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as draft:
        for step in STEPS:
            step(Path(draft), options)
        publish(Path(draft), options.folder)


def publish(draft: Path, folder: Path) -> None:
    """Copy a finished build into the folder, in place of an earlier one."""
    listing = folder / CONTENTS
    earlier = listing.read_text("utf-8").splitlines() if listing.exists() else []
    names = sorted(path.name for path in draft.iterdir())
    for name in names:
        if name not in earlier and (folder / name).exists():
            raise BuildError(f"{folder / name} is in the way. Move it, or choose another folder.")
    for path in folder.iterdir():
        if path.name in earlier:
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
    listing.write_text("\n".join(names), "utf-8")
    for name in names:
        (shutil.copytree if (draft / name).is_dir() else shutil.copy)(draft / name, folder / name)


def main(arguments: list[str]) -> None:
    options = read_options(arguments)
    try:
        build(options)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    say(f"The site is in {options.folder}.")


if __name__ == "__main__":
    main(sys.argv[1:])
