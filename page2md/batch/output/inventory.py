"""One pass over the names of the inputs, by which a resumed run knows them again."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass

from page2md.batch.plan import URL_WEIGHT
from page2md.batch.sources.input_file import File


@dataclass(frozen=True, slots=True)
class Inventory:
    """`size` is None if one of them is a pipe."""

    digest: str
    count: int
    size: int | None

    @classmethod
    def of(cls, inputs: Iterable[File | str]) -> "Inventory":
        digest = hashlib.sha256()
        count = size = 0
        has_pipe = False
        for item in inputs:
            count += 1
            size += weight_of(item)
            facts: list[object] = [item]
            if isinstance(item, File):
                facts = [item.input, item.size, item.modified]
                has_pipe |= item.is_pipe
            digest.update(json.dumps(facts).encode())
        return cls(digest.hexdigest(), count, None if has_pipe else size)


def weight_of(item: File | str) -> int:
    return item.size or 0 if isinstance(item, File) else URL_WEIGHT
