import ast
import re
import sys

import pytest

from tools.site import contents, workshop
from tools.site.__main__ import publish
from tools.site.archives import write_files
from tools.site.downloads import WHEEL_PINS
from tools.site.workshop import ROOT, BuildError, cached


def pins(path):
    return dict(re.findall(r"(?m)^([\w-]+)==([\w.]+)", path.read_text("utf-8")))


def test_it_ships_the_versions_that_are_tested():
    shipped, tested = pins(WHEEL_PINS), pins(ROOT / "requirements-dev.txt")
    # The NumPy that is built for Pyodide needs a newer Python than Foxapple does.
    shared = shipped.keys() & tested.keys() - {"numpy"}
    assert "sqlalchemy" in shared
    assert {name: shipped[name] for name in shared} == {name: tested[name] for name in shared}


def test_everything_shipped_has_its_licence(site):
    text = (site / "licences.txt").read_text("utf-8-sig")
    for name, version in pins(WHEEL_PINS).items():
        assert f"{name.replace('-', '_')}-{version}.dist-info/" in text
    for phrase in ("Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION", "numba-"):
        assert phrase in text


def test_the_engine_has_what_its_code_imports_even_inside_functions():
    code = [text for name, text in contents.own_files().items() if name.endswith(".py")]
    imported = set()
    for node in (node for text in code for node in ast.walk(ast.parse(text))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module)
    files = contents.own_files() | contents.libraries() | contents.standard_library()
    shipped = {re.sub(r"(/__init__)?\.py$", "", name).replace("/", ".") for name in files}
    built_in = {"collections.abc", "itertools", "math", "sys", "time", "unicodedata"}
    # Older databases, plurals (which the page words itself), PostgreSQL, compiling and PDFs.
    server_only = {"alembic", "babel", "psycopg", "foxapple.kernel.native", "foxapple.paper"}
    server_only |= {"foxapple.profiles.sealing"}  # it needs cryptography
    assert imported - shipped - built_in - set(sys.builtin_module_names) == server_only


def test_a_new_build_replaces_the_old_one_and_nothing_else(tmp_path):
    target = write_files(tmp_path / "site", {"CNAME": b"mine"})
    publish(write_files(tmp_path / "1", {"engine/old": b"1", "gone.txt": b"1"}), target)
    publish(write_files(tmp_path / "2", {"engine/new": b"2"}), target)
    assert {path.name for path in target.rglob("[!.]*")} == {"CNAME", "engine", "new"}
    with pytest.raises(BuildError, match="CNAME is in the way"):
        publish(write_files(tmp_path / "3", {"CNAME": b"3", "engine/newer": b"3"}), target)
    assert (target / "CNAME").read_bytes() == b"mine" and (target / "engine" / "new").exists()


def test_a_failed_step_is_not_cached_and_a_finished_one_is(tmp_path, monkeypatch):
    monkeypatch.setattr(workshop, "CACHE", tmp_path)

    def failing(folder):
        (folder / "half").touch()
        raise BuildError

    with pytest.raises(BuildError):
        cached("step", ["1"], failing)
    first = cached("step", ["1"], lambda folder: (folder / "whole").touch())
    assert [path.name for path in cached("step", ["1"], failing).iterdir()] == ["whole"]
    assert cached("step", ["2"], lambda folder: None).exists() and not first.exists()
