"""Tokens to balanced events: tree construction (WHATWG 13.2.6) with no tree.

There are no insertion modes: the stack of open elements tells which rule applies. The head stays
open until the body begins, and the body until the page ends. docs/parsing.md lists where the result
differs from a browser's tree.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import GREATER, NEWLINE, RIGHT_BRACKET
from page2md.core.base.spans import skip_space
from page2md.core.base.word_table import hash_word
from page2md.core.html import attrs, tags
from page2md.core.html.events import EventSink
from page2md.core.html.foreign import (
    end_in_foreign,
    is_foreign_content,
    open_foreign,
    start_in_foreign,
)
from page2md.core.html.names import element_number
from page2md.core.html.references import REPLACEMENT
from page2md.core.html.stack import MAX_OPEN, OpenElements
from page2md.core.html.tables import end_implied_table, end_table_before_table, start_table_part
from page2md.core.html.tag import ENDS_ITSELF, SELF_CLOSING, Tag
from page2md.core.html.tokenizer import (
    CONFINED,
    DATA,
    PLAIN_TEXT,
    RAW_TEXT,
    RCDATA,
    SCRIPT,
    TokenSink,
)
from page2md.core.html.traits import (
    BUTTON_SCOPE,
    CLOSES_P,
    DEFINITION_PART,
    FOREIGN,
    FORMATTING,
    HEAD_CONTENT,
    HEADING,
    ISLAND,
    ITEM_SCOPE,
    LEAVES_FORMATTING,
    LIST_SCOPE,
    MATHML,
    OPTIONAL_END,
    OWN_END,
    OWN_START,
    RAW,
    SCOPE,
    SPECIAL,
    SVG,
    TABLE_FRAME,
    TABLE_PART,
    TABLE_SCOPE,
    VOID,
    traits_of,
)
from page2md.core.html.xhtml import Dialect
from page2md.errors import WarningLog

_HEAD_LEVEL: Final = 2
# Confluence stores its pages as fragments of XML that nothing declares.
_CDATA_HOLDERS: Final = [
    element_number(hash_word(name)) for name in ("ac:plain-text-body", "ac:plain-text-link-body")
]


@final
class Balancer(TokenSink):
    def __init__(
        self,
        sink: EventSink,
        warnings: WarningLog,
        unfolder: EventSink | None = None,
        is_named_xhtml: bool = False,
    ) -> None:
        self._stack: Final = OpenElements(sink, warnings, unfolder)
        self._dialect: Final = Dialect(is_named_xhtml)
        self._has_doctype = False
        self._is_fragment = True  # no doctype, and no html, head or body tag
        self._is_between_head_tags = False
        self._has_body = False
        self._has_form = False  # the standard's form element pointer
        self._is_in_noscript = False
        self._skips_newline = False

    def start_tag(self, tag: Tag) -> i64:
        stack = self._stack
        traits = traits_of(tag.name)
        self._skips_newline = False
        if self._is_before_body() and self._start_before_body(tag, traits):
            return DATA
        if stack.top & FOREIGN and start_in_foreign(stack, tag, traits):
            return DATA
        if stack.top & TABLE_FRAME and not traits & (TABLE_PART | HEAD_CONTENT):
            end_implied_table(stack)
        if tag.flags & SELF_CLOSING and not traits & VOID and self._dialect.ends_itself(tag):
            tag.flags |= ENDS_ITSELF
            traits |= VOID
        if traits & OWN_START:
            return self._start_by_own_rule(tag, traits)
        self._open(tag, traits)
        return DATA

    def end_tag(self, tag: Tag) -> None:
        stack = self._stack
        name = tag.name
        self._skips_newline = False
        if stack.depth >= MAX_OPEN and stack.ends_flattened(name, traits_of(name)):
            return
        is_usual = name == stack.top_name and not stack.formatting.is_waiting
        if is_usual and not traits_of(name) & OWN_END:
            stack.close_top()
        elif name == tags.NOSCRIPT and self._is_in_noscript:
            self._is_in_noscript = False
            stack.close_through(stack.find(name, 0))
        elif self._is_before_body():
            self._end_before_body(name)
        elif not (stack.top & FOREIGN and end_in_foreign(stack, name)):
            self._end_element(name, traits_of(name))

    def text(self, data: bytes, start: i64, end: i64) -> None:
        stack = self._stack
        if self._skips_newline:
            self._skips_newline = False
            if data[start] == NEWLINE:
                start += 1
        if self._is_before_body():
            start = self._skip_before_body(data, start, end)
            if start < end:
                self._begin_body(None)
        elif stack.top & TABLE_FRAME:
            start = self._pass_space_in_table(data, start, end)
        if start == end:
            return
        if stack.formatting.is_waiting and not (stack.top & RAW or is_foreign_content(stack.top)):
            stack.reopen_formatting()
        self._stack.sink.text(data, start, end)

    def nul(self) -> None:
        self._skips_newline = False
        if is_foreign_content(self._stack.top):
            self._stack.sink.text(REPLACEMENT, 0, len(REPLACEMENT))

    def comment(self, data: bytes, start: i64, end: i64, is_last: bool) -> None:
        self._skips_newline = False
        if self._stack.depth == 0:
            self._dialect.read_early_comment(data, start, end, is_last)
        self._stack.sink.comment(data, start, end, is_last)

    def doctype(self) -> None:
        self._skips_newline = False
        if self._stack.depth == 0:
            self._has_doctype = True
            self._is_fragment = False

    def allows_cdata(self) -> bool:
        stack = self._stack
        return (
            stack.top & FOREIGN != 0 or self._dialect.is_xhtml or stack.top_name in _CDATA_HOLDERS
        )

    def finish(self) -> None:
        if self._stack.top_name == tags.SCRIPT:
            self._stack.sink.end_early(0)  # a browser does not run a script that is cut off
        if not self._has_body:
            self._begin_body(None)
        self._stack.close_above(0)
        self._stack.sink.finish()

    # Before the body

    def _is_before_body(self) -> bool:
        """Inside an element of the head, the rules are those of the body."""
        return not self._has_body and self._stack.depth <= _HEAD_LEVEL

    def _skip_before_body(self, data: bytes, start: i64, end: i64) -> i64:
        """Past whitespace, and the `]>` that ends a doctype with entities of its own."""
        start = skip_space(data, start, end)
        if self._dialect.is_xhtml and self._stack.depth == 0:
            while start < end and (data[start] == RIGHT_BRACKET or data[start] == GREATER):
                start = skip_space(data, start + 1, end)
        return start

    def _start_before_body(self, tag: Tag, traits: i64) -> bool:
        """Open what must be open for this tag; true if that is all that it does."""
        name = tag.name
        if name == tags.HTML:
            if self._stack.depth == 0:
                self._dialect.read_root(tag)
                self._stack.open(tag, traits)
        elif name == tags.HEAD:
            self._is_between_head_tags = True
            self._begin_head(tag)
        elif name == tags.BODY:
            self._begin_body(tag)
        elif name == tags.FRAMESET:
            self._begin_body(None)
            self._stack.open(tag, traits)
        else:
            if self._belongs_in_head(tag, traits):
                self._begin_head(None)
            else:
                self._begin_body(None)
            return False
        self._is_fragment = False
        return True

    def _belongs_in_head(self, tag: Tag, traits: i64) -> bool:
        """A fragment's first `noscript`, or React's placeholder, is part of its content."""
        if tag.name == tags.NOSCRIPT or (tag.name == tags.TEMPLATE and tag.has(attrs.ID)):
            return self._is_between_head_tags
        return traits & HEAD_CONTENT != 0

    def _end_before_body(self, name: i64) -> None:
        if name == tags.HEAD:
            self._is_between_head_tags = False
        elif name == tags.BR:
            self._begin_body(None)
            self._end_element(name, traits_of(name))

    def _begin_head(self, tag: Tag | None) -> None:
        if self._stack.depth == 0:
            self._dialect.read_root(None)
            self._open_or_imply(tags.HTML, None)
        if self._stack.depth < _HEAD_LEVEL:
            self._open_or_imply(tags.HEAD, tag)

    def _begin_body(self, tag: Tag | None) -> None:
        self._begin_head(None)
        self._stack.close_through(_HEAD_LEVEL)
        self._open_or_imply(tags.BODY, tag)
        self._has_body = True

    def _open_or_imply(self, name: i64, tag: Tag | None) -> None:
        if tag is None:
            self._stack.imply(name, traits_of(name))
        else:
            self._stack.open(tag, traits_of(name))

    # Start tags

    def _open(self, tag: Tag, traits: i64) -> None:
        if traits & CLOSES_P:
            self._close_paragraph()
        elif not traits & LEAVES_FORMATTING:
            self._reopen_formatting()
        self._stack.open(tag, traits)

    def _start_by_own_rule(self, tag: Tag, traits: i64) -> i64:
        stack = self._stack
        name = tag.name
        if traits & TABLE_PART:
            is_in_island = stack.top & ISLAND != 0
            start_table_part(stack, tag, traits, self._is_fragment or is_in_island)
        elif name == tags.SVG or name == tags.MATH:
            self._reopen_formatting()
            open_foreign(stack, tag, SVG if name == tags.SVG else MATHML)
        elif name == tags.FORM:
            self._start_form(tag, traits)
        elif name == tags.SELECT and stack.find(name, SCOPE):
            stack.close_through(stack.find(name, SCOPE))
        elif not self._ignores(name):
            self._end_what_cannot_hold(name, traits)
            if name == tags.IMAGE:
                tag.name = tags.IMG
            self._open(tag, traits)
            return self._begin_content(name, traits)
        return DATA

    def _ignores(self, name: i64) -> bool:
        if name == tags.FRAME or name == tags.FRAMESET:
            return self._stack.top_name != tags.FRAMESET
        if name == tags.NOSCRIPT:
            return self._is_in_noscript
        return name == tags.HTML or name == tags.HEAD or name == tags.BODY

    def _end_what_cannot_hold(self, name: i64, traits: i64) -> None:
        stack = self._stack
        if name == tags.A or name == tags.NOBR:
            stack.end_formatting(name)
        elif name == tags.LI:
            stack.close_through(stack.find(name, ITEM_SCOPE))
        elif traits & DEFINITION_PART:
            stack.close_through(stack.find_kind(DEFINITION_PART, ITEM_SCOPE))
        elif traits & HEADING:
            self._close_paragraph()
            if stack.top & HEADING:
                stack.close_top()
        elif name == tags.BUTTON:
            stack.close_through(stack.find(name, SCOPE))
        elif name == tags.INPUT:
            stack.close_through(stack.find(tags.SELECT, SCOPE))
        elif name == tags.TABLE:
            end_table_before_table(stack)
            if self._has_doctype:
                self._close_paragraph()
        elif name == tags.OPTION or name == tags.OPTGROUP:
            if stack.find(tags.SELECT, SCOPE):
                self._close_optional(tags.OPTGROUP if name == tags.OPTION else 0)
            elif stack.top_name == tags.OPTION:
                stack.close_top()
        elif traits & OPTIONAL_END and stack.find(tags.RUBY, SCOPE):
            self._close_optional(tags.RTC if name == tags.RP or name == tags.RT else 0)

    def _begin_content(self, name: i64, traits: i64) -> i64:
        """The tokenizer's state inside the element."""
        if traits & VOID:
            return DATA
        self._skips_newline = name == tags.PRE or name == tags.LISTING or name == tags.TEXTAREA
        if name == tags.NOSCRIPT:
            self._is_in_noscript = True
            return CONFINED
        if not traits & RAW:
            return DATA
        if name == tags.SCRIPT:
            return SCRIPT
        if name == tags.TITLE or name == tags.TEXTAREA:
            return RCDATA
        return PLAIN_TEXT if name == tags.PLAINTEXT else RAW_TEXT

    def _start_form(self, tag: Tag, traits: i64) -> None:
        if not self._is_in_island():
            if self._has_form:
                return
            self._has_form = not traits & VOID
        self._open(tag, traits | VOID if self._stack.top & TABLE_FRAME else traits)

    # End tags

    def _end_element(self, name: i64, traits: i64) -> None:
        stack = self._stack
        if traits & FORMATTING:
            stack.end_formatting(name)
        elif traits & HEADING:
            stack.close_through(stack.find_kind(HEADING, SCOPE))
        elif name == tags.P:
            if not self._close_paragraph():
                stack.imply(name, VOID)
        elif name == tags.BR:
            self._reopen_formatting()
            stack.imply(name, VOID)
        elif name == tags.FORM:
            self._end_form()
        elif not traits & OWN_END:
            stack.close_through(stack.find(name, _reach_of_end_tag(name, traits)))

    def _end_form(self) -> None:
        level = self._stack.find(tags.FORM, SCOPE)
        if self._is_in_island():
            self._stack.close_through(level)
        elif self._has_form:
            self._has_form = False
            if level:
                self._close_optional(0)
                self._stack.close_later(level)

    # Steps that several rules share

    def _is_in_island(self) -> bool:
        return self._is_in_noscript or self._stack.find(tags.TEMPLATE, 0) != 0

    def _close_paragraph(self) -> bool:
        level = self._stack.find(tags.P, SCOPE | BUTTON_SCOPE)
        self._stack.close_through(level)
        return level != 0

    def _close_optional(self, kept: i64) -> None:
        """Generate implied end tags, but not for the element named `kept`."""
        while self._stack.top & OPTIONAL_END and self._stack.top_name != kept:
            self._stack.close_top()

    def _reopen_formatting(self) -> None:
        if self._stack.formatting.is_waiting:
            self._stack.reopen_formatting()

    def _pass_space_in_table(self, data: bytes, start: i64, end: i64) -> i64:
        """Hand on leading whitespace, which is no stray; return where a stray begins."""
        stray = skip_space(data, start, end)
        if stray > start:
            self._stack.sink.text(data, start, stray)
        if stray < end:
            end_implied_table(self._stack)
        return stray


def _reach_of_end_tag(name: i64, traits: i64) -> i64:
    """The traits of the elements that this end tag cannot close."""
    if traits & (TABLE_PART | TABLE_FRAME):
        return TABLE_SCOPE
    if name == tags.TEMPLATE:
        return ISLAND
    if name == tags.LI:
        return SCOPE | LIST_SCOPE
    return SCOPE if traits & (SPECIAL | CLOSES_P) else SPECIAL
