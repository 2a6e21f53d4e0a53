"""What collectors share: where in the page an event is, and the ways to be told of more."""

from typing import Any, Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from page2md.core.base.buffers import MAX_TEXT, CollapsedText, Quota, RawText
from page2md.core.html.tag import Tag
from page2md.findings import Facts

# Bits of `Place.within`. An element has its own and those of all its ancestors.
HEAD: Final = 1 << 0
TEMPLATE: Final = 1 << 1
NOSCRIPT: Final = 1 << 2
CODE: Final = 1 << 3  # a script or a style
UNREAD: Final = 1 << 4  # its text is not shown as text
CHOICES: Final = 1 << 5  # its text is a form field's value
HIDDEN: Final = 1 << 6
SCOPE: Final = 1 << 7
# Set only where positions are wanted.
CLOSED: Final = 1 << 8  # by its classes
SLIDING: Final = 1 << 9
PINNED: Final = 1 << 10  # stays in view
MENU: Final = 1 << 11  # its text takes little height

CUSTOM: Final = 0  # in `Collector.elements`, stands for every element that `tags` lacks


class Follower:
    """Is told of the text in one element, and of its end."""

    def __init__(self, skips: i64) -> None:
        self.skips = skips  # text within these is not its concern
        self.depth: i64 = 0

    def text(self, data: bytes, start: i64, end: i64) -> None:
        pass

    def end(self) -> None:
        pass


@final
class Place:
    def __init__(self) -> None:
        self.depth: i64 = 0
        self.within: i64 = 0
        self.parent: i64 = 0  # the name of the parent of the element being opened
        self.boundaries: i64 = 0  # how many starts and ends of blocks have passed
        self.marks_hidden = False
        self.followers = vec[Follower]()  # unlike a list's, its items need no check of their type
        self.followed_depth: i64 = -1  # that of the last of them

    def follow(self, follower: Follower) -> None:
        """Follow the element being opened."""
        follower.depth = self.followed_depth = self.depth
        self.followers = append(self.followers, follower)

    def unfollow(self, index: i64) -> None:
        self.followers, follower = pop(self.followers, index)
        follower.end()
        self.followed_depth = self.followers[-1].depth if len(self.followers) > 0 else i64(-1)

    def hidden_mark(self) -> bool | None:
        return self.within & HIDDEN != 0 if self.marks_hidden else None


class Collector:
    """Is shown the elements that have one of these names, or one of these attributes."""

    def __init__(self, elements: list[int], attributes: i64, quotas: list[Quota]) -> None:
        self.elements = elements
        self.attributes = attributes
        self.quotas = quotas
        self.is_scoped = False
        self.sees_all = False  # every element, in and out of the scope, and every `close`

    def enter_scope(self, place: Place) -> None:
        """The page begins, or an element that matches the scope and is inside no other."""

    def open(self, tag: Tag, place: Place) -> None:
        pass

    def close(self) -> None:
        pass

    def copied(self, name: i64, times: i64) -> None:
        """A browser copies this open element into the blocks that its end tag came in."""

    def report(self, facts: Facts) -> None:
        pass


@final
class TextOf(Follower):
    """Sets `item.text` to the element's text, less scripts and styles."""

    def __init__(self, item: Any, quota: Quota, skips: i64 = CODE) -> None:
        super().__init__(skips)
        self._item: Final = item
        self._quota: Final = quota
        self._words: Final = CollapsedText(MAX_TEXT)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if not self._words.is_cut:
            self._words.add(data, start, end)

    def end(self) -> None:
        if self._words.length:
            self._item.text = self._quota.admit_text(self._words)


class RawTextOf(Follower):
    """Keeps the start of a script or style."""

    def __init__(self, max_bytes: i64) -> None:
        super().__init__(0)
        self.raw = RawText(max_bytes)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        self.raw.add(data, start, end)


def optional(tag: Tag, attribute: i64) -> str | None:
    return tag.value(attribute).decode() if tag.has(attribute) else None


def size_of(tag: Tag) -> i64:
    """What to charge for keeping all attributes: each costs two strings and a dict's slot."""
    return tag.end - tag.start + 64 * tag.attribute_count


def value_size(tag: Tag, attribute: i64) -> i64:
    return tag.value_end(attribute) - tag.value_start(attribute) if tag.has(attribute) else 0
