import re
from functools import partial

import pytest

from page2md.core.base.spill import SpillStore
from page2md.core.html import tape
from page2md.core.html.parser import make_parser
from page2md.core.html.tag import Tag
from page2md.errors import WarningLog
from page2md.options import Options
from page2md.page import Provenance


class Parsed:
    """A page's events as tuples, with adjacent text joined, and the codes of its warnings."""

    def __init__(self, *chunks, parser="stream", encoding=None, **provenance):
        recorder, warnings = tape.Recorder(), WarningLog()
        options = Options(parser=parser, encoding=encoding)
        store = SpillStore(options.limits, warnings)
        reader = make_parser(recorder, options, Provenance(**provenance), warnings, store)
        for chunk in chunks:
            reader.feed(chunk)
        reader.finish()
        store.close()
        self.warnings = [warning.code for warning in warnings.collected()]
        self.events = []
        self.depth = 0
        self._read(recorder.take())

    def _read(self, data):
        record, tag, opened = 0, Tag(), []
        while record < len(data):
            kind, end = data[record], tape.record_end(data, record)
            number = tape.record_number(data, record)
            if kind == tape.OPEN:
                tape.load_tag(data, record, tag)
                opened.append((number, tag.name_text()))
                self.depth = max(self.depth, len(opened))
                self.events.append(("open", tag.name_text(), tag.attributes(), tag.flags))
            elif kind == tape.CLOSE:
                expected, name = opened.pop()
                assert number == expected
                self.events.append(("close", name))
            elif kind == tape.END_EARLY:
                self.events.append(("end early", opened[-1 - number][1]))
            else:
                before = self.events.pop()[1] if self.events[-1][0] == "text" else ""
                self.events.append(
                    ("text", before + data[record + tape.HEADER_SIZE : end].decode())
                )
            record = end
        assert not opened

    @property
    def markup(self):
        """The events written as tags, with `{/b}` where a `b` ends early."""
        forms = {"open": "<{}", "close": "</{}>", "end early": "{{/{}}}", "text": "{}"}
        parts = []
        for kind, value, *rest in self.events:
            parts.append(forms[kind].format(value))
            if rest:
                parts += [*(f" {name}={value}" for name, value in rest[0].items()), ">"]
        return "".join(parts)

    @property
    def body(self):
        return re.search("<body[^>]*>(.*)</body></html>", self.markup, re.DOTALL)[1]

    @property
    def text(self):
        return "".join(event[1] for event in self.events if event[0] == "text")


@pytest.fixture(scope="session")
def parse():
    return Parsed


@pytest.fixture(params=["whole", "bytewise", "html5"])
def parse_each_way(request):
    """The stream, the stream a byte at a time, and the tree builder, which must all agree."""
    if request.param == "html5":
        request.getfixturevalue("html5_parser")
        return partial(Parsed, parser="html5")
    if request.param == "whole":
        return Parsed
    return lambda html, **provenance: Parsed(*html, **provenance)
