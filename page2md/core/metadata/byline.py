"""Records the short texts around a page's headline, among which its author and date may be.

Menus, comments, captions and teasers are left out. Nothing is interpreted while the page streams:
the texts go into one bounded buffer, with the places of the elements that claim to be an author or
a date.
"""

import re
from typing import Final, final

from librt.strings import BytesWriter
from librt.vecs import append, vec
from mypy_extensions import i64, u8

from page2md.core.base.chars import HASH, is_letter
from page2md.core.base.runs import find_letter
from page2md.core.base.spans import copy_span, skip_blank
from page2md.core.base.word_table import WordTable, hash_span
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.core.html.traits import CLOSES_P, TABLE_PART, traits_of
from page2md.core.metadata.claims import DATE, ELSEWHERE, NAME, RoleReader
from page2md.core.metadata.headings import PageHeading

# In the buffer, these stand where tags were. Both are whitespace to `str.split` and to `\s`.
LINE_END: Final = 0x1E
PART_END: Final = 0x1F

MAX_BEFORE: Final = 16 << 10  # bytes of the buffer before the headline
MAX_AFTER: Final = 24 << 10  # and after it, where an article's footer may still come
MAX_CLUES: Final = 150
_LONGEST_PART: Final = 200  # bytes; of prose, only the start is kept
_LONGEST_LINE: Final = 400
_LONGEST_TEASER: Final = 900
_LONGEST_VALUE: Final = 200
_SHALLOW: Final = 5  # a footer that is deeper than this may be that of a post

_LONGEST_COMMENTS_HEADING: Final = 40  # bytes
_COMMENTS: Final = """comments? responses replies kommentare?r? commentaires? com+ent[aá]rios?
    commenti reacties komentarze yorumlar комментари[ийяе]в? コメント 条?评论 댓글""".split()  # noqa: SIM905
_COMMENTS_HEADING: Final = re.compile(
    rf"\W*(\d+\W*)?({'|'.join(_COMMENTS)})\W*(\d+\W*)?", re.IGNORECASE
)
_OPENS_COMMENTS: Final = WordTable({word[:3]: 1 for word in _COMMENTS})

_UNREAD: Final = 1
_BREAKS_LINE: Final = 2
_UNREAD_NAMES: Final = """nav script style noscript template svg select textarea button dialog
    figcaption pre"""


def _kind_bits(name: int) -> int:
    is_unread = any(name == tags.BY_NAME[each] for each in _UNREAD_NAMES.split())
    breaks_line = name == tags.BR or traits_of(name) & (CLOSES_P | TABLE_PART) != 0
    return (_UNREAD if is_unread else 0) | (_BREAKS_LINE if breaks_line else 0)


_KINDS: Final = bytes([_kind_bits(name) for name in range(tags.COUNT)])


def _kind_of(name: i64) -> i64:
    return i64(_KINDS[name]) if name < tags.COUNT else i64(0)


def _is_comments_heading(text: bytes) -> bool:
    at = find_letter(text, 0, len(text))
    is_ascii = at + 3 <= len(text) and is_letter(text[at])
    if is_ascii and not _OPENS_COMMENTS.get(hash_span(text, at, at + 3)):
        return False  # as most headings are told, without the slow pattern
    return _COMMENTS_HEADING.fullmatch(text.decode(errors="ignore")) is not None


@final
class Clue:
    """An element that claims one of `roles`. Its text is `Byline.text()[start:end]`."""

    def __init__(self, roles: i64, value: bytes, start: i64, depth: i64) -> None:
        self.roles = roles
        self.value = value  # for machines, such as a `datetime`
        self.start = start
        self.end = start
        self.depth = depth


