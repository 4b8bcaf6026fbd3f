"""What a built site and a server that hands it out must agree on."""

import hashlib
from pathlib import Path

FOR_SERVER = ".foxapple-server.json"
"""In a built site: its `source`, its `release`, every file's hash, and the `texts` that a server
hands out in place of those files that differ on a static host."""

_PACKAGE = Path(__file__).parents[1]
_KINDS = {".py", ".json", ".js", ".css", ".html", ".svg"}


def source_name() -> str:
    """Return a name for this state of all Foxapple's code and data."""
    digest = hashlib.sha256()
    paths = (path.relative_to(_PACKAGE) for path in _PACKAGE.rglob("*") if path.suffix in _KINDS)
    for name in sorted(path.as_posix() for path in paths if "__pycache__" not in path.parts):
        digest.update(name.encode() + (_PACKAGE / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
