"""Finds the links and images in Markdown, outside code, and can change where they lead.

In the Markdown that we write, code is always fenced and links are always inline. A site's own may
also indent its code, define links apart (`[1]: a.html`), and hold HTML and bare addresses.
"""

import re
from collections.abc import Callable, Iterable, Iterator

Relink = Callable[[bytes, bool], bytes]
"""Takes a destination and whether it is an image's, and gives the one to write."""

# What may stand before a block: the marks of quotes, list items, notes and definitions.
MARKS = rb"(?:[ \t>]|(?:[-+*:]|[0-9]{1,9}[.)]|\[\^[^\] ]+\]:) )*+"
_FENCE = re.compile(MARKS + rb"(`{3,}+(?=[^`]*\Z)|~{3,})")
_ROW = re.compile(MARKS + rb"\|")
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
# These are found, but cannot simply be changed: a bare address is its own text, say.
_OTHER_LINKS = rb"""
    | (?<![^\s<(*]) (?P<address>https?://[^\s<>()\[\]`\\|]*[^\s<>()\[\]`\\|.,:;!?*_~'"])
    | <a\s[^<>]{0,999}? \bhref=["'] (?P<href>[^"'<>]++)
    | (?<=\])\(< (?P<bracketed>[^<>]++) >
"""
_THEIR_TOKEN = re.compile(_TOKEN.pattern + _OTHER_LINKS)
_THEIR_ROW_TOKEN = re.compile(_ROW_TOKEN.pattern + _OTHER_LINKS)

_QUOTES = re.compile(rb"(?: {0,3}> ?)*+")
_INDENT = re.compile(rb"( *+)(?:(?:[-+*:]|[0-9]{1,9}[.)]) {1,4})*+")
_DEFINITION = re.compile(rb""" {0,3}\[[^^\]][^\]]*\]:[ \t]*([^\s<]\S*+)(?=[ \t]*(?:["'(]|\Z))""")
_FENCE_MARK = re.compile(rb"```|~~~")
_OPENING, _CLOSING, _TICK, _TILDE, _PIPE = b"[]`~|"  # `in` finds a number faster than bytes

_CODE_INDENT = 4
_LONGEST_LINE = 256 << 10  # a longer one is taken in parts
_LONGEST_TOKEN = 128 << 10
_MOST_NESTED = 32


def relinked(chunks: Iterable[bytes], relink: Relink, is_ours: bool = True) -> Iterator[bytes]:
    return _Relinker(relink, is_ours).changed(chunks)


class Scanner:
    """Copies Markdown. A subclass says what becomes of its links, and of its other tokens."""

    def __init__(self, is_ours: bool) -> None:
        self.is_ours = is_ours
        self._tokens = (_TOKEN, _ROW_TOKEN) if is_ours else (_THEIR_TOKEN, _THEIR_ROW_TOKEN)
        self._indents = _Indents()
        self._fence = b""
        self._is_inside_line = False
        self._token: re.Pattern[bytes] | None = None  # None in code
        self._brackets: list[bytes] = []  # for each that is open, the "!" of an image or nothing

    def link(self, destination: bytes, is_image: bool) -> bytes:
        return destination

    def other(self, token: re.Match[bytes]) -> bytes:
        """For a token with no destination to change, such as `[^1]`. Its `string` is its line."""
        return token[0]

    def changed(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        rest = b""
        for chunk in chunks:
            *lines, rest = (rest + chunk).split(b"\n")
            if lines:
                yield b"\n".join(map(self.line, lines)) + b"\n"
            if len(rest) > _LONGEST_LINE:
                done, rest = self._start_of_line(rest)
                yield done
        yield self.line(rest)

    def line(self, text: bytes) -> bytes:
        if not text:
            self._brackets.clear()
        if self._is_inside_line:
            self._is_inside_line = False
        elif not self.is_ours:
            self._begin_line(text)
            if self._token and (found := _DEFINITION.match(text)):
                text = text[: found.start(1)] + self.link(found[1], False) + text[found.end(1) :]
        elif (
            _OPENING in text
            or _CLOSING in text
            or ((_TICK in text or _TILDE in text) and _FENCE_MARK.search(text))
        ):
            self._begin_line(text)
        else:
            return text
        return self._scan(text, len(text))[0]

    def _start_of_line(self, text: bytes) -> tuple[bytes, bytes]:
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
            self._indents.end_paragraph()
            if _OPENING in fence[0]:  # a note that begins with code
                self._token = _TOKEN
        elif self.is_ours or not self._indents.is_code(text):
            self._token = self._tokens[_PIPE in text and _ROW.match(text) is not None]

    def _scan(self, text: bytes, stop: int) -> tuple[bytes, bytes]:
        parts: list[bytes] = []
        copied, end, brackets = 0, 0, self._brackets
        for token in self._token.finditer(text) if self._token else ():
            if token.start() >= stop:
                break
            end = token.end()
            bang, destination, opening = token.group("bang", "destination", "opening")
            if opening:
                del brackets[:-_MOST_NESTED]
                brackets.append(opening[:-1])
                continue
            if bang is None and brackets and token[0].startswith(b"]"):
                bang = brackets.pop()
            if destination and bang is not None:
                parts += (text[copied : end - len(destination)], self.link(destination, bool(bang)))
            else:
                parts += (text[copied : token.start()], self.other(token))
            copied = end
        end = max(end, stop)
        return b"".join([*parts, text[copied:end]]), text[end:]


class _Relinker(Scanner):
    def __init__(self, relink: Relink, is_ours: bool) -> None:
        super().__init__(is_ours)
        self._relink = relink

    def link(self, destination: bytes, is_image: bool) -> bytes:
        return self._relink(destination, is_image)


class _Indents:
    """Tells indented code from the lines of a nested list, which are indented too."""

    def __init__(self) -> None:
        self._margin = 0  # where the text of the open list item begins
        self._is_in_paragraph = False

    def end_paragraph(self) -> None:
        self._is_in_paragraph = False

    def is_code(self, line: bytes) -> bool:
        line = _QUOTES.sub(b"", line, 1).expandtabs(_CODE_INDENT)
        start = _INDENT.match(line)
        assert start
        indent = start.end(1)
        if indent == len(line):
            self.end_paragraph()
            return False
        if not self._is_in_paragraph:
            if indent >= self._margin + _CODE_INDENT:
                return True
            self._margin = min(self._margin, indent)
        if line.startswith(b"[^", indent):
            self._margin = indent + _CODE_INDENT
        elif start.end() > indent:
            self._margin = start.end()
        self._is_in_paragraph = not line.startswith(b"#", indent)
        return False
