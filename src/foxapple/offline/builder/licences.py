"""The step that writes ``licences.txt``: the notices that the software in the site requires."""

import argparse
import json
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from foxapple.offline.builder.downloads import npm_package, wheels
from foxapple.offline.builder.steps import HERE, ROOT, BuildError

# Pyodide's package holds no licence text, so those that NOTICE.txt names come from SPDX's list.
STANDARD = (
    *("MPL-2.0", "Python-2.0.1", "MIT", "BSD-2-Clause", "BSD-3-Clause"),
    *("Zlib", "bzip2-1.0.6", "Apache-2.0", "OFL-1.1"),
)


def write_licences(site: Path, _options: argparse.Namespace) -> None:
    """Write the notice, and after it every licence's text."""
    pyodide = npm_package("pyodide")
    notice = (HERE / "NOTICE.txt").read_text("utf-8")
    notice = notice.format(
        pyodide=json.loads((pyodide / "package.json").read_bytes())["version"],
        python=json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]["python"],
        libraries="\n".join("    " + " ".join(wheel.name.split("-")[:2]) for wheel in wheels()),
    )
    sections = [f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text.strip()}\n" for title, text in _texts()]
    # The byte order mark tells a browser the encoding, which a plain file server does not.
    (site / "licences.txt").write_text("\n".join([notice, *sections]), "utf-8-sig")


def _texts() -> Iterator[tuple[str, str]]:
    yield "Foxapple", (ROOT / "LICENSE").read_text("utf-8")
    for name in STANDARD:
        entry = npm_package("spdx-license-list") / "licenses" / f"{name}.json"
        yield name, json.loads(entry.read_bytes())["licenseText"]
    for wheel in wheels():
        with zipfile.ZipFile(wheel) as archive:
            names = [name for name in archive.namelist() if _is_licence(name)]
            if not names:
                raise BuildError(f"{wheel.name} holds no licence.")
            for name in names:
                yield name, archive.read(name).decode()
    for file in distribution("numba").files or ():
        if _is_licence(file.as_posix()):
            yield file.as_posix(), file.read_text("utf-8")


def _is_licence(path: str) -> bool:
    _, _, inside = path.partition(".dist-info/")
    return inside.upper().startswith(("LICEN", "COPYING", "NOTICE")) and not path.endswith("/")
