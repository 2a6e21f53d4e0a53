"""Puts the trees that a page embeds, in shadow roots and frames, where a reader sees them.

Later stages get plain events. This one joins the chain only at a page's first such tree, so
other pages do not pay for it.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spill import SpillStore
from page2md.core.html import tags
from page2md.core.html.balancer import Balancer
from page2md.core.html.events import EventFilter, EventSink
from page2md.core.html.frames import FrameBody, feed_long_srcdoc, srcdoc_of
from page2md.core.html.shadow import Host, is_shadow_root
from page2md.core.html.stack import MAX_DEPTH
from page2md.core.html.tag import UNFOLDED_FRAME, Tag
from page2md.core.html.tokenizer import Tokenizer
from page2md.core.html.traits import RAW, traits_of
from page2md.errors import WarningLog

# Each level copies what is in it once more.
MAX_HOSTS: Final = 24
MAX_FRAMES: Final = 4


@final
class _DepthLimit(EventFilter):
    """Unfolded trees add their depths. Past the limit, only raw text keeps its tags."""

    def __init__(self, sink: EventSink) -> None:
        super().__init__(sink)
        self._depth: i64 = 0

    def open(self, tag: Tag) -> None:
        self._depth += 1
        if self._depth <= MAX_DEPTH or traits_of(tag.name) & RAW:
            self.sink.open(tag)

    def close(self, name: i64) -> None:
        if self._depth <= MAX_DEPTH or traits_of(name) & RAW:
            self.sink.close(name)
        self._depth -= 1


@final
class Unfolder(EventSink):
    def __init__(
        self, sink: EventSink, store: SpillStore, warnings: WarningLog, frames: i64
    ) -> None:
        self.store: Final = store
        self._sink: Final = sink
        self._warnings: Final = warnings
        self._frames: Final = frames  # how many are around this page
        self._hosts: list[Host] = []
        self._target = sink  # the innermost host, if there is one
        self._is_in_frame = False
        self._depth: i64 = 0  # from where this stage joined
        self._unwrapped: list[int] = []  # the depths of shadow roots that are past the limit

    def open(self, tag: Tag) -> None:
        self._depth += 1
        if tag.name == tags.TEMPLATE and is_shadow_root(tag) and not self._has_shadow_root():
            self._begin_host()
        elif tag.name == tags.IFRAME and (srcdoc := srcdoc_of(tag)) and self._may_enter_frame():
            self._unfold_frame(tag, srcdoc)
        else:
            self._target.open(tag)

    def close(self, name: i64) -> None:
        self._depth -= 1
        if self._hosts and self._hosts[-1].depth == 0:
            host = self._hosts.pop()
            host.finish()
            self._target = host.sink if self._hosts else self._sink
        if self._unwrapped and self._unwrapped[-1] == self._depth + 1:
            self._unwrapped.pop()
        elif self._is_in_frame:
            self._is_in_frame = False
            self._target.close(tags.DIV)
        else:
            self._target.close(name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if not self._is_in_frame:
            self._target.text(data, start, end)

    def comment(self, data: bytes, start: i64, end: i64, is_last: bool) -> None:
        self._target.comment(data, start, end, is_last)

    def end_early(self, levels_up: i64) -> None:
        self._target.end_early(levels_up)

    def finish(self) -> None:
        self._sink.finish()

    def _has_shadow_root(self) -> bool:
        """Whether the current element has one already. Its second is a plain template."""
        return len(self._hosts) > 0 and self._hosts[-1].depth == 0

    def _begin_host(self) -> None:
        if len(self._hosts) == MAX_HOSTS:
            self._unwrapped.append(self._depth)
            self._warnings.add(
                "shadow-limit",
                f"shadow roots nest over {MAX_HOSTS} deep; in deeper ones, slots are not filled,"
                " and the children follow",
            )
            return
        host = Host(
            self._target if self._hosts else _DepthLimit(self._sink), self.store, self._warnings
        )
        self._hosts.append(host)
        self._target = host

    def _may_enter_frame(self) -> bool:
        if self._frames == MAX_FRAMES:
            self._warnings.add(
                "frame-limit", f"frames nest over {MAX_FRAMES} deep; deeper ones were left out"
            )
        return self._frames < MAX_FRAMES

    def _unfold_frame(self, tag: Tag, srcdoc: bytes) -> None:
        """The frame becomes a `div` with the same attributes, so that a hidden one stays hidden."""
        tag.name = tags.DIV
        tag.flags |= UNFOLDED_FRAME
        self._target.open(tag)
        tag.name = tags.IFRAME
        self._is_in_frame = True
        body, warnings = FrameBody(self._target), self._warnings
        unfolder = Unfolder(body, self.store, warnings, self._frames + 1)
        tokenizer = Tokenizer(Balancer(body, warnings, unfolder), warnings, self.store)
        if tag.long_srcdoc is None:
            tokenizer.feed(srcdoc)
        else:
            feed_long_srcdoc(tag.long_srcdoc, tokenizer)
        tokenizer.finish()
