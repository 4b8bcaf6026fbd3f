"""The public routes' OpenAPI description, and a page drawn from it that needs no network."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from html import escape

from fastapi import APIRouter, FastAPI, Response
from fastapi.responses import HTMLResponse, JSONResponse

from foxapple.core.parsing import Json
from foxapple.web import public

router = APIRouter(include_in_schema=False)

_INTRODUCTION = (
    "Play 22 Apples and The Fox in the Forest Duet from a program: create or join a table, read "
    "your view, and send one of its legal moves with its version, until the view has a result. "
    "Bodies are JSON. A seat's token travels as Authorization: Bearer TOKEN."
)
_REFUSALS = {
    "4XX": "Another refusal, such as 413 for too large a body, or 429 for a limit reached.",
    "503": "The database is full or cannot be reached.",
}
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


def describe(*routers: APIRouter) -> Json:
    """The OpenAPI description of some routes."""
    app = FastAPI(title="Foxapple HTTP interface", version="1", description=_INTRODUCTION)
    for each in routers:
        app.include_router(each)
    schema = app.openapi()
    components = schema["components"]
    components["securitySchemes"] = {"seat": {"type": "http", "scheme": "bearer"}}
    # FastAPI lists its own kind of 422, which this server never sends.
    for name in ("HTTPValidationError", "ValidationError"):
        components["schemas"].pop(name, None)
    refusal = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    for operation in (op for item in schema["paths"].values() for op in item.values()):
        answers = operation["responses"]
        if "HTTPValidationError" in str(answers.get("422")):
            del answers["422"]
        answers |= {code: {"description": t, "content": refusal} for code, t in _REFUSALS.items()}
    return schema


@cache
def _public() -> Json:
    return describe(public.router)


@router.get("/openapi.json")
def read_description() -> JSONResponse:
    return JSONResponse(_public())


@router.get("/docs.css")
def read_style() -> Response:
    return Response(_STYLE, media_type="text/css")


@router.get("/docs")
def read_page() -> HTMLResponse:
    return HTMLResponse("\n".join(_page(_public())))


def _page(schema: Json) -> Iterator[str]:
    title = escape(schema["info"]["title"])
    yield f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield '<link rel="stylesheet" href="/docs.css"><link rel="icon" href="/art/icon.svg">'
    yield f"<main><h1>{title}</h1><p>{escape(schema['info']['description'])}</p>"
    yield '<p>For tools: <a href="/openapi.json">openapi.json</a>.</p>'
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
