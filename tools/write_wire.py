"""Write the page's types of the wire from the operations' annotations. The checks run this first.

A Python type called ``XJson`` or ``X`` becomes the global ``X``. A game's view becomes the
parameter ``V``, and a type with a title takes that name from ``js/types/view.d.ts``.
"""

import json
import re
import sys

from msgspec import inspect

import foxapple.web.app  # noqa: F401  # it registers the server's own operations
from foxapple.games import GAMES
from foxapple.operations.friends import SetPhrase
from foxapple.operations.registry import OPERATIONS, Download
from foxapple.page import FOLDER
from foxapple.tables.views import TableFields
from foxapple.web.watcher import Push

TARGET = FOLDER / "js" / "types" / "wire.d.ts"
GENERIC = "<V extends GameView = GameView>"
PLAIN = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}
SPECIAL = {"View": "V", "TableView": "TableView<V>"}

declared: dict[str, str] = {}


def spell(kind: inspect.Type) -> str:
    """Return a type in TypeScript, and declare each model that it names."""
    match kind:
        case inspect.Metadata(type=inner, extra_json_schema=extra):
            return (extra or {}).get("title") or spell(inner)
        case inspect.LiteralType(values=values):
            return " | ".join(map(json.dumps, values))
        case inspect.UnionType(types=types):
            return " | ".join(map(spell, types))
        case inspect.CollectionType(item_type=item):
            return f"Array<{spell(item)}>"
        case inspect.DictType(key_type=key, value_type=value):
            return f"Record<{spell(key)}, {spell(value)}>"
        case inspect.TypedDictType() | inspect.StructType():
            return declare(kind)
    return PLAIN[type(kind)]


def declare(model: inspect.TypedDictType | inspect.StructType) -> str:
    name = model.cls.__name__.removesuffix("Json")
    fields = "".join(
        f"  {each.encode_name}{'' if each.required else '?'}: {spell(each.type)};\n"
        for each in model.fields
    )
    generic = bool(re.search(r"\bV\b", fields))
    if name != "TableView":
        text = f"interface {name}{GENERIC * generic} {{\n{fields}}}"
        if declared.setdefault(name, text) != text:
            sys.exit(f"Two types of the wire are called {name}.")
    return SPECIAL.get(name, name + "<V>" * generic)


def main() -> None:
    kinds = [kind for each in OPERATIONS for kind in each.hints.values()]
    models = [k for k in kinds if k is not Download and not hasattr(k, "describe_host")]
    for kind in (*models, TableFields):
        spell(inspect.type_info(kind))
    pushes = " | ".join(spell(inspect.type_info(each)) for each in Push.__args__)
    bots = sorted({name for game in GAMES.values() for name in game.bots})
    lines = [
        "// Written by tools/write_wire.py. Change the operations, not this file.",
        f"type Bot = {' | '.join(map(json.dumps, bots))};",
        f"type SetPhrase = {spell(inspect.type_info(SetPhrase))};",
        f"type Push{GENERIC} = {pushes};",
        *(declared[name] for name in sorted(declared)),
    ]
    TARGET.write_text("\n\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
