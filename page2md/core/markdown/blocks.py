"""Leaf blocks: what the writer makes, the chooser keeps or drops, and the layout prints."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

# Kinds of block.
PARAGRAPH: Final = 0
HEADING: Final = 1
TERM: Final = 2
DEFINITION: Final = 3  # the first paragraph of one
CODE: Final = 4
TABLE: Final = 5
MATH: Final = 6
RULE: Final = 7

# Kinds of frame.
BULLET_ITEM: Final = 0
NUMBERED_ITEM: Final = 1
QUOTE: Final = 2
NOTE: Final = 3

NO_NAMES: Final[list[bytes]] = []  # shared by most blocks, so never changed

_BLOCK_SIZE: Final = 128
_NAME_SIZE: Final = 48
_INDENT_SIZE: Final = 16


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Frame:
    """A list item, quote or footnote that blocks stand in.

    Frames are told apart by their serial numbers, so a copy read back from a spool is as good.
    """

    def __init__(self, kind: i64, parent: "Frame | None", serial: i64) -> None:
        self.kind = kind
        self.parent = parent
        self.depth: i64 = i64(1) if parent is None else parent.depth + 1
        self.serial = serial
        self.indent: i64 = 0  # the bytes before each of its lines; only the writer knows it
        self.list_serial: i64 = 0  # the same for all items of one list
        self.number: i64 = 0
        self.label = b""  # an item's task box, a quote's alert (b"TIP"), or a note's label


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Block:
    """A paragraph, heading, code block or table; or a fragment of a long one.

    `markdown` lacks the heading's hashes and the frames' markers, and ends with no newline. The
    fragments of a block join with nothing between them; all but the first are `continued`, and
    all but the last `unfinished`.
    """

    def __init__(self, kind: i64, markdown: bytes, frame: Frame | None) -> None:
        self.kind = kind
        self.markdown = markdown
        self.frame = frame
        self.continued = False
        self.unfinished = False
        self.level: i64 = 0  # of a heading
        self.anchor = b""  # the id by which to cite a heading, a term or a signature
        self.entry = b""  # the name of the API entry that begins with this signature
        self.keeps_with_next = False  # a term or a signature, which what follows it explains
        self.is_in_callout = False  # of a heading, which then heads no section of the page
        self.targets = NO_NAMES  # each id in it or since the block before, if the sink wants them
        self.text = b""  # without markup; for code and tables, the Markdown
        self.chars: i64 = 0  # characters of text; the first fragment of code or a table counts all
        self.link_chars: i64 = 0
        self.strong_chars: i64 = 0
        self.links: i64 = 0
        self.images: i64 = 0
        self.first_link = b""  # the destination of the first link that has text
        self.first_link_start: i64 = 0  # where that lies in `text`
        self.first_link_end: i64 = 0
        self.has_time = False  # a `time` element
        self.has_paging_link = False  # one to the next, previous or parent page
        self.post: i64 = 0  # the chooser's number for the post or comment that it is part of
        self.notes = NO_NAMES  # the labels of its footnote marks


def size_of(block: Block) -> i64:
    """Roughly the bytes that a block holds, or will take once it is laid out."""
    size: i64 = _BLOCK_SIZE + len(block.markdown) + len(block.anchor) + len(block.entry)
    size += len(block.first_link)
    size += len(block.notes) * 32
    if block.frame is not None:
        size += block.frame.depth * _INDENT_SIZE
    for target in block.targets:
        size += len(target) + _NAME_SIZE
    return size


class BlockSink:
    wants_targets = False

    def add(self, block: Block) -> None:
        pass

    def finish(self) -> None:
        pass
