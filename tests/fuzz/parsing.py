"""Fuzz one stage of parsing with atheris.

    python tests/fuzz/parsing.py decoder|tokenizer|balancer [-max_total_time=600] [CORPUS_DIR]

No input may crash a stage, unbalance its events, or give another result when cut into chunks.
It needs the interpreted package, which atheris instruments. Other arguments go to libFuzzer.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import AnyStr

import atheris

with atheris.instrument_imports(include=["page2md.core.html"]):
    from page2md.core.base.spill import SpillStore
    from page2md.core.html import tags, tokenizer
    from page2md.core.html.balancer import Balancer
    from page2md.core.html.decoder import Decoder
    from page2md.core.html.events import EventSink
    from page2md.core.html.stack import MAX_DEPTH, MAX_OPEN
    from page2md.core.html.tag import Tag
    from page2md.core.html.unfolding import Unfolder
    from page2md.errors import InputError, WarningLog
    from page2md.options import Limits

CHARSETS = [None, None, None, "utf-8", "utf-16", "gbk", "big5", "sjis", "euc-jp", "iso-2022-jp"]
SCRAPS = [
    *["<!--", "-->", "--!>", "<!doctype", "<![CDATA[", "]]>", "<script", "</script", "<style"],
    *["</style", "<title", "</title", "<noscript", "</noscript", "<plaintext", "&amp", "&notin;"],
    *["&#x", "<a b='", "<title/>", " c=", "é", "0" * 40, "x" * 250],
]
# A byte of fuzz stands for a word: at random, whole tags would take hours to turn up.
TOKENIZER_WORDS = [*map(chr, range(128)), *SCRAPS]
BALANCER_WORDS = [
    *(f"<{slash}{name}>" for name in [*tags.BY_NAME, "x-y"] for slash in ("", "/")),
    *["a", " ", "\n", "\0", "<!---->", "<!--", "<!doctype html>", "<![CDATA[a]]>", "<svg/>"],
    *["<font size=1>", "<div hidden>", "<annotation-xml encoding=text/html>", "<template id=a>"],
    *["<?xml?>", "<title/>", "<script/>", "<video/>", "<noscript/>", "<b/>", "<form/>", "<tr/>"],
    *["<div><template shadowrootmode=open>", "<slot>", "<slot name=a hidden>", "<i slot=a>"] * 4,
    *["</template>", "</slot>", "<iframe srcdoc='<b>a<p>b</b>'>", "<iframe srcdoc=a />"] * 2,
]
OPENINGS = [""] * 250 + ["<div>" * (MAX_OPEN - 4), "<div>" * MAX_OPEN + "<ul><li>" * 62]
STATES = {
    "script": tokenizer.SCRIPT,
    "style": tokenizer.RAW_TEXT,
    "title": tokenizer.RCDATA,
    "noscript": tokenizer.CONFINED,
    "plaintext": tokenizer.PLAIN_TEXT,
}


class Transcript:
    """What a stage handed on, in a form that does not show where its pieces were cut."""

    def __init__(self) -> None:
        self.parts: list[str] = []

    def text(self, data: bytes, start: int, end: int) -> None:
        assert start < end and 0 not in data[start:end]
        self.parts.append(data[start:end].decode())

    def comment(self, data: bytes, start: int, end: int, is_last: bool) -> None:
        self.parts.append(data[start:end].decode() + ("\0end" if is_last else ""))

    def note(self, *fields: object) -> None:
        self.parts.append(f"\0{fields}")


class Tokens(Transcript, tokenizer.TokenSink):
    def start_tag(self, tag: Tag) -> int:
        self.note(tag.name_text(), tag.attributes(), tag.flags)
        return STATES.get(tag.name_text(), tokenizer.DATA)

    def end_tag(self, tag: Tag) -> None:
        self.note(tag.name)

    def nul(self) -> None:
        self.note("nul")

    def allows_cdata(self) -> bool:
        return True


class Events(Transcript, EventSink):
    def __init__(self) -> None:
        super().__init__()
        self.opened: list[int] = []

    def open(self, tag: Tag) -> None:
        assert self.opened or tag.name == tags.HTML
        assert len(self.opened) != 1 or tag.name in (tags.HEAD, tags.BODY)
        self.opened.append(tag.name)
        assert len(self.opened) <= 2 * MAX_DEPTH  # an unfolded tree adds its own
        self.note(tag.name, tag.flags)

    def close(self, name: int) -> None:
        assert self.opened.pop() == name
        self.note()

    def end_early(self, levels_up: int) -> None:
        assert 0 <= levels_up < len(self.opened) - 2
        self.note(levels_up)

    def finish(self) -> None:
        assert not self.opened


def check_cuts(read: Callable[[Sequence[AnyStr]], object], page: AnyStr, size: int) -> None:
    assert read([page]) == read([page[at : at + size] for at in range(0, len(page), size)]), page


def decode(charset: str | None, is_label: bool, chunks: Sequence[bytes]) -> object:
    warnings = WarningLog()
    decoder = Decoder(None, warnings, label=charset) if is_label else Decoder(charset, warnings)
    try:
        pieces = [*map(decoder.feed, chunks), decoder.finish()]
    except InputError as error:
        return str(error)
    return "".join(piece.decode() for piece in pieces), warnings.collected()


def transcribe(is_balanced: bool, chunks: Sequence[str]) -> object:
    warnings, events, tokens = WarningLog(), Events(), Tokens()
    unfolder = Unfolder(events, SpillStore(Limits(), warnings), warnings, 0)
    sink = Balancer(events, warnings, unfolder) if is_balanced else tokens
    reader = tokenizer.Tokenizer(sink, warnings)
    for chunk in chunks:
        reader.feed(chunk.encode())
    reader.finish()
    return "".join(events.parts + tokens.parts), warnings.collected()


def fuzz_decoder(choice: int, size: int, data: bytes) -> None:
    check_cuts(partial(decode, CHARSETS[choice % len(CHARSETS)], choice >= 128), data, size)


def fuzz_tokenizer(choice: int, size: int, data: bytes) -> None:
    page = "".join(TOKENIZER_WORDS[byte % len(TOKENIZER_WORDS)] for byte in data)
    check_cuts(partial(transcribe, False), page, size + choice // 240 * choice)


def fuzz_balancer(choice: int, size: int, data: bytes) -> None:
    numbers = (int.from_bytes(data[at : at + 2]) for at in range(0, len(data), 2))
    page = "".join(BALANCER_WORDS[number % len(BALANCER_WORDS)] for number in numbers)
    check_cuts(partial(transcribe, True), OPENINGS[choice % len(OPENINGS)] + page, size)


def main() -> None:
    targets = {"decoder": fuzz_decoder, "tokenizer": fuzz_tokenizer, "balancer": fuzz_balancer}
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(__doc__)
    target = targets[sys.argv.pop(1)]

    def run(data: bytes) -> None:
        if len(data) >= 2:
            target(data[0], 1 + data[1] % 16, data[2:])

    atheris.Setup([*sys.argv[:1], "-max_len=200", "-len_control=0", *sys.argv[1:]], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
