"""With `compact`, a card's address is written once, though its picture, name and price all link.

This comes after the chooser, which must see the same blocks with and without `compact`.
"""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.markdown.blocks import HEADING, PARAGRAPH, Block, BlockSink
from page2md.core.markdown.inline.escaping import block_syntax_at

_SAME_LINK_FOLLOWS: Final = re.compile(rb"\]\(([^ ()]+)\) ?\[(?=[^\[\]]*\]\(\1\))")
# Outside a link, these could begin another link or end a heading.
_NEEDS_LINK: Final = (b"[", b"]", b"\n", b"#", b"@", b"://", b"www.")


@final
class LinkedOnce(BlockSink):
    """Of blocks that are each one link to the same address, with no other link between them,
    one stays a link. That is the first, unless it is a picture, which gives way to the next block.
    """

    def __init__(self, sink: BlockSink) -> None:
        self._sink: Final = sink
        self._address = b""  # of the last block with a link, if all of it is that link
        self._picture: Block | None = None

    def add(self, block: Block) -> None:
        if len(block.markdown) == 0 and block.kind == PARAGRAPH and not block.continued:
            self._sink.add(block)  # a picture with no alt text, which parts nothing
            return
        if block.kind <= HEADING and b"](" in block.markdown:
            _join_links(block)
        address = _whole_link(block)
        is_repeat = len(address) > 0 and address == self._address
        picture = self._picture
        if picture is not None:
            if is_repeat:
                _unlink(picture, address)
            self._sink.add(picture)
            self._picture = None
        elif is_repeat:
            _unlink(block, address)
        is_linked = picture is not None or not is_repeat
        if len(address) > 0 or b"](" in block.markdown:
            self._address = address
        if is_linked and len(address) > 0 and block.images > 0 and block.chars == 0:
            self._picture = block
        else:
            self._sink.add(block)

    def finish(self) -> None:
        if self._picture is not None:
            self._sink.add(self._picture)
        self._sink.finish()


def _join_links(block: Block) -> None:
    """`[a](u) [b](u)` becomes `[a b](u)`. With code or an escape, that could be the page's text."""
    if b"`" not in block.markdown and b"\\" not in block.markdown:
        block.markdown = _SAME_LINK_FOLLOWS.sub(b" ", block.markdown)


def _whole_link(block: Block) -> bytes:
    """The block's address if it reads `[text](address)` and no more; else empty."""
    markdown = block.markdown
    is_line = block.kind == PARAGRAPH or block.kind == HEADING
    if not is_line or block.continued or block.unfinished:
        return b""
    middle: i64 = markdown.find(b"](")
    if middle < 2 or not markdown.startswith(b"[") or not markdown.endswith(b")"):
        return b""
    address = markdown[middle + 2 : -1]
    return b"" if b")" in address else address


def _unlink(block: Block, address: bytes) -> None:
    text = block.markdown[1 : -len(address) - 3]
    is_plain = not any(sign in text for sign in _NEEDS_LINK)
    if is_plain and block_syntax_at(text, 0, len(text), True) < 0:
        block.markdown = text
