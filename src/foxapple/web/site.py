"""The page with its engine, from a folder that ``run.py site`` built."""

from __future__ import annotations

import base64
import hashlib
from pathlib import Path
from typing import NamedTuple

import msgspec

from foxapple.core.errors import OptionError
from foxapple.page.site import FOR_SERVER, source_name
from foxapple.web.files import TYPES, Asset

_TYPES = TYPES | {".txt": "text/plain", ".woff": "font/woff"}
_WORKER = "offline/worker.js"
_WORKER_POLICY = (
    "default-src 'none'; script-src 'self' blob: 'unsafe-eval'; connect-src 'self' blob:"
)
"""A worker has a policy of its own. This one compiles Pyodide from the bytes that it unpacks."""


class _Build(msgspec.Struct):
    source: str
    release: str
    hashes: dict[str, str]
    texts: dict[str, str]


class Site(NamedTuple):
    """It is held in memory, so a new build in the same folder disturbs no running server."""

    release: str
    files: dict[str, Asset]


def read_site(folder: str) -> Site:
    """Raises `OptionError` unless the folder holds a whole build of this very Foxapple."""
    try:
        build = msgspec.json.decode(Path(folder, FOR_SERVER).read_bytes(), type=_Build)
    except (OSError, ValueError, msgspec.MsgspecError):
        older = Path(folder, "engine", "manifest.json").is_file()
        key = "error.serve.site.release" if older else "error.serve.site.missing"
        raise OptionError(key, folder=folder) from None
    if build.source != source_name():
        raise OptionError("error.serve.site.release", folder=folder)
    contents = {name: text.encode() for name, text in build.texts.items()}
    for name in sorted(build.hashes.keys() - contents.keys()):
        path = Path(folder, name)
        try:
            contents[name] = path.read_bytes()
            digest = base64.b64encode(hashlib.sha256(contents[name]).digest()).decode()
        except OSError:
            digest = ""
        if digest != build.hashes[name]:
            raise OptionError("error.serve.site.damaged", folder=folder, name=name)
    return Site(build.release, {name: _asset(name, data) for name, data in contents.items()})


def _asset(name: str, data: bytes) -> Asset:
    asset = Asset.of(data, _TYPES.get(Path(name).suffix, "application/octet-stream"))
    return asset._replace(policy=_WORKER_POLICY) if name == _WORKER else asset
