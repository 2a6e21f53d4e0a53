"""The ids and anchor names that a link to this page can point to."""

from typing import Final, final

from page2md.core.base.buffers import Quota
from page2md.core.collectors.place import Collector, Place
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.findings import Facts

MAX_IDS: Final = 5_000
MAX_BYTES: Final = 512 << 10


@final
class IdCollector(Collector):
    def __init__(self) -> None:
        self._quota: Final = Quota("ids", MAX_IDS, MAX_BYTES)
        super().__init__([], 1 << attrs.ID | 1 << attrs.NAME, [self._quota])
        self._ids: Final[dict[str, None]] = {}

    def open(self, tag: Tag, place: Place) -> None:
        self._add(tag.value(attrs.ID))
        if tag.name == tags.A:
            self._add(tag.value(attrs.NAME))

    def report(self, facts: Facts) -> None:
        facts.ids = list(self._ids)

    def _add(self, value: bytes) -> None:
        if value and (name := value.decode()) not in self._ids and self._quota.admit(len(value)):
            self._ids[name] = None
