"""The step that builds ``engine/``: Python, the libraries, Foxapple and the script that boots them.

Each part is one compressed file, named by its content, so an update fetches only what has changed.
"""

import argparse
import hashlib
import json
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.site import contents
from tools.site.archives import (
    SCRIPTS,
    as_zip,
    compiled,
    compress,
    in_pyodide,
    pack,
    unpack,
    write_files,
    zstandard,
)
from tools.site.downloads import NPM_PINS, WHEEL_PINS, npm_package, pyodide_info
from tools.site.kernels import kernel_module
from tools.site.workshop import HERE, cached, say

_RECIPE = (
    HERE / "engine.py",
    HERE / "archives.py",
    HERE / "contents.py",
    *sorted(SCRIPTS.glob("*.*")),
)
_PYODIDE = {"loader": "pyodide.mjs", "runtime": "pyodide.asm.mjs", "python": "pyodide.asm.wasm"}


def build_engine(site: Path, _options: argparse.Namespace) -> None:
    """Write the parts, ``manifest.json``, which lists them, and ``boot.js``."""
    with ThreadPoolExecutor(1) as pool:
        kernels = pool.submit(kernel_module)
        third_party = _third_party()
    parts = {path.name: path.read_bytes() for path in sorted((third_party / "parts").iterdir())}
    parts["foxapple"] = _own_part(kernels.result(), third_party)
    files, listed = {}, {}
    for part, content in parts.items():
        # Not ".gz", which some hosts send with a header that makes the browser inflate it.
        name = f"{part}-{hashlib.sha256(content).hexdigest()[:12]}.bin"
        files[name], listed[part] = content, {"file": name, "bytes": len(content)}
    manifest = {"parts": listed, "pyodide": pyodide_info()}
    files["manifest.json"] = json.dumps(manifest, indent=2).encode()
    shutil.copy(HERE / "boot.js", write_files(site / "engine", files))
    say(f"The engine is {sum(map(len, files.values())) / 1e6:.1f} MB.")


def _third_party() -> Path:
    """Return a folder with the finished `parts`, and the uncompressed `stdlib` and `libraries`."""

    def make(folder: Path) -> None:
        parts = {part: (npm_package("pyodide") / n).read_bytes() for part, n in _PYODIDE.items()}
        sources = contents.libraries()
        say("Compiling the libraries.")
        stdlib, libraries = as_zip(compiled(contents.standard_library())), pack(compiled(sources))
        parts |= {"stdlib": stdlib, "libraries": zstandard(libraries)}
        write_files(folder, {"stdlib": stdlib, "libraries": libraries})
        write_files(folder / "parts", {part: compress(data) for part, data in parts.items()})

    return cached("libraries", [*_RECIPE, NPM_PINS, WHEEL_PINS, *contents.unused_numpy()], make)


def _own_part(kernels: Path, third_party: Path) -> bytes:
    """Return Foxapple's part, having seen it load with nothing but the other parts."""
    sources = contents.own_files() | {"foxapple/kernel/kernels.wasm": kernels.read_bytes()}

    def make(folder: Path) -> None:
        say("Compiling Foxapple.")
        files = compiled(sources)
        with tempfile.TemporaryDirectory() as trial:
            write_files(Path(trial), files | unpack((third_party / "libraries").read_bytes()))
            what = "load Foxapple in Pyodide (wheels.txt and contents.py say what it has)"
            in_pyodide(what, "imports.py", Path(trial), third_party / "stdlib")
        (folder / "part").write_bytes(compress(zstandard(pack(files))))

    digest = hashlib.sha256(pack(sources)).hexdigest()
    return (cached("foxapple", [third_party.name, digest], make) / "part").read_bytes()
