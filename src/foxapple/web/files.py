"""The page's own files and catalogues, compressed once and revalidated by ETag.

Static-file libraries serve compressed copies only where a build step has left them beside the
originals. The page has no build step, an install may be read-only, and some files are made here.
"""

from __future__ import annotations

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from foxapple.locales import FOLDERS, LANGUAGES
from foxapple.page import FOLDER, font, page_catalogue

# Our own list, since the system's may call JavaScript plain text.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_PATH = re.compile(r"(?:/[A-Za-z0-9_-]{1,64}){1,8}(?:\.[a-z0-9]{1,16}){1,2}")


class Asset(NamedTuple):
    plain: bytes
    packed: bytes
    media_type: str
    tag: str
    policy: str = ""
    """A content security policy, in place of the page's."""

    @classmethod
    def of(cls, data: bytes, media_type: str) -> Asset:
        tag = f'W/"{hashlib.blake2s(data, digest_size=12).hexdigest()}"'
        packed = data if media_type.endswith("octet-stream") else gzip.compress(data, mtime=0)
        return cls(data, packed, media_type, tag)

    def answer(self, request: Request) -> Response:
        headers = {"ETag": self.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if self.policy:
            headers["Content-Security-Policy"] = self.policy
        if self.tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        data = self.plain
        if "gzip" in request.headers.get("accept-encoding", "") and len(self.packed) < len(data):
            data, headers["Content-Encoding"] = self.packed, "gzip"
        return Response(data, headers=headers, media_type=self.media_type)


@cache
def release() -> str:
    """Return a name for this state of the page's files, by which an open tab notices an update."""
    files = [
        *(path for path in FOLDER.rglob("*.*") if path.suffix in TYPES),
        *(path for folder in FOLDERS for path in folder.glob("*/*.json")),
    ]
    content = b"".join(path.read_bytes() for path in sorted(files))
    return hashlib.blake2s(content, digest_size=6).hexdigest()


def _read_catalogue(request: Request) -> Response:
    if (lang := request.path_params["lang"]) not in LANGUAGES:
        raise HTTPException(404)
    return _catalogue(lang).answer(request)


def _read_font(request: Request) -> Response:
    return _font().answer(request)


ROUTES = [Route("/locales/{lang}.json", _read_catalogue), Route(f"/{font.PATH}", _read_font)]


def own_file(name: str) -> Asset | None:
    path = FOLDER / name
    if _PATH.fullmatch(f"/{name}") and path.suffix in TYPES and path.is_file():
        return _file(path, path.stat().st_mtime_ns)
    return None


async def serve_file(
    find: Callable[[str], Asset | None], scope: Scope, receive: Receive, send: Send
) -> None:
    """The router's last resort, so that a wrong method on a real route is still a 405."""
    if scope["type"] == "websocket":
        return await send({"type": "websocket.close"})
    if scope["path"].startswith("/#/"):  # a chat app has written a link's "#" as "%23"
        up = "../" * (scope["raw_path"].count(b"/") - 1)
        return await RedirectResponse(f"./{up}#{quote(scope['path'][2:])}")(scope, receive, send)
    if not (asset := find(scope["path"].removeprefix("/") or "index.html")):
        raise HTTPException(404)
    if scope["method"] not in ("GET", "HEAD"):
        raise HTTPException(405, headers={"Allow": "GET, HEAD"})
    return await asset.answer(Request(scope))(scope, receive, send)


@lru_cache(maxsize=512)
def _file(path: Path, changed: int) -> Asset:
    return Asset.of(path.read_bytes(), TYPES[path.suffix])


@lru_cache
def _catalogue(lang: str) -> Asset:
    return Asset.of(page_catalogue(lang).encode(), TYPES[".json"])


@cache
def _font() -> Asset:
    return Asset.of(font.headings_font(), "font/woff")
