"""Gives a page's footnotes and link definitions labels of their own, for a file of many pages."""

import re
from collections.abc import Iterable, Iterator

from page2md.batch.output.markdown_links import MARKS, Scanner
from page2md.transfer.byte_stream import drain

_MOST_LABELS = 20_000  # later ones stay as they are; we write at most 8,192 footnotes
_REACH = 1000  # bytes looked back from a label, so that a line full of them stays cheap

_LABEL = re.compile(rb"(?P<start>!?\[\^?)(?P<name>[^\]]{1,999})\]")
_BEFORE_DEFINITION = re.compile(MARKS)


def may_define_labels(chunks: Iterable[bytes]) -> bool:
    """A quick look, which spares most pages a scan."""
    return any(b"]:" in chunk or chunk.endswith(b"]") for chunk in chunks)


def labels_defined(chunks: Iterable[bytes], is_ours: bool) -> set[int]:
    finder = _Finder(is_ours)
    drain(finder.changed(chunks))
    return finder.defined


def relabelled(
    chunks: Iterable[bytes], defined: set[int], prefix: bytes, is_ours: bool
) -> Iterator[bytes]:
    """With the prefix `7-`, `[^1]` becomes `[^7-1]`, and the link `[map]` `[map][7-map]`."""
    return _Renamer(defined, prefix, is_ours).changed(chunks)


class _Finder(Scanner):
    def __init__(self, is_ours: bool) -> None:
        super().__init__(is_ours)
        self.defined: set[int] = set()

    def other(self, token: re.Match[bytes]) -> bytes:
        can_define = token[0].startswith(b"[^" if self.is_ours else b"[")
        if can_define and _is_definition(token) and len(self.defined) < _MOST_LABELS:
            self.defined.add(_key_of(token[0]))
        return token[0]


class _Renamer(Scanner):
    def __init__(self, defined: set[int], prefix: bytes, is_ours: bool) -> None:
        super().__init__(is_ours)
        self._defined = defined
        self._prefix = prefix
        self._owed = b""  # the label for the `[]` in `[map][]`
        self._line_before = b""

    def line(self, text: bytes) -> bytes:
        changed = super().line(text)
        self._line_before = text
        return changed

    def other(self, token: re.Match[bytes]) -> bytes:
        if owed := self._owed:
            self._owed = b""
            return owed
        label = _LABEL.fullmatch(self._whole(token))
        if not label or _key_of(label[0]) not in self._defined:
            return token[0]
        name, line = self._prefix + label["name"] + b"]", token.string
        is_second_part = line.endswith(b"]", 0, token.start())
        if label["start"].endswith(b"^") or is_second_part or _is_definition(token):
            return label["start"] + name if label[0] == token[0] else token[0]
        if line.startswith(b"[]", token.end()):
            self._owed = b"[" + name
        return token[0] if line.startswith(b"[", token.end()) else token[0] + b"[" + name

    def _whole(self, token: re.Match[bytes]) -> bytes:
        """In wrapped text, a label may begin on the line before."""
        if token[0] != b"]" or token.end() > _REACH:
            return token[0]
        _, opening, start = self._line_before[-_REACH:].rpartition(b"[")
        return opening + start + b" " + token.string[: token.end()].lstrip(b" \t>")


def _is_definition(token: re.Match[bytes]) -> bool:
    line, start = token.string, token.start()
    if start > _REACH or not line.startswith(b"]:", token.end() - 1):
        return False
    return _BEFORE_DEFINITION.fullmatch(line, 0, start) is not None


def _key_of(label: bytes) -> int:
    """Labels match whatever their letter case and spaces. A hash takes the same room for any."""
    words = label.removeprefix(b"!")[1:-1].decode(errors="replace").casefold().split()
    return hash(tuple(words))
