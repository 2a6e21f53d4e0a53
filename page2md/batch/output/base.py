"""What every output of a batch can do, and what those can do that are stored and so can resume."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from page2md.api.formats import Format, FormatName
from page2md.batch.engine import Done
from page2md.batch.output.state import State
from page2md.transfer.compression import Compression


class BatchOutput(ABC):
    """It is opened, takes results in their order, is finished unless the run stops, and closed."""

    default_format: ClassVar[FormatName] = "json"
    compression: Compression | None = None

    def __init__(self, name: str) -> None:
        self.name = name

    def format_for(self, form: Format) -> Format | None:
        """The form in which workers are to write pages; None if `form` does not fit here."""
        return form if form.is_json_lines else None

    @abstractmethod
    def open(self) -> None:
        """Changes nothing that is there."""

    @abstractmethod
    def add(self, done: Done, state: State) -> State:
        """Gives the state with the output's own part brought up to date."""

    @abstractmethod
    def finish(self, state: State) -> State: ...

    @abstractmethod
    def close(self) -> None: ...


class StoredOutput(BatchOutput):
    """`crawl_path` is where a crawler may keep its own records."""

    ways_on: ClassVar[str] = "--resume to go on"
    state_path: Path
    crawl_path: Path

    @property
    @abstractmethod
    def own_paths(self) -> frozenset[str]:
        """The real paths to pass over, should the output lie in an input folder."""

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def has_results(self) -> bool: ...

    @abstractmethod
    def could_replace(self, source: Path) -> bool:
        """Whether writing here may destroy this input, or a file in it. The path is a real one."""

    @abstractmethod
    def resume(self, state: State) -> State | None:
        """Go back to `state`. None if the run must start over, and bring the output up to date."""

    @abstractmethod
    def begin(self, state: State) -> None:
        """Start a run. Unless it is an update, what earlier runs wrote is removed."""

    @abstractmethod
    def save(self, state: State) -> None:
        """Put the results on disk and then the state, so that it is never ahead of them."""

    @abstractmethod
    def stop(self, state: State) -> None:
        """Undo what came after `state`, or more, but nothing that was saved."""
