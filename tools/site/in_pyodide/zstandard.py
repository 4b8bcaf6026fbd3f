"""Compresses /work/data in place with Zstandard, which Pyodide's Python has and ours may lack."""

from pathlib import Path

from compression import zstd

data = Path("/work/data")
data.write_bytes(zstd.compress(data.read_bytes(), level=19))
