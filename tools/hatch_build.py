"""Compiles the core with mypyc when a wheel is built, or leaves it interpreted with no compiler.

docs/building.md lists the settings.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PROBE = "import setuptools as s; s.setup(ext_modules=[s.Extension('probe', ['probe.c'])])"


class MypycHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install stays interpreted, so that no stale library hides an edit.
        self._copy = Path(tempfile.mkdtemp(prefix="page2md-build-"))
        if version == "editable" or os.environ.get("PAGE2MD_COMPILE") == "0":
            return
        (self._copy / "probe.c").write_text("#include <Python.h>\nvoid PyInit_probe(void) {}\n")
        if self._python("-c", PROBE, "build_ext").returncode:
            self.app.display_warning("no C compiler or Python headers: page2md stays interpreted")
            return
        shutil.copytree(
            Path(self.root, "page2md"),
            self._copy / "page2md",
            ignore=shutil.ignore_patterns("__pycache__", "*.so", "*.pyd"),
        )
        result = self._python(os.path.join(self.root, "tools", "compile_core.py"))
        if result.returncode:
            raise RuntimeError(f"mypyc failed:\n{result.stdout}{result.stderr}")
        for library in self._copy.glob(f"page2md/**/*{sysconfig.get_config_var('EXT_SUFFIX')}"):
            build_data["force_include"][str(library)] = library.relative_to(self._copy).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._copy, ignore_errors=True)

    def _python(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=self._copy, capture_output=True, text=True)
