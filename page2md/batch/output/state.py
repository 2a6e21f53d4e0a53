"""What a run leaves beside its output, so that another can go on from there."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from page2md.batch.job import Tally
from page2md.batch.plan import URL_WEIGHT, Position
from page2md.batch.sources.files import File
from page2md.errors import OptionError
from page2md.transfer.atomic import replacing

VERSION = 1


@dataclass(frozen=True, slots=True)
class State:
    """The first `size` bytes of the output, or of a folder's index, hold all before `position`.

    `inputs` is a digest of their names, sizes and dates, and `options` has those not at their
    defaults. `began` is the file system's time at the start, in nanoseconds.
    """

    inputs: str
    options: dict[str, str]
    began: int = 0
    size: int = 0
    position: Position = field(default_factory=Position)
    tally: Tally = field(default_factory=Tally)

    @classmethod
    def load(cls, path: Path) -> "State":
        try:
            stored: dict[str, Any] = {**json.loads(path.read_bytes())}
            if (version := stored.pop("version")) != VERSION:
                raise refusal(f"{path} has version {version!r}, and this page2md reads {VERSION}")
            position, tally = stored.pop("position"), stored.pop("tally")
            counts = [stored["began"], stored["size"], *position.values(), *tally.values()]
            if not all(type(count) is int and count >= 0 for count in counts):
                raise TypeError
            options = {**stored.pop("options")}
            return cls(
                **stored, options=options, position=Position(**position), tally=Tally(**tally)
            )
        except OptionError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise refusal(f"{path} is damaged") from error

    def save(self, path: Path) -> None:
        with replacing(path, draft_of(path)) as file:
            file.write(json.dumps({"version": VERSION, **asdict(self)}).encode() + b"\n")

    def check_same_run(self, other: "State") -> None:
        if self.inputs != other.inputs:
            raise refusal("the inputs have changed since the earlier run")
        names = sorted(self.options.keys() | other.options.keys())
        if changed := [name for name in names if self.options.get(name) != other.options.get(name)]:
            raise refusal(f"the options have changed since the earlier run ({', '.join(changed)})")


@dataclass(frozen=True, slots=True)
class Inventory:
    """One pass over the names of the inputs. `size` is None if one of them is a pipe."""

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


def draft_of(path: Path) -> Path:
    return path.with_name(path.name + ".tmp")


def refusal(reason: str) -> OptionError:
    return OptionError(f"cannot resume: {reason}; start again with --force")
