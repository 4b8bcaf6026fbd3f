"""What the games' compiled searches are built from. Private, and the only package to know Numba.

| Module | What it holds |
|---|---|
| `loading` | `@kernel`, for a function that Python calls |
| `marking` | `@helper`, for one that kernels call, and the lists of both |
| `arguments` | The annotations from which a kernel's one signature is read |
| `intrinsics`, `scalars` | Bit counting, vectors, and maths that is the same on every machine |
| `native`, `lowering` | Compiling with Numba |
| `cache`, `folders`, `fingerprint` | Keeping compiled code on disk, and up to date |
| `precompile`, `compiler`, `discovery` | Filling a cold cache in the background |
| `wasm` | Calling the same kernels, compiled ahead of time, in a browser |

Defining a kernel loads no compiler: its first call does.
"""

from foxapple.kernel.loading import kernel
from foxapple.kernel.marking import KERNELS, helper

__all__ = ["KERNELS", "helper", "kernel"]
