"""The public routes' OpenAPI description, made from their operations, and a page drawn from it."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from foxapple.core.parsing import Json
from foxapple.operations.refusals import RefusalJson
from foxapple.operations.registry import OPERATIONS, Operation
from foxapple.web.responses import json_response

_ABOUT = (
    "Play 22 Apples and The Fox in the Forest Duet from a program: create or join a table, read"
    " your view, and send one of its legal moves with its version, until the view has a result."
    " Bodies are JSON. A seat's token travels as Authorization: Bearer TOKEN."
)
_REFUSALS = {
    "401": "No token, or not one of this table.",
    "403": "The other seat's move, an invite that is not valid, or a record that is still secret.",
    "404": "No such table.",
    "409": "The version is stale: read the view again.",
    "422": "An illegal move, a bad option, a near miss of a field, or malformed JSON.",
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


@cache
def description() -> Json:
    """Return the OpenAPI file. Of each model it has only the fields with a description."""
    public = [each for each in OPERATIONS if each.public]
    kinds = [
        RefusalJson,
        *(kind for each in public for kind in (_body(each), each.hints["return"])),
    ]
    (refusal, *schemas), models = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    for model in models.values():
        if shown := {k: v for k, v in model["properties"].items() if "description" in v}:
            model.update(properties=shown, required=[k for k in model["required"] if k in shown])
    refusals = {code: _content(refusal) | {"description": text} for code, text in _REFUSALS.items()}
    health = {"200": {"description": "Moves can be saved, and bots move."}, "503": refusals["503"]}
    paths: Json = {}
    for each, body, answer in zip(public, schemas[::2], schemas[1::2], strict=True):
        table = {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}
        paths.setdefault(f"/api/{each.path}", {})[each.method.lower()] = {
            "operationId": each.function.__name__,
            "description": inspect.getdoc(each.function),
            "parameters": [table] if "{id}" in each.path else [],
            **(
                {} if each.method == "GET" else {"requestBody": _content(body) | {"required": True}}
            ),
            "responses": {"200": _content(answer) | {"description": "Done."}} | refusals,
            "security": [{"seat": []}, {}],
        }
    paths["/healthz"] = {"get": {"description": "Check the server.", "responses": health}}
    schemes = {"seat": {"type": "http", "scheme": "bearer"}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Foxapple HTTP interface", "description": _ABOUT, "version": "1"},
        "paths": paths,
        "components": {"schemas": _reached(models, paths), "securitySchemes": schemes},
    }


def _body(operation: Operation) -> Any:
    fields = [
        (name, kind) if name in operation.required else (name, kind, msgspec.UNSET)
        for name, kind in operation.kinds.items()
        if f"{{{name}}}" not in operation.path
    ]
    return msgspec.defstruct(operation.function.__name__.title().replace("_", ""), fields)


def _content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


def _reached(models: Json, start: object) -> Json:
    """Return the models that `start` refers to, and those that they do."""
    found = {name: model for name, model in models.items() if f"schemas/{name}'" in str(start)}
    return (
        found | _reached({k: v for k, v in models.items() if k not in found}, found)
        if found
        else {}
    )


def _read_description(request: Request) -> Response:
    return json_response(description())


def _read_style(request: Request) -> Response:
    return Response(_STYLE, media_type="text/css")


def _read_page(request: Request) -> Response:
    return HTMLResponse("\n".join(_page(description())))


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
            kinds = " or ".join(
                kind.get("type", "string" if "enum" in kind else "object")
                for kind in field.get("anyOf", [field])
            )
            optional = "" if name in model.get("required", ()) else ", optional"
            rows[name] = f"({kinds}{optional}) {field['description']}"
    return rows


def _table(caption: str, rows: dict[str, str]) -> str:
    cells = (f'<tr><th scope="row">{escape(k)}<td>{escape(v)}' for k, v in rows.items())
    return f"<table><caption>{caption}</caption>{''.join(cells)}</table>" if rows else ""
