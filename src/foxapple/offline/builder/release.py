"""The last step: it names this state of the site's files, and lists them in the service worker."""

import argparse
import base64
import hashlib
import json
from pathlib import Path

from foxapple.offline.builder import sheets

_WORKER = "sw.js"
_RELEASE = "offline/release.js"


def write_release(site: Path, _options: argparse.Namespace | None = None) -> None:
    paths = {path.relative_to(site).as_posix(): path for path in site.rglob("[!.]*")}
    names = sorted(
        n for n, path in paths.items() if path.is_file() and n not in (_WORKER, _RELEASE)
    )
    hashes = {name: _hash(site / name) for name in names}
    release = hashlib.sha256(json.dumps(hashes).encode()).hexdigest()[:12]
    (site / _RELEASE).write_text(f'export const RELEASE = "{release}";\n', "utf-8")
    hashes[_RELEASE] = _hash(site / _RELEASE)
    on_demand = {name: hashes.pop(name) for name in names if name.startswith(f"{sheets.FOLDER}/")}
    build = json.dumps({"release": release, "files": hashes, "onDemand": on_demand}, indent=2)
    code = (site / "offline" / "service-worker.js").read_text("utf-8")
    (site / _WORKER).write_text(f"const BUILD = {build};\n\n{code}", "utf-8")


def _hash(path: Path) -> str:
    return base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
