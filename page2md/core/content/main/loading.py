"""The file `model.bin`: a line of JSON that says what it holds, and then that, compressed.

The data are the word tables, and then the cells of each forest. `bench/content/train.py` writes it.
"""

import json
import os
import zlib
from functools import cache
from typing import Final

from page2md.core.content import main
from page2md.core.content.main.features import BLOCK_FEATURES, PAGE_FEATURES
from page2md.core.content.main.model import SLOTS, Model
from page2md.core.content.main.outcomes import QUALITY_FEATURES, THREAD_FEATURES
from page2md.errors import Error

VERSION: Final = 3  # raise it when the hashes, the cells or the meaning of a feature change
FEATURES: Final = {
    "content": BLOCK_FEATURES,
    "manual": PAGE_FEATURES,
    "thread": THREAD_FEATURES,
    "quality": QUALITY_FEATURES,
}


def dump_model(words: bytes, forests: dict[str, bytes]) -> bytes:
    sizes = {name: len(cells) for name, cells in forests.items()}
    header = json.dumps({"version": VERSION, "features": FEATURES, "forests": sizes})
    return header.encode() + b"\n" + zlib.compress(words + b"".join(forests.values()), 9)


def load_model(data: bytes) -> Model:
    line, _, compressed = data.partition(b"\n")
    header = json.loads(line) if line.startswith(b"{") else {}
    if header.get("version") != VERSION or header.get("features") != FEATURES:
        raise Error("model.bin was trained for other code; install page2md again, or retrain it")
    tables = zlib.decompress(compressed)
    forests: dict[str, bytes] = {}
    start = 3 * SLOTS
    for name, size in header["forests"].items():
        forests[name] = tables[start : start + size]
        start += size
    return Model(tables[: 3 * SLOTS], forests)


@cache
def shipped_model() -> Model:
    with open(os.path.join(main.__path__[0], "model.bin"), "rb") as file:
        return load_model(file.read())
