"""The checks in ../shared, each at the level that it must hold."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import page2md

CHOOSING_SHAPES = "article table list pre text react nesting new-names"
CHECKS = [
    "released.py",
    "faults.py",
    "roundtrip.py",
    "cases.py ../data/rule-cases.jsonl",
    "cases.py ../data/field-cases.jsonl",
    "cases.py ../data/react-cases.jsonl",
    "cases.py ../data/report-cases.jsonl",
    "manuals.py --min 0.98",
    "records.py --min 0.9",
    "retrieval.py --min 0.98",
    "structure.py --min 0.95",
    "extraction.py --min 0.87",
    "memory.py",
    f"memory.py --content main {CHOOSING_SHAPES}",
    f"memory.py --content landmark {CHOOSING_SHAPES}",
]


@pytest.mark.skipif(not page2md.COMPILED, reason="takes hours without the compiled core")
@pytest.mark.parametrize("check", CHECKS)
def test_check_passes(shared, check):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        [sys.executable, "-B", *check.split()],
        cwd=shared / "checks",
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout[-4000:] + result.stderr[-4000:]
