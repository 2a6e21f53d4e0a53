"""What a run leaves beside its output, so that another can go on from there."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from page2md.batch.job import Tally
from page2md.batch.plan import Position
from page2md.errors import OptionError
from page2md.transfer.atomic import replacing, sync

VERSION = 2


@dataclass(frozen=True, slots=True)
class State:
    """The first `size` bytes of a file, or pages of a folder, hold all before `position`.

    inputs: a digest of their names, sizes and dates.
    options: those that are not at their defaults.
    began: the time at the start, in nanoseconds, which also tells one run from another.
    checksum: the CRC-32 of those bytes. None if the output was written with a state of version 1.
    opening: the file's first bytes in hex, by which it is known while `size` is still 0.
    is_closed: the run stopped in good order, so it left nothing after `size`.
    is_version_1: the run began with that version, which named and numbered inputs otherwise.
    """

    inputs: str
    options: dict[str, str]
    began: int = 0
    size: int = 0
    position: Position = field(default_factory=Position)
    tally: Tally = field(default_factory=Tally)
    checksum: int | None = 0
    opening: str = ""
    is_update: bool = False
    is_closed: bool = False
    is_finished: bool = False
    is_version_1: bool = False

    @classmethod
    def load(cls, path: Path) -> "State":
        try:
            stored: dict[str, Any] = {**json.loads(path.read_bytes())}
            if (version := stored.pop("version")) == 1:
                stored.update(checksum=None, is_version_1=True)
            elif version != VERSION:
                raise refusal(f"{path} has version {version!r}, and this page2md reads 1 and 2")
            stored.update(position=Position(**stored["position"]), tally=Tally(**stored["tally"]))
            state = cls(**stored)
            _check_types(state, cls("", {}, checksum=None if state.checksum is None else 0))
            _check_types(state.position, Position())
            _check_types(state.tally, Tally())
            counts = [*state.tally.skips.values(), *state.tally.warnings.values()]
            if not all(type(count) is int for count in counts):
                raise TypeError
        except OptionError:
            raise
        except (ValueError, KeyError, TypeError) as error:
            raise refusal(f"{path} is damaged") from error
        return state

    def save(self, path: Path) -> None:
        with replacing(path, draft_of(path)) as file:
            file.write(json.dumps({"version": VERSION, **asdict(self)}).encode() + b"\n")
            sync(file)

    def difference_from(self, other: "State") -> str | None:
        """Why the two are not states of one run."""
        if self.inputs != other.inputs:
            return "the inputs have changed since the earlier run"
        names = sorted(self.options.keys() | other.options.keys())
        if changed := [name for name in names if self.options.get(name) != other.options.get(name)]:
            return f"the options have changed since the earlier run ({', '.join(changed)})"
        return None


def draft_of(path: Path) -> Path:
    return path.with_name(path.name + ".tmp")


def refusal(reason: str, remedy: str = "start again with --force") -> OptionError:
    return OptionError(f"cannot resume: {reason}; {remedy}")


def _check_types(loaded: Any, model: Any) -> None:
    for name in (each.name for each in fields(model)):
        value = getattr(loaded, name)
        if type(value) is not type(getattr(model, name)) or (type(value) is int and value < 0):
            raise TypeError(name)
