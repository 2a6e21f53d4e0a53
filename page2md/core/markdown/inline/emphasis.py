"""Finds the spans that `*`, `**` or `~~` cannot write, and flags them to be written as HTML.

A delimiter must flank its text (CommonMark 6.2), and no parser may pair it with another's. Since
no span is inside its own style, that leaves two clashes: a run of stars that both closes and opens
must be exactly three long, and in a span that a run of three opened, no opener may follow a word.
"""

from typing import Final

from mypy_extensions import i64

from page2md.core.markdown.inline.flanking import (
    PUNCTUATION,
    WHITESPACE,
    class_at,
    class_before,
    may_flank,
    surely_flanks,
)
from page2md.core.markdown.inline.inserts import (
    AS_HTML,
    BREAK,
    CLOSES,
    EMPHASIS,
    KIND,
    STRIKE,
    STRONG,
    Inserts,
)

# A tag changes what its neighbours flank, which can spread along a chain of touching spans.
_MOST_PASSES: Final = 6


def flag_html_spans(text: bytes, inserts: Inserts) -> None:
    for _pass in range(i64(_MOST_PASSES)):
        if not _flag_failures(text, inserts):
            return
    for index in range(inserts.count):
        if inserts.bits(index) & KIND <= STRIKE:
            inserts.set_bits(index, inserts.bits(index) | AS_HTML)


def flag_span(inserts: Inserts, index: i64) -> None:
    """Flag the insert at `index` and its partner."""
    bits = inserts.bits(index)
    inserts.set_bits(index, bits | AS_HTML)
    while inserts.bits(index) != bits ^ CLOSES:
        index += -1 if bits & CLOSES else 1
    inserts.set_bits(index, bits ^ CLOSES | AS_HTML)


def _flag_failures(text: bytes, inserts: Inserts) -> bool:
    has_flagged = False
    opened_by_three: i64 = 0  # a bit for each such open style
    for index in range(inserts.count):
        bits = inserts.bits(index)
        style = bits & KIND
        if style > STRIKE or bits & AS_HTML:
            continue
        first = last = index
        is_alone = not (_touches(inserts, index, index - 1) or _touches(inserts, index, index + 1))
        if not is_alone:
            first = _run_edge(inserts, index, -1)
            last = _run_edge(inserts, index, 1)
        if is_alone and not opened_by_three:
            before = class_before(text, inserts.position(index))
            after = class_at(text, inserts.position(index))
            works = surely_flanks(before, after) if bits & CLOSES else surely_flanks(after, before)
        elif bits & CLOSES:
            opened_by_three &= ~(i64(1) << style)
            works = surely_flanks(
                _before(text, inserts, first, False), _after(text, inserts, last, True)
            )
        else:
            before = _before(text, inserts, first, True)
            after = _after(text, inserts, last, False)
            works = surely_flanks(after, before)
            if style != STRIKE:
                if inserts.bits(first) & CLOSES:
                    works = works and last == first + 1
                elif opened_by_three and index == first:
                    works = works and not _may_close(text, inserts, first, last)
                if works and last > first:
                    opened_by_three |= i64(1) << style
        if not works:
            flag_span(inserts, index)
            has_flagged = True
    return has_flagged


def _may_close(text: bytes, inserts: Inserts, first: i64, last: i64) -> bool:
    return may_flank(_before(text, inserts, first, False), _after(text, inserts, last, False)) or (
        may_flank(_before(text, inserts, first, True), _after(text, inserts, last, True))
    )


def _run_edge(inserts: Inserts, index: i64, direction: i64) -> i64:
    """The furthest insert whose stars join those of this one."""
    while _is_stars(inserts.bits(index)) and _touches(inserts, index, index + direction):
        if not _is_stars(inserts.bits(index + direction)):
            break
        index += direction
    return index


def _is_stars(bits: i64) -> bool:
    return bits & ~CLOSES == STRONG or bits & ~CLOSES == EMPHASIS


def _touches(inserts: Inserts, index: i64, other: i64) -> bool:
    return 0 <= other < inserts.count and inserts.position(other) == inserts.position(index)


def _before(text: bytes, inserts: Inserts, index: i64, past_tildes: bool) -> i64:
    while _touches(inserts, index, index - 1):
        index -= 1
        if inserts.bits(index) == BREAK:
            return WHITESPACE
        if not past_tildes or inserts.bits(index) & ~CLOSES != STRIKE:
            return PUNCTUATION
    return class_before(text, inserts.position(index))


def _after(text: bytes, inserts: Inserts, index: i64, past_tildes: bool) -> i64:
    while _touches(inserts, index, index + 1):
        index += 1
        if not past_tildes or inserts.bits(index) & ~CLOSES != STRIKE:
            return PUNCTUATION
    return class_at(text, inserts.position(index))
