"""Furniture inside the content that shows by its form, whatever its classes are called."""

import re
from bisect import bisect_left
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.word_table import WordTable
from page2md.core.content import roles
from page2md.core.content.main.candidates import SENTENCE, Candidate
from page2md.core.content.main.model import CERTAIN, LOGIT_UNIT
from page2md.core.content.main.outline import Group, Outline
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.words import Words, first_hash
from page2md.core.html import tags
from page2md.core.markdown.blocks import HEADING, PARAGRAPH, TABLE

_SURELY_NOT: Final = -4 * LOGIT_UNIT
_TEASER_PENALTY: Final = 2 * LOGIT_UNIT
_LONGEST_PAGING: Final = 300
_EDGE: Final = 8  # blocks
_LARGEST_BAR: Final = 100  # characters
_SHORTEST_MENU: Final = 6
_LONGEST_LABEL: Final = 40  # bytes
_SHORTEST_HEADLINE: Final = 20
_LONGEST_TEASER: Final = 400
_AROUND_CONTENT: Final = roles.NAVIGATION | roles.BANNER | roles.FOOTER

_ADVERT_LABELS: Final = """
    advertisement advertisements advertising advert anzeige werbung publicité publicidad publicidade
    pubblicità advertentie annonse annons annonce mainos reklama reklam iklan hirdetés Реклама
    реклама 广告 廣告 広告 광고 إعلان विज्ञापन
"""
_LOADING: Final = " loading... loading…"
_PLACEHOLDERS: Final = frozenset([word.encode() for word in (_ADVERT_LABELS + _LOADING).split()])
_POINTER_WORDS: Final = """
    read also related more recommended mehr auch lesen lesetipp lire aussi lee lea también leia
    também leggi anche lees ook läs les læs czytaj baca ayrıca Читайте читайте также 関 相 推
"""
_POINTERS: Final = WordTable(dict.fromkeys(_POINTER_WORDS.split(), 1), first_hash)
# A host without its subdomains, as `example.org` or `example.co.uk`.
_SITE: Final = re.compile(
    rb"(?:https?:)?//(?:[^/?#.]*+\.)*?([^/?#.]*+(?:\.[a-z]{2,3}\.[a-z]{2}|\.[^/?#.]*+)?)(?![^/?#])"
)


def is_paging(candidate: Candidate) -> bool:
    """A line such as `Next: Valves, Up: Top`."""
    is_line = candidate.size < _LONGEST_PAGING and candidate.ending != SENTENCE
    return candidate.block.has_paging_link and is_line


def is_link_bar(candidate: Candidate) -> bool:
    return candidate.block.links > 2 and candidate.is_linked() and candidate.block.frame is None


def weigh_furniture(survey: Survey, region: Group, logits: vec[i64], is_manual: bool) -> None:
    """Lower the logits of menus and adverts' labels, and in a story of pointers to other ones."""
    candidates = survey.outline.candidates
    is_mostly_prose = 2 * region.prose > region.size
    headlines: list[int] = []
    for index in range(region.first, region.end):
        candidate = candidates[index]
        is_story = not is_manual and (is_mostly_prose or survey.is_after_story(index))
        is_bar = _is_repeated_bar(survey, index)
        if is_bar or _is_placeholder(candidate) or _is_menu_item(candidate, region):
            logits[index] = _SURELY_NOT
        elif is_story and _is_marked_label(candidate, region):
            logits[index] -= _TEASER_PENALTY
        elif is_story and candidate.block.links == 1 and candidate.block.kind <= HEADING:
            if _is_pointer(candidate):
                logits[index] = _SURELY_NOT
            elif _is_link_to_story(candidate):
                headlines.append(index)
    if is_manual:
        for group in survey.outline.groups:
            if _is_side_menu(survey, group, region):
                for index in range(group.first, group.end):
                    logits[index] = _SURELY_NOT
    if len(headlines) > 1:
        site = _site_of(survey.base) or _most_linked_site(candidates)
        internal = [n for n in headlines if _site_of(candidates[n].block.first_link) in (b"", site)]
        for box in _teaser_boxes(survey, region, internal):
            for index in range(box.first, box.end):
                logits[index] -= _TEASER_PENALTY


