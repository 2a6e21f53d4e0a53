"""Which post answers which: by the markup's nesting, by an indent, or as a comment on a post."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content import roles
from page2md.core.content.main.containers import Container
from page2md.core.content.main.outline import Outline
from page2md.core.content.main.posts import is_quoted, is_speech, links_to_profile
from page2md.core.content.main.records import Counter, Record, smallest_with
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import tags
from page2md.core.markdown.blocks import QUOTE, Frame

_DEEPEST_REPLY: Final = 12  # each level lengthens every line


@final
class _Answerable:
    """A post that the next one may answer."""

    def __init__(self, key: Container, frame: Frame | None) -> None:
        self.key: Final = key
        self.frame: Final = frame
        self.around: Container | None = None  # an element that it opens, which may hold replies

    def is_answered_by(self, key: Container) -> bool:
        if key.depth == self.key.depth:
            return key.indent > self.key.indent
        return key.depth > self.key.depth and self.around is not None and key.is_inside(self.around)


@final
class Nesting:
    """Quotes each reply under the post that it answers. It serves a page's windows in turn."""

    def __init__(self) -> None:
        self._serial: i64 = 0
        self._open: Final[list[_Answerable]] = []

    def frame_for(self, outline: Outline, posts: list[Record], number: i64) -> Frame | None:
        """To be asked about the posts in order."""
        post, stack = posts[number], self._open
        key = outline.candidates[post.key].container
        while stack and not stack[-1].is_answered_by(key):
            stack.pop()
        entry = _Answerable(key, self.quote_in(stack[-1].frame) if stack else None)
        around = outline.homes[post.key] if post.group is None else post.group.parent
        while around is not None and around.end < post.end:
            around = around.parent
        if around is not None and around.first == post.first:
            last_key = outline.candidates[posts[-1].key].container
            is_topic = number == 0 and around.end >= posts[-1].end
            if not is_topic or _recurs(key, last_key, around.container):
                entry.around = around.container
        if len(stack) < _DEEPEST_REPLY:
            stack.append(entry)
        return entry.frame

    def quote_in(self, frame: Frame | None) -> Frame:
        self._serial -= 1  # the page's own frames count upwards
        return Frame(QUOTE, frame, self._serial)


def _recurs(key: Container, reply_key: Container, around: Container) -> bool:
    """Whether a reply has the first post's markup. A question has its own, and nests nothing."""
    outermost = key
    while outermost.depth > around.depth + 1 and outermost.parent is not None:
        outermost = outermost.parent
    if outermost.label == tags.DIV:  # with no class, it is like any other
        return False
    ancestor: Container | None = reply_key
    while ancestor is not None and ancestor.depth > around.depth:
        if ancestor.label == outermost.label:
            return True
        ancestor = ancestor.parent
    return False


def find_comments_on(outline: Outline, posts: list[Record]) -> list[list[Record]]:
    """For each post, the signed comments that its element holds below it, as on Stack Overflow."""
    candidates, scanner = outline.candidates, ClassScanner()
    keys: list[list[int]] = []
    for post in posts:
        outer = candidates[post.key].container.furniture_depth
        keys.append([])
        for index in range(post.key + 1, post.end):
            candidate = candidates[index]
            container = candidate.container
            is_comment = container.roles & roles.COMMENTS and container.furniture_depth > outer
            may_sign = is_comment and not candidate.prose and not is_quoted(candidate)
            if may_sign and links_to_profile(candidate.block, scanner):
                keys[-1].append(index)
    if not any(keys):
        return [[] for _post in posts]
    speech = Counter([n for n, each in enumerate(candidates) if is_speech(each)], len(candidates))
    return [_records_at(outline, keys[n], post, speech) for n, post in enumerate(posts)]


def _records_at(outline: Outline, keys: list[int], post: Record, speech: Counter) -> list[Record]:
    """They follow the post's text; a list of those who liked it has that text as its nearest."""
    found: list[Record] = []
    start = post.first
    while start < post.end and not outline.candidates[start].is_kept():
        start += 1
    for index in keys:
        group = smallest_with(outline, index, speech)
        is_below = group.first >= (found[-1].end if found else max(start, post.key) + 1)
        if is_below and group.end <= post.end:
            found.append(Record(index, group))
    return found
