"""Turns Numba's LLVM code into WebAssembly. It runs as a program: ``FOLDER KERNEL...``."""

import sys
from importlib import import_module
from pathlib import Path

from llvmlite import binding as llvm

from foxapple.kernel.decorators import KERNELS, Kernel
from foxapple.kernel.native import compile_kernel

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"


def object_code(kernel: Kernel) -> bytes:
    """Compile a kernel to an object file that defines only the kernel's name."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    machine = target.create_target_machine(features=FEATURES, opt=3, reloc="pic", codemodel="small")
    [compiled] = compile_kernel(kernel).overloads.values()
    module = llvm.parse_assembly(compiled.library.get_llvm_str())
    entry = llvm.parse_assembly(
        _entry(kernel.name, module.get_function(compiled.fndesc.mangled_name))
    )
    for part in (module, entry):
        part.triple, part.data_layout = TRIPLE, str(machine.target_data)
    module.link_in(entry)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != kernel.name:
            symbol.linkage = "internal"
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _entry(name: str, function: llvm.ValueRef) -> str:
    """Write the exported function, which reads each argument from a block of 64-bit words.

    Numba's function takes the places for its result and its exception, and then the arguments.
    """
    types = [str(argument.type) for argument in function.arguments][2:]
    loads = "".join(
        f"%at{n} = getelementptr i64, ptr %block, i32 {n + 1}\n%word{n} = load {kind}, ptr %at{n}\n"
        for n, kind in enumerate(types)
    )
    passed = "".join(f", {kind} %word{n}" for n, kind in enumerate(types))
    return f"""
        declare i32 @"{function.name}"({", ".join(["ptr", "ptr", *types])})
        define i32 @"{name}"(ptr %block) {{
            %exception = alloca i64
            {loads}
            %status = call i32 @"{function.name}"(ptr %block, ptr %exception{passed})
            ret i32 %status
        }}"""


if __name__ == "__main__":
    for name in sys.argv[2:]:
        import_module(name.rpartition(".")[0])
        Path(sys.argv[1], f"{name}.o").write_bytes(object_code(KERNELS[name]))
