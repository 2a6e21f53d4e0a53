"""Compiles the core in place: mypyc writes C, and the platform's compiler builds it.

`hatch_build.py` runs this in a copy of the package. docs/building.md lists its settings.
"""

import importlib
import os
import platform
import sys
from pathlib import Path

import c_edits
import python_edits
from mypyc.build import mypycify
from setuptools import Extension, setup

CORE = "page2md/core/**/[!_]*.py"

# The core imports libraries that have no types, or that the build does not install.
MYPY_FLAGS = ["--ignore-missing-imports", "--follow-imports=silent"]
WARNINGS = [
    "-Wno-misleading-indentation",  # its cost grows with the square of the file's length
    "-Wno-error",  # Clang ignores the parameters below, with a warning
]
# Each bounds check has an error path, which makes a one-line helper look too large to inline.
INLINING = [
    "--param=max-inline-insns-auto=120",
    "--param=early-inlining-insns=40",
    "--param=inline-unit-growth=300",
    "--param=large-function-growth=400",
    "-fno-plt",
]

HAS_GNU_C = sys.platform != "win32"
HAS_VECTORS = HAS_GNU_C and platform.machine().lower() in ("x86_64", "amd64", "aarch64", "arm64")


def edit_python(paths: list[Path]) -> None:
    sys.path.insert(0, os.getcwd())
    modules = [importlib.import_module(".".join(path.with_suffix("").parts)) for path in paths]
    unclaimed = python_edits.primitive_names() if HAS_VECTORS else set()
    for path, module in zip(paths, modules, strict=True):
        source = python_edits.with_literal_constants(path.read_text("utf-8"), vars(module))
        path.write_text(python_edits.with_primitives(source, module.__name__, unclaimed), "utf-8")
    if unclaimed:
        sys.exit(f"primitives with no definition in Python: {', '.join(sorted(unclaimed))}")


def edit_c(library: Extension, is_optimised: bool) -> None:
    (path,) = [path for path in map(Path, library.sources) if path.name == "__native__core.c"]
    source = c_edits.with_safe_deallocators(path.read_text("utf-8"))
    if HAS_VECTORS:
        source = c_edits.with_header(source, python_edits.HEADER.resolve().as_posix())
    if HAS_GNU_C and is_optimised:
        source = c_edits.with_cold_code_marked(source)
    path.write_text(source, "utf-8")


def build(extensions: list[Extension]) -> None:
    arguments = ["build_ext", "--inplace", "--force", f"--parallel={os.cpu_count() or 1}"]
    setup(packages=[], ext_modules=extensions, script_args=arguments)


def main() -> None:
    level = os.environ.get("MYPYC_OPT_LEVEL", "3")
    paths = sorted(Path().glob(CORE))
    edit_python(paths)
    library, *shims = mypycify(
        [*MYPY_FLAGS, *map(str, paths)],
        opt_level=level,
        debug_level="0",
        group_name="page2md._core",
    )
    edit_c(library, level != "0")
    if HAS_GNU_C:
        library.extra_compile_args = [*library.extra_compile_args, *WARNINGS, *INLINING]
    build([library, *shims])


if __name__ == "__main__":
    main()
