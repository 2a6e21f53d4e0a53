#!/usr/bin/env bash
# Builds the core with AddressSanitizer, then tests the primitives and fuzzes it. Needs GCC on Linux.
#
#     tests/fuzz/sanitized.sh FOLDER_OF_PAGES [--runs 100000] [--jobs 2]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

CFLAGS=-fsanitize=address MYPYC_OPT_LEVEL=1 python -m pip install -q --no-deps --target "$build" "$root"

# Each object gets an allocation of its own, so that a read past its end is seen.
export PYTHONPATH=$build PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so.6)"
export LD_PRELOAD
PAGE2MD_TEST_EVERYTHING=1 python -P -m pytest -q "$root/tests/core/base/test_primitives.py"
python "$root/tests/fuzz/compiled_build.py" "$@"
