"""Files for bytes that must be read again, wherever `spill_dir` says."""

import os
from tempfile import SpooledTemporaryFile
from typing import IO

from page2md.options import Limits


def spooled_file(limits: Limits, memory: int = 1 << 20) -> IO[bytes]:
    """In memory while it has no more than that many bytes."""
    return SpooledTemporaryFile(memory, dir=os.fspath(limits.spill_dir or "") or None)
