"""What the games' compiled searches are built from. Private: no game imports Numba itself.

Defining a kernel loads no compiler. Its first call does, through `native`, or in a browser `wasm`.

When you write a kernel:

- Take `kernel`, `helper` and the intrinsics from here. The cache follows every module that the
  kernel's file imports with `from`.
- Import it late: `import foxapple`, `--help`, `replay` and the idle server must not load Numba.
- Annotate every parameter. Allocate nothing, raise nothing, and keep a stack instead of recursing.
- For equal moves on every machine, use the intrinsics' `exp` and `logit`, give arrays a `dtype`,
  and sort stably. No kernel uses fast-math or a maths library.
- Ctrl-C and the scheduler wait for a kernel, so give a long one a budget, and resume it.
- A bad index reads garbage, and `uint64 + int64` changes type silently. Use `int64`; the tests
  check bounds.
"""

from foxapple.kernel.decorators import KERNELS, helper, kernel

__all__ = ["KERNELS", "helper", "kernel"]
