"""A chooser that only records, so that training can show one page to many models."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content.chooser import Chooser
from page2md.core.content.main.window import Window
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import Block


@final
class Recording(Chooser):
    def __init__(self) -> None:
        super().__init__()
        # A start tag and its regions, a block, or None where a container ends.
        self.events: Final[list[tuple[bytes, int] | Block | None]] = []

    def enter(self, tag: Tag, regions: i64) -> None:
        self.events.append((tag.source[tag.start : tag.end], regions))

    def leave(self) -> None:
        self.events.append(None)

    def add(self, block: Block) -> None:
        self.events.append(block)

    def replay(self, window: Window) -> None:
        tag = Tag()
        for event in self.events:
            if event is None:
                window.leave()
            elif isinstance(event, Block):
                window.add(event)
            else:
                tag.scan(event[0], 0, len(event[0]))
                window.enter(tag, event[1])