@final
class Byline:
    def __init__(self) -> None:
        self.clues: Final[list[Clue]] = []
        self._buffer: Final = BytesWriter()
        self._roles: Final = RoleReader()
        self._limit: i64 = MAX_BEFORE
        self._starts = vec[i64]()  # for each open element, the buffer's length when it began
        self._depth: i64 = 0
        self._open_clues: Final[list[Clue]] = []
        self._clue_depth: i64 = 0  # that of the last of them
        # The depths of open elements, each 0 if there is none.
        self._unread_depth: i64 = 0
        self._link_depth: i64 = 0
        self._article_depth: i64 = 0
        self._teaser_depth: i64 = 0  # the next to close of those around a teaser's heading
        self._is_heading_linked = False
        self._heading_end: i64 = -1  # no teaser begins before this
        self._separator: i64 = LINE_END  # to write before the next text
        self._line_room: i64 = 0
        self._part_room: i64 = 0

    def text(self) -> bytes:
        return self._buffer.getvalue()

    def open(self, tag: Tag) -> None:
        depth = self._depth
        if depth == len(self._starts):
            self._starts = append(self._starts, 0)
        self._starts[depth] = len(self._buffer)
        self._depth = depth + 1
        if self._unread_depth:
            return
        name = tag.name
        kind = _kind_of(name)
        self._separate(kind)
        if name == tags.A and tag.has(attrs.HREF):
            if tag.source[tag.value_start(attrs.HREF)] != HASH:
                self._link_depth = self._depth
                self._is_heading_linked = True
        elif tags.H1 <= name <= tags.H6:
            self._is_heading_linked = self._link_depth != 0
        elif name == tags.ARTICLE and not self._article_depth:
            self._article_depth = self._depth
        is_page_footer = name == tags.FOOTER and depth < _SHALLOW and not self._article_depth
        roles = i64(ELSEWHERE) if kind & _UNREAD or is_page_footer else self._roles.of(tag)
        if roles & ELSEWHERE or len(self._buffer) >= self._limit:
            self._unread_depth = self._depth
        elif roles and (roles != NAME or self._clue_depth):
            self._add_clue(tag, roles)

    def close(self, name: i64) -> bool:
        """False once nothing more can belong to the article."""
        depth = self._depth
        self._depth = depth - 1
        if depth == self._article_depth:
            self._article_depth = 0
        if name == tags.BODY or (name == tags.MAIN and self._starts[depth - 1] < self._heading_end):
            return False
        if self._unread_depth:
            if self._unread_depth < depth:
                return True
            self._unread_depth = 0
        self._separate(_kind_of(name))
        if tags.H2 <= name <= tags.H6 and self._heads_comments(self._starts[depth - 1]):
            return False
        if depth == self._clue_depth:
            self._open_clues.pop().end = len(self._buffer)
            self._clue_depth = self._open_clues[-1].depth if self._open_clues else i64(0)
        if depth == self._link_depth:
            self._link_depth = 0
        if depth == self._teaser_depth:
            self._erase_teaser(name)
        elif tags.H1 <= name <= tags.H6 and self._is_heading_linked and not self._clue_depth:
            self._teaser_depth = depth - 1
        return True

    def add_text(self, data: bytes, start: i64, end: i64) -> None:
        if self._unread_depth:
            return
        if self._separator:
            start = skip_blank(data, start, end)
            if start == end or len(self._buffer) >= self._limit:
                return
            if self._separator == LINE_END:
                self._line_room = _LONGEST_LINE
            self._part_room = min(self._line_room, i64(_LONGEST_PART))
            if self._part_room:
                self._buffer.append(u8(self._separator))
            self._separator = 0
        size = min(end - start, self._part_room)
        if size:
            copy_span(self._buffer, data, start, start + size)
            self._part_room -= size
            self._line_room -= size

    def keep_heading(self, heading: PageHeading, is_site: bool) -> None:
        """Call it before the heading's `close`. What is around a headline is read, and kept."""
        heading.start = self._starts[self._depth - 1]
        heading.end = len(self._buffer)
        if is_site or not (heading.is_repeated or self._heading_end < 0):
            return
        self._heading_end = heading.end
        self._limit = heading.end + MAX_AFTER
        self._unread_depth = self._teaser_depth = 0
        self._is_heading_linked = False

    def _heads_comments(self, start: i64) -> bool:
        """Whether the text from here is a heading such as "3 Comments", well after the headline."""
        end: i64 = len(self._buffer)
        is_past_byline = 0 <= self._heading_end < start - _LONGEST_COMMENTS_HEADING
        if not is_past_byline or end - start > _LONGEST_COMMENTS_HEADING:
            return False
        text = BytesWriter()
        for at in range(start, end):
            text.append(self._buffer[at])
        return _is_comments_heading(text.getvalue())

    def _separate(self, kind: i64) -> None:
        if kind & _BREAKS_LINE:
            self._separator = LINE_END
        elif not self._separator:
            self._separator = PART_END

    def _add_clue(self, tag: Tag, roles: i64) -> None:
        if len(self.clues) == MAX_CLUES:
            return
        value = tag.value(attrs.CONTENT)
        if tag.name == tags.TIME and len(value) == 0:
            value = tag.value(attrs.DATETIME)
        if roles & DATE and len(value) == 0:
            value = tag.value(attrs.TITLE)
        clue = Clue(roles, value[:_LONGEST_VALUE], len(self._buffer), self._depth)
        self.clues.append(clue)
        self._open_clues.append(clue)
        self._clue_depth = self._depth

    def _erase_teaser(self, name: i64) -> None:
        """A heading that links elsewhere takes the small elements around it with it."""
        start = self._starts[self._depth]
        self._teaser_depth = 0
        if start < self._heading_end or len(self._buffer) - start > _LONGEST_TEASER:
            return
        self._buffer.truncate(start)
        self._separator = LINE_END
        while self.clues and self.clues[-1].start >= start and self.clues[-1].depth > self._depth:
            self.clues.pop()
        if name != tags.ARTICLE and name != tags.LI:
            self._teaser_depth = self._depth
