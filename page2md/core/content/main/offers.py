"""What a page sells: one product, whose price stays, or the cards of a catalogue."""

import re
from typing import Final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.main import records
from page2md.core.content.main.candidates import SHORTEST_PROSE, Candidate
from page2md.core.content.main.cards import Listing, is_price
from page2md.core.content.main.listings import settle_listing
from page2md.core.content.main.outline import Outline
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.words import HAS_PRICE

_UNLIKELY: Final = 80
_LONG_LISTING: Final = 8
_LONGEST_CAROUSEL: Final = 36
_INTRODUCTION_A_CARD: Final = 150  # characters
_SHORTEST_DESCRIPTION: Final = 200
_MOST_PRICE_WORDS: Final = 6
_PRICE_REACH: Final = 140  # blocks from the title
_NEAR: Final = 40
_RANGE: Final = re.compile(r"\d\D{0,4}(?:-|–|—| to )\D{0,5}\d".encode())


def settle_offers(survey: Survey, is_first_window: bool) -> bool:
    """Return whether the page sells one product."""
    outline, listings = survey.outline, survey.listings
    candidates = outline.candidates
    price: i64 = -1
    if survey.census.prices and survey.title >= 0 and is_first_window:
        price = _find_product_price(outline, survey.title)
    if price >= 0:
        _keep_price(candidates, price)
    is_product = price >= 0 and candidates[price].record == 0 and not _is_filter(survey, price)
    for listing in listings:
        is_beside_story = all(survey.is_beside_story(card.key) for card in listing)
        are_headlines = is_beside_story and all(card.group is None for card in listing)
        if are_headlines or (is_product and _are_other_products(survey, listing, price)):
            for card in listing:
                for part in candidates[card.first : card.end]:
                    part.verdict = verdicts.FURNITURE
        else:
            may_be_page = listing is listings[0] and not is_beside_story
            is_wanted = may_be_page and _is_catalogue(outline, listing, survey.title, is_product)
            settle_listing(candidates, listing, is_wanted)
    return is_product


def _is_filter(survey: Survey, price: i64) -> bool:
    """A range of prices above a long listing is there to narrow it."""
    listings = survey.listings
    is_above = (
        len(listings) > 0 and len(listings[0]) >= _LONG_LISTING and price < listings[0][0].key
    )
    return is_above and _RANGE.search(survey.outline.candidates[price].block.text) is not None


def _are_other_products(survey: Survey, listing: Listing, price: i64) -> bool:
    """Whether pictures show them under a heading, above the product or after its description."""
    candidates, title = survey.outline.candidates, survey.title
    is_banner = candidates[title].numbers & HAS_PRICE or candidates[price].words > _MOST_PRICE_WORDS
    if is_banner or survey.story is not None:
        return False
    pictured = [c for c in listing if any(e.block.images for e in candidates[c.first : c.end])]
    rows = [card.group.parent for card in listing if card.group is not None]
    row_ends = range(_LONGEST_CAROUSEL - 1, len(rows))
    has_long_row = any(rows[end] is rows[end + 1 - _LONGEST_CAROUSEL] for end in row_ends)
    if 2 * len(pictured) <= len(listing) or has_long_row:
        return False
    first = listing[0].first
    heading = survey.headings[first]
    if heading == title or heading < 0:
        return False
    description = sum([each.size for each in candidates[price:first] if each.is_kept()])
    return first < title or description > _SHORTEST_DESCRIPTION


def _is_catalogue(outline: Outline, listing: Listing, title: i64, is_product: bool) -> bool:
    """Whether a long listing is what the title introduces, with a line or two to a card."""
    candidates = outline.candidates
    if len(listing) < _LONG_LISTING or candidates[listing[0].key].container.roles & roles.ASIDE:
        return False
    if is_product or len(listing) >= _LONGEST_CAROUSEL:
        return len(listing) >= _LONGEST_CAROUSEL
    between = candidates[max(title, i64(0)) : listing[0].first]
    introduction = sum([each.prose for each in between if each.is_kept()])
    is_unlikely = sum([candidates[card.key].chance for card in listing]) < _UNLIKELY * len(listing)
    return introduction < _INTRODUCTION_A_CARD * (_LONG_LISTING if is_unlikely else len(listing))


def _find_product_price(outline: Outline, title: i64) -> i64:
    """The bare price that is nearest the title in the tree, or -1. A distant one needs a class."""
    candidates = outline.candidates
    best: i64 = -1
    best_fit: i64 = -1
    end: i64 = min(title + _PRICE_REACH, i64(len(candidates)))
    for index in range(max(title - _PRICE_REACH, i64(0)), end):
        candidate = candidates[index]
        if not _is_bare_price(candidate) or candidate.is_linked() or index == title:
            continue
        group = outline.group_around(index, title)
        is_marked = candidate.container.roles & roles.PRICE != 0
        is_near = -_NEAR // 8 <= index - title <= _NEAR
        fit = 16 * group.rank + (200 if is_marked else 0) + (400 if candidate.words <= 4 else 0)
        fit += _PRICE_REACH - abs(index - title)
        is_notice = index < title and candidate.words > 4  # `Free shipping over $75`
        if fit > best_fit and (is_marked or (is_near and not is_notice)):
            best, best_fit = index, fit
    return best


def _keep_price(candidates: list[Candidate], price: i64) -> None:
    """With it go the prices right beside it, such as an old one."""
    first = price - 1 if price and _is_bare_price(candidates[price - 1]) else price
    for index in range(first, min(price + 4, i64(len(candidates)))):
        candidate = candidates[index]
        is_new = not candidate.is_kept() and not _repeats(candidates, first, index)
        if is_new and _is_bare_price(candidate):
            candidate.verdict = verdicts.PRICE


def _is_bare_price(candidate: Candidate) -> bool:
    is_in_card = candidate.record >= records.CARD
    is_short = candidate.words <= 7 or candidate.container.roles & roles.PRICE != 0
    return is_price(candidate) and candidate.size < SHORTEST_PROSE and is_short and not is_in_card


def _repeats(candidates: list[Candidate], first: i64, index: i64) -> bool:
    for earlier in range(first, index):
        if candidates[earlier].block.text == candidates[index].block.text:
            return True
    return False
