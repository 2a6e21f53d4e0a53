"""Compiles the named modules in place: mypyc writes C, and the platform's compiler builds it.

`hatch_build.py` runs this in a copy of the package.
"""

import ast
import importlib
import os
import re
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

# The core imports adapters' types, whose libraries the build does not install.
MYPY_FLAGS = ["--ignore-missing-imports", "--follow-imports=silent"]
# Each bounds check has an error path, which makes a one-line helper look too large to inline.
INLINING = [
    "--param=max-inline-insns-auto=120",
    "--param=early-inlining-insns=40",
    "--param=inline-unit-growth=300",
    "--param=large-function-growth=400",
    "-fno-plt",
    "-Wno-error",  # Clang ignores the parameters, with a warning
]
PRELUDE = """
#ifdef __clang__
#define RUNS_ONCE __attribute__((optnone))
#else
#define RUNS_ONCE __attribute__((cold, optimize("O0")))
#endif
void PyErr_SetString(PyObject *, const char *) __attribute__((cold));
void PyErr_SetNone(PyObject *) __attribute__((cold));
PyObject *PyErr_Occurred(void) __attribute__((cold, pure));
"""


def with_literal_constants(source: str, values: dict[str, object]) -> str:
    """mypyc inlines a `Final` integer only if it can compute it from its own module's literals."""
    lines = source.split("\n")
    for node in ast.parse(source).body:
        if not isinstance(node, ast.AnnAssign) or not isinstance(node.target, ast.Name):
            continue
        name, annotation = node.target.id, ast.unparse(node.annotation)
        if annotation.startswith("Final") and type(values[name]) is int:
            first, end = node.lineno - 1, node.end_lineno or node.lineno
            lines[first:end] = [f"{name}: {annotation} = {values[name]}"] + [""] * (end - first - 1)
    return "\n".join(lines)


def with_safe_deallocators(source: str) -> str:
    """mypyc gives an `acyclic` class no GC header, yet frees it through Python's trashcan, which
    writes to that header once 50 objects are being freed in a chain. Our chains are no longer
    than a page is deep, so plain recursion serves.
    """

    def mended(function: re.Match[str]) -> str:
        if "PyObject_GC_UnTrack" in function[0]:
            return function[0]
        return re.sub(r"(?m)^ *CPy_TRASHCAN_.*\n", "", function[0])

    return re.sub(r"(?ms)^\w+_dealloc\([^\n]*\)\n\{.*?^\}", mended, source)


def with_cold_code_marked(source: str) -> str:
    """Half of the C is module bodies and wrappers. Not optimising those halves the build time."""
    source = re.sub(r"(?m)^(?=char CPyDef_\w+__top_level__\(void\) \{)", "RUNS_ONCE ", source)
    source = re.sub(r"(?m)^(?=PyObject \*CPyPy_\w+\(.*\{$)", "__attribute__((cold)) ", source)
    source = re.sub(r"(?m)^ *CPy_AddTraceback\(.*\n", "", source)
    return source.replace('#include "__native__core.h"\n', f'#include "__native__core.h"{PRELUDE}')


def main() -> None:
    files = sys.argv[1:]
    sys.path.insert(0, os.getcwd())
    modules = [importlib.import_module(file[:-3].replace("/", ".")) for file in files]
    for path, module in zip(map(Path, files), modules, strict=True):
        path.write_text(with_literal_constants(path.read_text("utf-8"), vars(module)), "utf-8")
    level = os.environ.get("MYPYC_OPT_LEVEL", "3")
    library, *shims = mypycify(
        MYPY_FLAGS + files, opt_level=level, debug_level="0", group_name="page2md._core"
    )
    (core,) = [path for path in map(Path, library.sources) if path.name == "__native__core.c"]
    source = with_safe_deallocators(core.read_text("utf-8"))
    if level != "0" and sys.platform != "win32":
        library.extra_compile_args = [*library.extra_compile_args, *INLINING]
        source = with_cold_code_marked(source)
    core.write_text(source, "utf-8")
    setup(
        packages=[],
        ext_modules=[library, *shims],
        script_args=["build_ext", "--inplace", f"--parallel={os.cpu_count() or 1}"],
    )


if __name__ == "__main__":
    main()
