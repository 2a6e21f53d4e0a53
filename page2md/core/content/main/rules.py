"""Turns the model's chances into verdicts, by rules that guard against silent loss."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content.chooser import FALLBACKS, is_h1
from page2md.core.content.main import marks
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.containers import Container
from page2md.core.content.main.model import CERTAIN
from page2md.core.content.main.outline import Group, Outline
from page2md.core.content.main.survey import Survey
from page2md.core.markdown.blocks import CODE, HEADING, PARAGRAPH, QUOTE, RULE

# Chances, in thousandths.
LIKELY: Final = 400
_NEARLY_SURE: Final = 900
_STRICTEST: Final = 560
_MOSTLY: Final = 800
_MANUAL_CODE_BLOCKS: Final = 3
_LONGEST_PREAMBLE: Final = 4  # blocks

# The model learnt from pages between these sizes. Beyond them, the whole root is kept.
SMALL_PAGE_BLOCKS: Final = 60
SMALL_PAGE_SIZE: Final = 3000
LONG_DOCUMENT: Final = 60_000


@final
class Rules:
    """One object serves a page's windows in turn."""

    def __init__(self) -> None:
        self._is_first = True
        self._long_root: Container | None = None
        self._was_kept = False  # the last block of the window before

    def keeps_at_once(self, container: Container) -> bool:
        """Whether a block is plainly part of a long document, whatever its score."""
        root = self._long_root
        if root is None or not self._was_kept or root.own_marks & marks.LANDMARKS:
            return False
        is_plain = not container.regions & FALLBACKS and not container.marks & marks.CONSENT
        return is_plain and container.furniture_depth <= root.depth and container.is_inside(root)

    def apply(self, survey: Survey, is_last: bool) -> None:
        outline = survey.outline
        candidates, whole = outline.candidates, outline.whole
        is_whole_page = self._is_first and is_last
        self._is_first = False
        is_small = len(candidates) <= SMALL_PAGE_BLOCKS and whole.size <= SMALL_PAGE_SIZE
        _keep_likely(candidates, is_whole_page)
        _drop_linked_furniture(candidates, survey.core)
        if is_whole_page and is_small:
            _keep_small_page(outline, survey.title)
        if self._long_root is not None:
            _keep_inside(outline, self._long_root)
        outline.count_kept()
        if is_last and _is_manual(candidates):
            _keep_manual(outline, survey.title)
        if not is_last or whole.kept_size >= LONG_DOCUMENT:
            root = _root_of(outline).container
            _keep_inside(outline, root)
            if self._long_root is None or not root.is_inside(self._long_root):
                self._long_root = root
        _keep_structure(outline)
        if survey.title >= 0:
            _keep_title(candidates[survey.title], outline)
        for candidate in candidates:
            if candidate.block.continued:
                candidate.is_kept = self._was_kept
            self._was_kept = candidate.is_kept


def _keep_likely(candidates: list[Candidate], is_whole_page: bool) -> None:
    threshold: i64 = LIKELY
    if is_whole_page:
        threshold = _better_threshold(candidates, _better_threshold(candidates, threshold))
    for candidate in candidates:
        candidate.is_kept = candidate.size > 0 and candidate.chance >= threshold


def _better_threshold(candidates: list[Candidate], threshold: i64) -> i64:
    """The less sure the model is of a page, the more of it is kept.

    In theory a block improves the expected F1 when its chance is over half of that F1. The curve
    here is a little steeper, which cross-validates better.
    """
    expected: i64 = 0
    kept: i64 = 0
    expected_kept: i64 = 0
    for candidate in candidates:
        expected += candidate.size * candidate.chance
        if candidate.chance >= threshold:
            kept += candidate.size * CERTAIN
            expected_kept += candidate.size * candidate.chance
    if kept == 0:
        return threshold // 4
    f1 = 2 * expected_kept * CERTAIN // (expected + kept)
    return f1 * (f1 + CERTAIN) * _STRICTEST // (2 * CERTAIN * CERTAIN)


def _drop_linked_furniture(candidates: list[Candidate], core: Group) -> None:
    """Share bars and lists of related links, which the model can take for the article's own."""
    for candidate in candidates:
        is_furniture = candidate.container.furniture_depth > core.depth
        if is_furniture and candidate.link_share > _MOSTLY:
            is_menu = candidate.container.marks & ~core.container.marks & marks.NAVIGATION != 0
            if is_menu or candidate.chance < _NEARLY_SURE:
                candidate.is_kept = False


def _is_manual(candidates: list[Candidate]) -> bool:
    """Whether the page is technical writing, in which the shortest line may be the point."""
    count: i64 = 0
    for candidate in candidates:
        if candidate.is_kept and candidate.block.kind == CODE:
            count += 1
    return count >= _MANUAL_CODE_BLOCKS


def _keep_manual(outline: Outline, title: i64) -> None:
    """Keep the whole element around the kept text, if most of it is kept already."""
    root = _kept_root(outline)
    if 3 * root.kept_size >= 2 * root.size:
        _keep_inside(outline, root.container)
        _keep_preamble(outline.candidates, title)


