"""The public routes' OpenAPI description, and a page drawn from it that needs no network.

The description is the released contract, so it is kept as a file. Tests hold the server to it.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from foxapple.core.parsing import Json

DESCRIPTION = Path(__file__).with_name("openapi.json")

_STYLE = """\
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 56rem; margin: auto; padding: 1rem; overflow-wrap: anywhere; }
h2 { margin-top: 2.5rem; font: bold 1.15rem ui-monospace, monospace; }
table { width: 100%; margin: 1rem 0; border-collapse: collapse; }
caption { font-weight: bold; text-align: left; }
th, td { padding: 0.3rem 0.8rem 0.3rem 0; border-top: 1px solid #8886; }
th, td { text-align: left; vertical-align: top; }
th { width: 6rem; font: 1rem ui-monospace, monospace; }
"""


def _read_description(request: Request) -> Response:
    return Response(DESCRIPTION.read_bytes(), media_type="application/json")


def _read_style(request: Request) -> Response:
    return Response(_STYLE, media_type="text/css")


def _read_page(request: Request) -> Response:
    return HTMLResponse("\n".join(_page(json.loads(DESCRIPTION.read_bytes()))))


ROUTES = [
    Route("/openapi.json", _read_description),
    Route("/docs.css", _read_style),
    Route("/docs", _read_page),
]


def _page(schema: Json) -> Iterator[str]:
    title = escape(schema["info"]["title"])
    yield f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield '<link rel="stylesheet" href="docs.css"><link rel="icon" href="art/icon.svg">'
    yield f"<main><h1>{title}</h1><p>{escape(schema['info']['description'])}</p>"
    yield '<p>For tools: <a href="openapi.json">openapi.json</a>.</p>'
    for path, item in schema["paths"].items():
        for method, operation in item.items():
            yield f"<h2>{method.upper()} {escape(path)}</h2>"
            yield f"<p>{escape(operation['description'])}</p>"
            answers = operation["responses"]
            yield _table("Request", _fields(schema, operation.get("requestBody", {})))
            yield _table("Answer", _fields(schema, answers["200"]))
            yield _table("Status", {code: each["description"] for code, each in answers.items()})
    yield "</main></html>"


def _fields(schema: Json, part: Json) -> dict[str, str]:
    """The described fields of a request's or an answer's model."""
    reference = part.get("content", {}).get("application/json", {}).get("schema", {}).get("$ref")
    if not reference:
        return {}
    model = schema["components"]["schemas"][reference.rpartition("/")[2]]
    rows = {}
    for name, field in model["properties"].items():
        if "description" in field:
            kinds = " or ".join(kind["type"] for kind in field.get("anyOf", [field]))
            optional = "" if name in model.get("required", ()) else ", optional"
            rows[name] = f"({kinds}{optional}) {field['description']}"
    return rows


def _table(caption: str, rows: dict[str, str]) -> str:
    cells = (f'<tr><th scope="row">{escape(k)}<td>{escape(v)}' for k, v in rows.items())
    return f"<table><caption>{caption}</caption>{''.join(cells)}</table>" if rows else ""
