"""Finds the element of a story, however short. What stands around one is no part of it."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.outline import Group, Outline
from page2md.core.content.main.words import HAS_DATE
from page2md.core.markdown.blocks import HEADING

_LIKELY: Final = 750
_OPENING_REACH: Final = 40  # blocks from the title to the text
_DATE_ABOVE: Final = 3  # blocks from the title
_DATE_BELOW: Final = 10
_COPYRIGHT: Final = "©".encode()


@final
class Story:
    """A dated title, and the likely paragraphs after it."""

    def __init__(self, element: Group, last: i64) -> None:
        self.element: Final = element  # the innermost that holds them all
        self.last: Final = last  # the index of the last paragraph that is no blurb


def find_story(outline: Outline, title: i64) -> Story | None:
    """The blocks must have their chances."""
    candidates = outline.candidates
    if title < 0 or not _opens_story(candidates, title):
        return None
    last: i64 = len(candidates) - 1
    while not _is_likely_text(candidates[last]):
        last -= 1
    element = outline.element_around(title, last)
    while last > title and (not _is_likely_text(candidates[last]) or _is_blurb(outline, last)):
        last -= 1
    return Story(element, last)


def _opens_story(candidates: list[Candidate], title: i64) -> bool:
    """Whether a date and then likely text come before any record or other page's headline."""
    is_dated = False
    end: i64 = min(title + _OPENING_REACH, i64(len(candidates)))
    for index in range(max(title - _DATE_ABOVE, i64(0)), end):
        candidate = candidates[index]
        if index > title and is_dated and _is_likely_text(candidate):
            return True
        is_headline = index > title and candidate.block.kind == HEADING and candidate.is_linked()
        if candidate.record or is_headline:
            return False
        if index != title and index <= title + _DATE_BELOW and candidate.numbers & HAS_DATE:
            is_dated = is_dated or _COPYRIGHT not in candidate.block.text
    return False


def _is_blurb(outline: Outline, index: i64) -> bool:
    """Whether it is the text of an element that opens with a headline."""
    home = outline.homes[index]
    opening = outline.candidates[home.first]
    return index == home.first + 1 and opening.block.kind == HEADING and opening.is_linked()


def _is_likely_text(candidate: Candidate) -> bool:
    return candidate.prose > 0 and candidate.block.kind != HEADING and candidate.chance > _LIKELY