def _keep_preamble(candidates: list[Candidate], title: i64) -> None:
    """Keep the few lines, such as a summary, that stand between the title and the kept text."""
    if title < 0:
        return
    end = title + 1
    while end < len(candidates) and not candidates[end].is_kept:
        if end - title > _LONGEST_PREAMBLE:
            return
        end += 1
    furniture_depth = candidates[title].container.furniture_depth
    for index in range(title + 1, end):
        candidate = candidates[index]
        is_plain = candidate.container.furniture_depth <= furniture_depth
        if is_plain and candidate.size > 0 and 2 * candidate.link_share < CERTAIN:
            candidate.is_kept = True


def _kept_root(outline: Outline) -> Group:
    """The innermost group with nearly all that is kept."""
    for group in outline.groups:
        if 20 * group.kept_size >= 19 * outline.whole.kept_size:
            return group
    return outline.whole


def _root_of(outline: Outline) -> Group:
    """The innermost group with nearly all of the mass and half of the text."""
    whole = outline.whole
    for group in outline.groups:
        if 10 * group.mass >= 9 * whole.mass and 2 * group.size >= whole.size:
            return group
    return whole


def _keep_inside(outline: Outline, root: Container) -> None:
    """Keep all that is in the root, but for the furniture in it."""
    if root.own_marks & marks.LANDMARKS:
        return
    is_inside = False
    for index in range(i64(len(outline.candidates))):
        candidate = outline.candidates[index]
        if index == 0 or candidate.shared.depth < root.depth:
            is_inside = candidate.container.is_inside(root)
        if is_inside and (candidate.container.furniture_depth <= root.depth or candidate.prose):
            candidate.is_kept = True


def _keep_small_page(outline: Outline, title: i64) -> None:
    """Keep the element around the title and the likely blocks, less its furniture."""
    candidates = outline.candidates
    frame_depth = _frame_depth(outline, title)
    first: i64 = len(candidates)
    last: i64 = -1
    for index in range(i64(len(candidates))):
        candidate = candidates[index]
        if candidate.container.furniture_depth > frame_depth:
            candidate.is_kept = candidate.chance >= _NEARLY_SURE
        elif candidate.is_kept or index == title:
            first = min(first, index)
            last = index
    root = outline.whole.container
    for group in outline.groups:
        if group.holds(first) and group.holds(last):
            root = group.container
            break
    landmark = root
    while landmark.parent is not None and not landmark.own_marks & (marks.MAIN | marks.ARTICLE):
        landmark = landmark.parent
    is_landmark = landmark.parent is not None
    for index in range(i64(len(candidates))):
        candidate = candidates[index]
        if candidate.container.furniture_depth > frame_depth:
            continue
        if is_landmark:
            is_content = candidate.container.is_inside(landmark)
        else:
            is_menu = candidate.link_share > 400 and (index < first or candidate.block.links > 1)
            is_content = candidate.container.is_inside(root) and not is_menu
        if is_content:
            candidate.is_kept = True


def _frame_depth(outline: Outline, title: i64) -> i64:
    """How deep the wrappers of the whole text go. Their class words say nothing about it."""
    depth: i64 = 0
    whole = outline.whole
    for index in range(i64(len(outline.candidates))):
        container = outline.candidates[index].container
        is_free = not container.marks & marks.LANDMARKS
        if is_free and (index == title or 3 * outline.homes[index].prose > 2 * whole.prose):
            shared = container if index == title else outline.homes[index].container
            depth = max(depth, shared.furniture_depth)
    return depth


def _keep_structure(outline: Outline) -> None:
    """Keep headings, code, tables, lists and pictures that stand among kept blocks."""
    candidates = outline.candidates
    is_next_kept = False
    for index in range(i64(len(candidates)) - 1, -1, -1):
        candidate = candidates[index]
        block = candidate.block
        if not candidate.is_kept:
            group = outline.homes[index].surroundings()
            if candidate.container.furniture_depth <= group.depth:
                is_among = group.first_kept < index < group.last_kept
                is_dense = 2 * group.kept_size >= group.size
                if block.kind == HEADING and is_next_kept and group.holds(index + 1):
                    candidate.is_kept = True
                elif candidate.size == 0 and block.images and not is_among:
                    is_captioned = group.container.marks & marks.FIGURE != 0
                    leads_text = is_next_kept and is_dense and outline.whole.first_kept < index
                    candidate.is_kept = is_captioned or (leads_text and group.holds(index + 1))
                elif is_among and is_dense:
                    candidate.is_kept = _is_structure(candidate)
        is_next_kept = candidate.is_kept


def _is_structure(candidate: Candidate) -> bool:
    block = candidate.block
    if block.kind != PARAGRAPH or candidate.size == 0:
        return block.kind != RULE or block.frame is None
    return block.frame is not None and block.frame.kind != QUOTE


def _keep_title(title: Candidate, outline: Outline) -> None:
    """Keep it once: many pages have one copy for wide screens and one for narrow."""
    is_logo = title.container.marks & marks.LANDMARKS != 0 and title.link_share > 0
    if is_logo or not is_h1(title.block) or outline.whole.kept_size == 0:
        return
    for candidate in outline.candidates:
        if candidate.fingerprint == title.fingerprint and is_h1(candidate.block):
            candidate.is_kept = candidate is title
