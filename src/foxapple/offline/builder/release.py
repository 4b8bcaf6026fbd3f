"""The last step: it names this state of the site's files, and lists them in the service worker.

A server hands out the same files but three, so it gets a name and a service worker of its own.
"""

import argparse
import base64
import hashlib
import json
from pathlib import Path

from foxapple.offline.builder import sheets
from foxapple.offline.builder.steps import write_files
from foxapple.page import FOLDER
from foxapple.page.site import FOR_SERVER, source_name

_WORKER = "sw.js"
_RELEASE = "offline/release.js"
_HOSTING = "js/lib/hosting.js"


def write_release(site: Path, _options: argparse.Namespace | None = None) -> None:
    paths = {path.relative_to(site).as_posix(): path for path in site.rglob("[!.]*")}
    names = sorted(
        n for n, path in paths.items() if path.is_file() and n not in (_WORKER, _RELEASE)
    )
    hashes = {name: _hash(paths[name].read_bytes()) for name in names}
    on_demand = {name: hashes.pop(name) for name in names if name.startswith(f"{sheets.FOLDER}/")}
    _, texts = _named(site, hashes, on_demand)
    write_files(site, {name: text.encode() for name, text in texts.items()})

    hosting = (FOLDER / _HOSTING).read_text("utf-8")
    hashes[_HOSTING] = _hash(hosting.encode())
    release, texts = _named(site, hashes, {})
    served = {"source": source_name(), "release": release, "hashes": hashes}
    (site / FOR_SERVER).write_text(json.dumps(served | {"texts": texts | {_HOSTING: hosting}}))


def _named(
    site: Path, hashes: dict[str, str], on_demand: dict[str, str]
) -> tuple[str, dict[str, str]]:
    """Return the name of these files, and the two scripts that hold it."""
    release = hashlib.sha256(json.dumps([hashes, on_demand]).encode()).hexdigest()[:12]
    naming = f'export const RELEASE = "{release}";\n'
    files = hashes | {_RELEASE: _hash(naming.encode())}
    build = json.dumps({"release": release, "files": files, "onDemand": on_demand}, indent=2)
    parts = (site / "offline" / "service-worker.js", FOLDER / _WORKER)
    code = "\n".join(part.read_text("utf-8") for part in parts)
    return release, {_RELEASE: naming, _WORKER: f"const BUILD = {build};\n\n{code}"}


def _hash(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()
