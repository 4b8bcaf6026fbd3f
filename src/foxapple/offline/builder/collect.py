"""Runs in Pyodide, and copies what the engine imports from /work/all to /work/used, as bytecode.

It starts the host, and then imports all that Foxapple's loaded modules name, also inside functions.
Whatever has loaded by then is shipped, with the data files of Foxapple's loaded packages.
"""

import ast
import json
import re
import runpy
import shutil
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from py_compile import PycInvalidationMode, compile

ALL, USED = Path("/work/all"), Path("/work/used")
# Python and the libraries load these by themselves, and only at need.
LOADED_LATE = ("_strptime", "encodings.ascii", "encodings.latin_1", "encodings.unicode_escape")
UNICODE = ("8_sig", "16", "16_be", "16_le", "32", "32_be", "32_le")


def loaded_files() -> set[Path]:
    """Return the file of every loaded module, by its place in `ALL`."""
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    origins = [spec.origin for spec in specs if spec and spec.has_location]
    return {ALL / re.sub(r"^/lib/python\d+\.zip/", "", origin) for origin in origins}


def statements(source: Path) -> Iterator[str]:
    """Yield each import in a file as a statement, with those that `game_part` makes."""
    for node in ast.walk(ast.parse(source.read_bytes())):
        match node:
            case ast.Import() | ast.ImportFrom():
                yield ast.unparse(node)
            case ast.Call(ast.Name("game_part"), [_, ast.Constant(part)]):
                yield f"for game in GAMES.values(): game_part(game, {part!r})"


def data_files(package: Path) -> Iterator[Path]:
    """Yield a package's files other than its modules. Alembic runs its scripts from source."""
    for path in package.iterdir():
        if path.is_dir() and not (path / "__init__.py").exists():
            yield from path.rglob("*.*")
        elif path.is_file() and (path.suffix != ".py" or path.name == "env.py"):
            yield path


def follow_imports() -> tuple[set[Path], set[str]]:
    """Import all that can be. Return Foxapple's data files, and the libraries that are missing."""
    read: set[Path] = set()
    missing: set[str] = set()
    games = import_module("foxapple.games")
    while True:
        own = {path for path in loaded_files() if path.is_relative_to(ALL / "foxapple")}
        data = {file for path in own if path.stem == "__init__" for file in data_files(path.parent)}
        if not (unread := {path for path in own | data if path.suffix == ".py"} - read):
            return data, missing
        for source in sorted(unread):
            read.add(source)
            if source.parent.name == "versions":
                runpy.run_path(str(source))  # A migration must load, or no old database would open.
            for statement in statements(source):
                try:
                    exec(statement, {"GAMES": games.GAMES, "game_part": games.game_part})
                except ModuleNotFoundError as error:
                    missing.add(str(error.name))


def main() -> None:
    sys.path.append(str(ALL))
    offline = import_module("foxapple.offline")
    extensions = [str(path.relative_to(ALL)) for path in loaded_files() if path.suffix == ".so"]
    offline.Host("/tmp/games.db").request("GET", "games")
    for name in (*LOADED_LATE, *(f"encodings.utf_{form}" for form in UNICODE)):
        import_module(name)
    data, missing = follow_imports()
    for kernel in import_module("foxapple.kernel").KERNELS.values():
        kernel.load()
    for path in loaded_files() | data:
        name = path.relative_to(ALL).as_posix()
        (USED / name).parent.mkdir(parents=True, exist_ok=True)
        if path in data or path.suffix != ".py":
            shutil.copyfile(path, USED / name)
        else:
            # The libraries do without docstrings and assertions. Foxapple runs as it is tested.
            level, mode = (
                0 if name.startswith("foxapple/") else 2,
                PycInvalidationMode.UNCHECKED_HASH,
            )
            compile(str(path), f"{USED / name}c", name, True, level, mode)
    report = {"extensions": sorted(extensions), "missing": sorted(missing)}
    Path("/work/report.json").write_text(json.dumps(report))


if __name__ == "__main__":
    main()
