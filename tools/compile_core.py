"""Compiles the core in place: mypyc writes C, and the platform's compiler builds it.

`hatch_build.py` runs this in a copy of the package. docs/building.md lists its settings.
"""

import ctypes
import importlib
import os
import platform
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import c_edits
import python_edits
from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError

CORE = "page2md/core/**/[!_]*.py"
GLUE = "glue.c"
SHORTCUTS = Path(__file__).resolve().with_name("shortcuts.h")
TRAINING = Path(__file__).with_name("training.py")

# The core imports libraries that have no types, or that the build does not install.
MYPY_FLAGS = ["--ignore-missing-imports", "--follow-imports=silent"]
C_FLAGS = [
    *["-fwrapv", "-DNDEBUG"],  # Python's own, which a CFLAGS in the environment would replace
    "-Wno-misleading-indentation",  # its cost grows with the square of the file's length
    "-Wno-error",  # Clang ignores the parameters below, with a warning
]
# Each bounds check has an error path, which makes a one-line helper look too large to inline.
INLINING = [
    "--param=max-inline-insns-auto=120",
    "--param=early-inlining-insns=20",
    "--param=inline-unit-growth=300",
    "--param=large-function-growth=400",
    "-fno-plt",
]

# The linker spreads the work over all cores, which makes up for building twice.
_ON_ALL_CORES = ["-flto=auto", "-fno-schedule-insns2"]
PROFILED = ["-fprofile-use", "--param=hot-bb-count-ws-permille=999", *_ON_ALL_CORES]
PROFILED += ["-Wno-error=coverage-mismatch"]  # a function whose counts do not fit does without
# The build that counts must begin as the profiled one does, but needs none of the later passes.
_LATER_PASSES = """ipa-cp inline-functions-called-once tree-pre code-hoisting tree-dominator-opts
    tree-loop-optimize tree-vectorize gcse cse-follow-jumps rerun-cse-after-loop dse
    expensive-optimizations"""
COUNTING = ["-fprofile-generate", "-fprofile-update=single", "--param=inline-unit-growth=0"]
COUNTING += [*_ON_ALL_CORES, *[f"-fno-{name}" for name in _LATER_PASSES.split()]]

OPT_LEVEL = os.environ.get("MYPYC_OPT_LEVEL", "3")
WANTS_PROFILE = OPT_LEVEL == "3" and os.environ.get("PAGE2MD_PGO") != "0"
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


def edit_c(library: Extension, shims: list[Extension]) -> None:
    (path,) = [path for path in map(Path, library.sources) if path.name == "__native__core.c"]
    source = c_edits.with_safe_deallocators(path.read_text("utf-8"))
    if HAS_GNU_C:
        source, glue = c_edits.split(source)
        source = c_edits.with_header(c_edits.with_likely_indexes(source), SHORTCUTS.as_posix())
        path.with_name(GLUE).write_text(glue, "utf-8")
        for shim in [Path(name) for extension in shims for name in extension.sources]:
            shim.write_text(c_edits.without_python_header(shim.read_text("utf-8")), "utf-8")
    if HAS_VECTORS:
        source = c_edits.with_header(source, python_edits.HEADER.resolve().as_posix())
    path.write_text(source, "utf-8")


def train() -> None:
    """pip hands the build its dependencies through PYTHONPATH, so that has to stay."""
    path = os.pathsep.join(filter(None, [os.getcwd(), os.environ.get("PYTHONPATH")]))
    environment = {**os.environ, "PYTHONPATH": path, "PYTHONHASHSEED": "0"}
    subprocess.run([sys.executable, str(TRAINING)], env=environment, check=True)


class BuildCore(build_ext):
    """Compiles the library, which comes first, and the shims side by side.

    With a profile it builds the library twice: GCC lays out the second by what the first counted.
    """

    def build_extensions(self) -> None:
        library, *shims = self.extensions
        (work,) = library.sources
        is_profiled = WANTS_PROFILE and self._can_profile()
        flags = COUNTING if is_profiled else []
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = [
                pool.submit(self._compile, work, [*INLINING, *flags]),
                pool.submit(self._compile, str(Path(work).with_name(GLUE)), ["-O0"]),
            ]
            list(pool.map(self.build_extension, shims))
        library.sources = []
        library.extra_objects = [each.result() for each in objects]
        self._link(flags)
        if is_profiled:
            self.copy_extensions_to_source()
            train()
            if not any(Path(self.build_temp).rglob("__native__core.gcda")):
                sys.exit("the training left no profile; set PAGE2MD_PGO=0")
            self._compile(work, [*INLINING, *PROFILED])
            self._link(PROFILED)

    def _can_profile(self) -> bool:
        """Whether the compiler is GCC, and what it builds can run here."""
        Path("gcc.c").write_text("#ifdef __clang__\n#error\n#endif\nvoid probe(void) {}\n")
        try:
            objects = [self._compile("gcc.c", COUNTING)]
            self.compiler.link_shared_object(objects, "gcc.so", extra_postargs=COUNTING)
            ctypes.CDLL("./gcc.so")
        except (CCompilerError, OSError):
            return False
        return True

    def _compile(self, source: str, flags: list[str]) -> str:
        library = self.extensions[0]
        (compiled,) = self.compiler.compile(
            [source],
            output_dir=self.build_temp,
            include_dirs=library.include_dirs,
            extra_postargs=[*library.extra_compile_args, *C_FLAGS, *flags],
        )
        return str(compiled)

    def _link(self, flags: list[str]) -> None:
        library = self.extensions[0]
        library.extra_link_args = [*INLINING, *flags] if flags else []
        self.build_extension(library)


def main() -> None:
    paths = sorted(Path().glob(CORE))
    edit_python(paths)
    library, *shims = mypycify(
        [*MYPY_FLAGS, *map(str, paths)],
        opt_level=OPT_LEVEL,
        debug_level="0",
        group_name="page2md._core",
    )
    edit_c(library, shims)
    setup(
        packages=[],
        ext_modules=[library, *shims],
        cmdclass={"build_ext": BuildCore} if HAS_GNU_C else {},
        script_args=["build_ext", "--inplace", "--force"],
    )


if __name__ == "__main__":
    main()
