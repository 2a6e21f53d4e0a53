"""How many elements have a class that starts with each of the caller's prefixes."""

from typing import Final, final

from page2md.core.collectors.place import Collector, Place
from page2md.core.html import attrs
from page2md.core.html.tag import Tag
from page2md.findings import Facts


@final
class ClassPrefixCollector(Collector):
    def __init__(self, prefixes: list[str]) -> None:
        super().__init__([], 1 << attrs.CLASS, [])
        self.is_scoped = True
        self._counts: Final = dict.fromkeys(prefixes, 0)
        self._prefixes = [(prefix, prefix.encode(errors="replace")) for prefix in self._counts]

    def open(self, tag: Tag, place: Place) -> None:
        classes = tag.value(attrs.CLASS)
        for prefix, encoded in self._prefixes:
            if encoded in classes and any(name.startswith(encoded) for name in classes.split()):
                self._counts[prefix] += 1

    def report(self, facts: Facts) -> None:
        facts.class_prefixes = self._counts
