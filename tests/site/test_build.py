import json
import re

import pytest

from foxapple.offline.builder import steps
from foxapple.offline.builder.__main__ import publish
from foxapple.offline.builder.downloads import WHEEL_PINS
from foxapple.offline.builder.engine import collected_files
from foxapple.offline.builder.steps import ROOT, BuildError, cached, write_files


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
    for name in ("stackframe", "error-stack-parser", "MiniLZ4", "nanotar", "xz-decompress"):
        assert name in text
    for phrase in ("Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION", "numba-"):
        assert phrase in text


def test_the_engine_lacks_only_the_libraries_that_a_server_alone_needs():
    missing = set(json.loads((collected_files() / "report.json").read_bytes())["missing"])
    # Plurals (which the page words itself), secrets, locks, PostgreSQL, PDFs and QR codes.
    assert missing <= {
        "babel",
        "cryptography",
        "filelock",
        "psycopg",
        "pymupdf_fonts",
        "reportlab",
        "segno",
    }


def test_no_release_candidate_is_shipped():
    assert all(re.fullmatch(r"[\d.]+", version) for version in pins(WHEEL_PINS).values())


def test_a_new_build_replaces_the_old_one_and_nothing_else(tmp_path):
    target = write_files(tmp_path / "site", {"CNAME": b"mine"})
    publish(write_files(tmp_path / "1", {"engine/old": b"1", "gone.txt": b"1"}), target)
    publish(write_files(tmp_path / "2", {"engine/new": b"2"}), target)
    assert {path.name for path in target.rglob("[!.]*")} == {"CNAME", "engine", "new"}
    with pytest.raises(BuildError, match="CNAME is in the way"):
        publish(write_files(tmp_path / "3", {"CNAME": b"3", "engine/newer": b"3"}), target)
    assert (target / "CNAME").read_bytes() == b"mine" and (target / "engine" / "new").exists()


def test_a_failed_step_is_not_cached_and_a_finished_one_is(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "CACHE", tmp_path)

    def failing(folder):
        (folder / "half").touch()
        raise BuildError

    with pytest.raises(BuildError):
        cached("step", ["1"], failing)
    first = cached("step", ["1"], lambda folder: (folder / "whole").touch())
    assert [path.name for path in cached("step", ["1"], failing).iterdir()] == ["whole"]
    assert cached("step", ["2"], lambda folder: None).exists() and not first.exists()
