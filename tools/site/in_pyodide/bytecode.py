"""Replaces each source file in /work with its bytecode, which only the same Python can write."""

from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in sorted(Path("/work").rglob("*.py")):
    name = source.relative_to("/work").as_posix()
    # The libraries do without their docstrings and assertions. Foxapple runs as it is tested.
    level = 0 if name.startswith("foxapple/") else 2
    mode = PycInvalidationMode.UNCHECKED_HASH
    compile(str(source), f"{source}c", name, doraise=True, optimize=level, invalidation_mode=mode)
    source.unlink()
