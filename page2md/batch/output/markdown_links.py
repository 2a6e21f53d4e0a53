"""Changes the destinations of the links and images in Markdown, and nothing else.

It knows the Markdown that we write, in which code is always fenced and links are always inline.
"""

import re
from collections.abc import Callable, Iterable, Iterator

Relink = Callable[[bytes, bool], bytes]
"""Takes a destination and whether it is an image's, and gives the one to write."""

# What may stand before a block: the marks of quotes, list items, notes and definitions.
_MARKS = rb"(?:[ \t>]|(?:[-+*:]|[0-9]{1,9}[.)]|\[\^[^\] ]+\]:) )*+"
_FENCE = re.compile(_MARKS + rb"(`{3,}+(?=[^`]*\Z)|~{3,})")
_ROW = re.compile(_MARKS + rb"\|")
_DESTINATION = rb"(?:[^\s()<\\]++|\([^\s()]*+\))*+"
# Most links are one token. Any other is an opening bracket, what it holds, and a closing one.
_PLAIN_LABEL = rb"(?:[^\[\]\\`]++|\\.|`[^`|]++`(?!`))*+"
_TOKEN_FORM = rb"""(?x) (?=[\\`!\[\]]) (?:
    \\. | (?P<ticks>`++) (?:%b+? (?<!`)(?P=ticks)(?!`))?
    | (?:(?P<bang>!?)\[ %b)?+ \] (?:\( (?P<destination>%b) (?=\)|[ ]"))?
    | (?P<opening>!?\[)
)"""
_TOKEN = re.compile(_TOKEN_FORM % (rb".", _PLAIN_LABEL, _DESTINATION))
_IN_CELL = rb"(?:[^|]|(?<=\\)\|)"  # in a table, code ends with its cell
_ROW_TOKEN = re.compile(_TOKEN_FORM % (_IN_CELL, _PLAIN_LABEL, _DESTINATION))

_DEFINITION = re.compile(rb""" {0,3}\[[^^\]][^\]]*\]:[ \t]*([^\s<]\S*+)(?=[ \t]*(?:["'(]|\Z))""")
_FENCE_MARK = re.compile(rb"```|~~~")
_OPENING, _CLOSING, _TICK, _TILDE, _PIPE = b"[]`~|"  # `in` finds a number faster than bytes

_LONGEST_LINE = 256 << 10  # a longer one is taken in parts
_LONGEST_TOKEN = 128 << 10
_MOST_NESTED = 32


def relinked(chunks: Iterable[bytes], relink: Relink, is_ours: bool = True) -> Iterator[bytes]:
    """Unless the Markdown `is_ours`, an indented line is code, and `[1]: a.html` is a link."""
    scanner = _Scanner(relink, is_ours)
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        if lines:
            yield b"\n".join(map(scanner.line, lines)) + b"\n"
        if len(rest) > _LONGEST_LINE:
            done, rest = scanner.start_of_line(rest)
            yield done
    yield scanner.line(rest)


class _Scanner:
    def __init__(self, relink: Relink, is_ours: bool) -> None:
        self._relink = relink
        self._is_ours = is_ours
        self._fence = b""
        self._is_inside_line = False
        self._token: re.Pattern[bytes] | None = None  # None in code
        self._brackets: list[bytes] = []  # for each that is open, the "!" of an image or nothing

    def line(self, text: bytes) -> bytes:
        if self._is_inside_line:
            self._is_inside_line = False
        elif not text:
            self._brackets.clear()
            return text
        elif (
            _OPENING in text
            or _CLOSING in text
            or ((_TICK in text or _TILDE in text) and _FENCE_MARK.search(text))
        ):
            self._begin_line(text)
            if not self._is_ours and self._token and (found := _DEFINITION.match(text)):
                return text[: found.start(1)] + self._relink(found[1], False) + text[found.end(1) :]
        else:
            return text
        return self._scan(text, len(text))[0]

    def start_of_line(self, text: bytes) -> tuple[bytes, bytes]:
        """What is done, and the rest, in which a link or code may have been cut."""
        if not self._is_inside_line:
            self._begin_line(text)
            self._is_inside_line = True
        return self._scan(text, len(text) - _LONGEST_TOKEN)

    def _begin_line(self, text: bytes) -> None:
        self._token = None
        if self._fence:
            bare = text.lstrip(b" \t>").rstrip()
            if bare.startswith(self._fence) and not bare.strip(self._fence[:1]):
                self._fence = b""
        elif fence := _FENCE.match(text):
            self._fence = fence[1]
        elif self._is_ours or not text.lstrip(b">").startswith((b"    ", b"\t")):
            self._token = _ROW_TOKEN if _PIPE in text and _ROW.match(text) else _TOKEN

    def _scan(self, text: bytes, stop: int) -> tuple[bytes, bytes]:
        parts: list[bytes] = []
        copied, end, brackets = 0, 0, self._brackets
        for token in self._token.finditer(text) if self._token else ():
            if token.start() >= stop:
                break
            end = token.end()
            _, bang, destination, opening = token.groups()
            if opening:
                del brackets[:-_MOST_NESTED]
                brackets.append(opening[:-1])
                continue
            if bang is None and brackets and token[0].startswith(b"]"):
                bang = brackets.pop()
            if destination and bang is not None:
                parts += (
                    text[copied : end - len(destination)],
                    self._relink(destination, bool(bang)),
                )
                copied = end
        end = max(end, stop)
        return b"".join([*parts, text[copied:end]]), text[end:]
