"""Chooses the files that the engine holds: all but those that a browser has no use for."""

import re
import zipfile
from fnmatch import translate
from pathlib import Path
from typing import TypeVar

import foxapple
from tools.site.downloads import npm_package, wheels

_T = TypeVar("_T")
Files = dict[str, bytes]
"""Files' contents, by their paths below a folder that Python imports from."""

# Each pattern leaves out a module, a package, or any file or folder with that path.
_STDLIB_UNUSED = """
    __hello__ __phello__ _aix_support _android_support _apple_support _ios_support _markupbase
    _osx_support _pydatetime _pyio _pyrepl antigravity argparse bdb cProfile cmd compileall
    configparser ctypes/macholib dbm doctest filecmp fileinput ftplib getopt html/parser
    http/c* http/server imaplib mailbox modulefinder multiprocessing netrc optparse pdb
    pickletools plistlib poplib profile pstats pty pyclbr pydoc pydoc_data pyodide/console
    rlcompleter sched smtplib socketserver symtable tabnanny tarfile this timeit tomllib trace
    tracemalloc unittest urllib/re* urllib/robotparser wave webbrowser wsgiref xml xmlrpc zipapp
    */__main__ email/mime encodings/big5* encodings/cp[05-9]* encodings/cp1[01]* encodings/cp42*
    encodings/euc* encodings/gb* encodings/hz encodings/iso* encodings/johab encodings/mac*
    encodings/shift* asyncio/proactor_events asyncio/tools asyncio/windows_* concurrent/interpreters
    concurrent/futures/interpreter concurrent/futures/process email/_header_value_parser
    email/contentmanager email/headerregistry email/policy logging/config logging/handlers
    pyodide/http pyodide/_nodesock_transport shelve
"""
_LIBRARIES_UNUSED = """
    *.dist-info *.pyi *.pxd *.pyx *.h *.a *.typed *.md */LICENSE */tests */testing */conftest
    numpy/_core/*_tests.* numpy/_core/_simd.* numpy/_core/include numpy/_core/lib
    numpy/_pyinstaller numpy/core numpy/ctypeslib numpy/f2py numpy/linalg/lapack_lite.*
    numpy/random/_examples numpy/random/lib
    numpy/lib/recfunctions numpy/ma/mrecords numpy/ma/testutils numpy/matlib *.rst *.txt
    */__main__ */cli sqlalchemy/dialects/m* sqlalchemy/dialects/oracle
    sqlalchemy/dialects/postgresql sqlalchemy/ext sqlalchemy/orm
"""
_NUMPY_IF_NAMED = ("fft", "polynomial", "random")
_FOXAPPLE_UNUSED = """
    */__pycache__ */__main__ */cli */env */envs */matches */page */paper */terminal */web *.typed
    */migrations/env */migrations/versions foxapple/profiles/sealing foxapple/profiles/transfers
    foxapple/kernel/cache foxapple/kernel/compiler foxapple/kernel/discovery
    foxapple/kernel/f* foxapple/kernel/lowering foxapple/kernel/native foxapple/kernel/precompile
"""


def standard_library() -> Files:
    """Return the parts of Pyodide's standard library that may be imported."""
    return _without(_unzip(npm_package("pyodide") / "python_stdlib.zip"), _STDLIB_UNUSED.split())


def libraries() -> Files:
    """Return the parts of the pinned wheels that may be imported."""
    files = {path: content for wheel in wheels() for path, content in _unzip(wheel).items()}
    return _without(files, [*_LIBRARIES_UNUSED.split(), *unused_numpy()])


def unused_numpy() -> list[str]:
    """Return those optional parts of NumPy that Foxapple's code does not name."""
    code = b"\n".join(content for path, content in own_files().items() if path.endswith(".py"))
    named = re.findall(rb"\b(?:np\.|numpy\.|numpy import )(\w+)", code)
    return [f"numpy/{part}" for part in _NUMPY_IF_NAMED if part.encode() not in named]


def own_files() -> Files:
    """Return Foxapple's code and data, without its front ends and its compiler."""
    folder = Path(foxapple.__file__).parent
    paths = {path.relative_to(folder.parent).as_posix(): path for path in folder.rglob("*")}
    kept = _without(paths, _FOXAPPLE_UNUSED.split())
    return {name: path.read_bytes() for name, path in kept.items() if path.is_file()}


def _unzip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _without(files: dict[str, _T], patterns: list[str]) -> dict[str, _T]:
    forms = [pattern + ending for pattern in patterns for ending in ("", ".py", "/*")]
    unused = re.compile("|".join(map(translate, forms)))
    return {path: files[path] for path in sorted(files) if not unused.match(path)}