def _is_side_menu(survey: Survey, group: Group, region: Group) -> bool:
    """Lists of links before a manual's text: in a cell of their own, or in a box of several."""
    parent = group.parent
    if group.prose or 2 * group.link_size < group.size or group.end - group.first < _SHORTEST_MENU:
        return False
    if parent is None or not group.is_element() or not region.holds(group.first):
        return False
    if survey.prose_before[parent.end] - survey.prose_before[group.end] < group.size:
        return False
    blocks = survey.outline.candidates[group.first : group.end]
    levels = [each.block.level for each in blocks if each.block.kind == HEADING]
    items = sum([1 for each in blocks if each.block.frame is not None and each.is_linked()])
    are_lists = len(levels) + items >= len(blocks) - 1
    is_box = len(levels) > 2 and min(levels) == max(levels) and are_lists
    return is_box or parent.container.name == tags.TABLE


def _is_repeated_bar(survey: Survey, index: i64) -> bool:
    """A line of links at one end of the page that occurs again, or a table of them that recurs."""
    candidate = survey.outline.candidates[index]
    if candidate.block.links <= 2:
        return False
    copies = survey.texts.count_like(index)
    if candidate.block.kind == TABLE and copies > 2:
        return candidate.size < _LARGEST_BAR and 3 * candidate.link_share > CERTAIN
    is_at_end = index < _EDGE or index >= survey.outline.whole.end - _EDGE
    return is_link_bar(candidate) and copies > 1 and is_at_end


def _is_placeholder(candidate: Candidate) -> bool:
    """The word that stands where a script would set an advert or a widget."""
    block = candidate.block
    if candidate.words > 2 or block.kind != PARAGRAPH or block.frame is not None:
        return False
    return block.text.strip(b" -").lower() in _PLACEHOLDERS


def _is_menu_item(candidate: Candidate, region: Group) -> bool:
    is_in_landmark = candidate.container.roles & ~region.container.roles & _AROUND_CONTENT != 0
    return is_in_landmark and candidate.link_share > 800 and candidate.logit < 2 * LOGIT_UNIT


def _is_marked_label(candidate: Candidate, region: Group) -> bool:
    """A short line in a box whose class names it as furniture, such as an offer of a newsletter."""
    is_marked = candidate.container.nearby_roles & ~region.container.roles & roles.CLUTTER != 0
    return is_marked and candidate.prose == 0 and candidate.block.kind == PARAGRAPH


def _is_pointer(candidate: Candidate) -> bool:
    """A label such as `Read also:`, and then only a headline that is a link."""
    block = candidate.block
    start, end = block.first_link_start, block.first_link_end
    if not 0 < start <= _LONGEST_LABEL or end - start < _SHORTEST_HEADLINE:
        return False
    label = block.text[:start].rstrip()
    is_set_off = block.strong_chars > 0 or not label[-1:].isalnum()
    if end < len(block.text) or not is_set_off:
        return False
    words = Words()
    words.read(label)
    return any(_POINTERS.get(words.hashes[index]) for index in range(words.count))


def _is_link_to_story(candidate: Candidate) -> bool:
    is_whole_link = candidate.link_share > 900 and candidate.size >= _SHORTEST_HEADLINE
    return is_whole_link and candidate.words > 3 and b"#" not in candidate.block.first_link


def _teaser_boxes(survey: Survey, region: Group, headlines: list[int]) -> list[Group]:
    """The outermost small groups that have several headlines, and at most a few lines to each."""
    outline = survey.outline
    boxes: list[Group] = []
    for position, index in enumerate(headlines):
        if boxes and boxes[-1].holds(index):
            continue
        box: Group | None = None
        group: Group | None = outline.homes[index]
        while group is not None and _is_beside_text(survey, group, region):
            count = bisect_left(headlines, group.end) - position
            is_led_in = survey.prose_before[index] > survey.prose_before[group.first]
            is_dense = group.size <= count * _LONGEST_TEASER and not is_led_in
            if count > 1 and is_dense and (group.prose == 0 or _has_blurbs(outline, group, index)):
                box = group
            group = group.parent
        if box is not None:
            boxes.append(box)
    return boxes


def _is_beside_text(survey: Survey, group: Group, region: Group) -> bool:
    """A short story is outweighed by the teasers under it."""
    return 2 * group.size < region.size or survey.is_after_story(group.first)


def _has_blurbs(outline: Outline, group: Group, headline: i64) -> bool:
    """Whether the prose is in each teaser's own element, as the rest of the story would not be."""
    teaser = outline.element_around(headline, headline)
    return teaser.prose > 0 and teaser.container.depth > group.container.depth


def _most_linked_site(candidates: list[Candidate]) -> bytes:
    """That which most of the page's first links lead to."""
    sites = [_site_of(each.block.first_link) for each in candidates[:12] if each.block.links]
    return max(sites, key=sites.count, default=b"")


def _site_of(address: bytes) -> bytes:
    found = _SITE.match(address)
    return b"" if found is None else found[1]
