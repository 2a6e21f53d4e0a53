"""Stands between the tokenizer and the balancer, and has each token's bytes kept or dropped.

What lies between two tags or comments is a run of text, a doctype and CDATA markers included.
A run is judged as a whole, by its first characters.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import SPACE, is_continuation, is_space
from page2md.core.cleaning.attributes import cut_attributes
from page2md.core.cleaning.copier import Copier
from page2md.core.cleaning.elements import Elements
from page2md.core.cleaning.removals import Removals, declaring_utf8
from page2md.core.html import tags
from page2md.core.html.balancer import Balancer
from page2md.core.html.tag import Tag
from page2md.core.html.tokenizer import PLAIN_TEXT, RAW_TEXT, SCRIPT, Tokenizer, TokenSink
from page2md.errors import WarningLog

# What becomes of a run.
_UNJUDGED: Final = 0
_KEPT: Final = 1
_UNHYPHENATED: Final = 2
_DROPPED: Final = 3

_SAMPLE: Final = 1_024  # characters
# A tenth of random bytes are control characters; text has a stray one at most.
_FEWEST_CONTROLS: Final = 8
_CHARACTERS_A_CONTROL: Final = 16
_ESCAPE: Final = 0x1B  # colours terminal output
_LONGEST_HELD: Final = 64  # by the tokenizer, of what may begin a tag
_LONGEST_DECLARATION: Final = 256


@final
class Editor(TokenSink):
    __deletable__ = ("_tokenizer",)

    def __init__(
        self, removals: Removals, elements: Elements, copier: Copier, is_xhtml: bool
    ) -> None:
        self._removals: Final = removals
        self._elements: Final = elements
        self._copier: Final = copier
        # These warn of what the parser drops. The copier keeps those bytes, so none applies.
        ignored = WarningLog()
        self._balancer: Final = Balancer(elements, ignored, None, is_xhtml)
        self._tokenizer = Tokenizer(self, ignored)
        self._last_start: i64 = -1  # of the last token that is known to have ended
        self._run: i64 = _UNJUDGED
        self._is_verbatim = False  # the run is no ordinary text
        self._characters: i64 = 0
        self._controls: i64 = 0

    def feed(self, data: bytes) -> None:
        self._copier.add(data)
        self._tokenizer.feed(data)
        if self._run != _UNJUDGED:
            start = self._tokenizer.token_start
            is_in_token = start != self._last_start
            self._pass_run(start if is_in_token else self._copier.size - _LONGEST_HELD, False)
        self._copier.flush()

    def end(self) -> None:
        self._tokenizer.finish()

    def close(self) -> None:
        """The tokenizer refers back to the editor. Without that cycle, both are freed at once."""
        del self._tokenizer

    def start_tag(self, tag: Tag) -> i64:
        self._begin_token()
        self._elements.begin_tag(tag.name, False)
        state = self._balancer.start_tag(tag)
        if self._elements.settle_tag():
            self._keep_start_tag(tag)
        else:
            self._copier.drop(self._tokenizer.token_end)
        self._is_verbatim = state == SCRIPT or state == RAW_TEXT or state == PLAIN_TEXT
        return state

    def end_tag(self, tag: Tag) -> None:
        self._begin_token()
        self._elements.begin_tag(tag.name, True)
        self._balancer.end_tag(tag)
        if self._elements.settle_tag():
            self._copier.keep(self._tokenizer.token_end)
        else:
            self._copier.drop(self._tokenizer.token_end)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        self._last_start = self._tokenizer.token_start
        if self._run == _UNJUDGED:
            stop = self._sample(data, start, end)
            if stop > start:
                self._balancer.text(data, start, stop)
            if stop < end:
                self._judge_run()
            start = stop
        if start < end:
            self._balancer.text(data, start, end)

    def nul(self) -> None:
        self._balancer.nul()

    def comment(self, data: bytes, start: i64, end: i64, is_last: bool) -> None:
        self._balancer.comment(data, start, end, is_last)
        if is_last:
            self._begin_token()
            self._pass_comment(self._tokenizer.token_start, self._tokenizer.token_end)

    def doctype(self) -> None:
        self._balancer.doctype()
        self._is_verbatim = True

    def allows_cdata(self) -> bool:
        return self._balancer.allows_cdata()

    def finish(self) -> None:
        self._pass_run(self._copier.size, True)
        self._elements.finish()
        self._copier.flush()

    def _begin_token(self) -> None:
        self._last_start = self._tokenizer.token_start
        self._pass_run(self._last_start, True)
        self._run = _UNJUDGED
        self._is_verbatim = False
        self._characters = self._controls = 0

    def _keep_start_tag(self, tag: Tag) -> None:
        copier, end = self._copier, self._tokenizer.token_end
        if tag.name == tags.META and (corrected := self._removals.corrected_meta(tag)):
            copier.cut(end)
            copier.insert(corrected)
            return
        if self._removals.may_take_attributes(tag):
            cut_attributes(copier, self._tokenizer.token_start, self._removals.attributes)
        if tag.name == tags.PRE or tag.name == tags.LISTING or tag.name == tags.TEXTAREA:
            copier.keep_pre_tag(end)
        else:
            copier.keep(end)

    def _pass_comment(self, start: i64, end: i64) -> None:
        copier = self._copier
        opening = copier.peek(start, min(end, start + _LONGEST_DECLARATION))
        is_xmp = opening.startswith(b"<?xpacket")
        if is_xmp or self._removals.takes_comments or not self._elements.shows_content:
            copier.drop(end)
        elif opening.startswith(b"<?xml") and len(opening) == end - start:
            copier.cut(end)
            copier.insert(declaring_utf8(opening.decode()).encode())
        else:
            copier.keep(end)

    def _sample(self, data: bytes, at: i64, end: i64) -> i64:
        """Count characters and controls; return where the sample is full, or `end`."""
        while at < end:
            byte: i64 = data[at]
            if not is_continuation(byte):
                if self._characters == _SAMPLE:
                    break
                self._characters += 1
                if byte < SPACE and not is_space(byte) and byte != _ESCAPE:
                    self._controls += 1
            at += 1
        return at

    def _judge_run(self) -> None:
        self._elements.write_pending_tags()
        controls = self._controls
        if not self._elements.shows_content:
            self._run = _DROPPED
        elif self._is_verbatim or self._balancer.allows_cdata():
            self._run = _KEPT
        elif controls >= _FEWEST_CONTROLS and controls * _CHARACTERS_A_CONTROL >= self._characters:
            self._run = _DROPPED
        else:
            self._run = _UNHYPHENATED if self._removals.takes_hyphens else _KEPT

    def _pass_run(self, end: i64, is_whole: bool) -> None:
        if self._run == _UNJUDGED:
            self._judge_run()
        if self._run == _KEPT:
            self._copier.keep(end)
        elif self._run == _DROPPED:
            self._copier.drop(end)
        else:
            self._copier.keep_unhyphenated(end, is_whole)
