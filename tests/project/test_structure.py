"""The shape of the source: its modules import each other in one direction, and few name a game."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp

import foxapple
from foxapple.games import GAMES


def circle(imports):
    """Some modules that import each other in a circle, or None."""
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return None


def imports_of(package):
    """Every import counts, also one inside a function or for the type checker alone."""
    graph = grimp.build_graph(package, cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_no_modules_import_each_other_in_a_circle():
    imports = imports_of("foxapple")
    assert "foxapple.core.errors" in imports["foxapple.core.parsing"]
    assert circle(imports) is None


def test_a_circle_for_the_type_checker_alone_is_found(tmp_path, monkeypatch):
    package = tmp_path / "circular"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "a.py").write_text("import circular.b")
    (package / "b.py").write_text("import typing\nif typing.TYPE_CHECKING:\n    import circular.a")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(circle(imports_of("circular"))) == {"circular.a", "circular.b"}


def test_only_the_registries_and_the_released_names_mention_a_game():
    source = Path(foxapple.__file__).parent
    own = [source / folder / name for folder in ("", "page/games") for name in GAMES]
    names = re.compile(rf"(?i)(?<![a-z])({'|'.join(GAMES)})")
    shared = [
        file
        for file in source.rglob("*.*")
        if file.suffix in (".py", ".js", ".ts", ".css", ".html", ".json")
        and not any(map(file.is_relative_to, own))
    ]
    naming = {
        f.relative_to(source).as_posix() for f in shared if names.search(f.read_text("utf-8"))
    }
    assert naming == {
        "games.py",
        "page/games/index.js",
        "__init__.py",
        "envs/apples_v0.py",
        "envs/duet_v0.py",
        "operations/play.py",  # these three describe the public routes
        "tables/setup.py",
        "web/docs.py",
        "results/preferences.py",  # the first release stored one game's puzzles under no name
    }
