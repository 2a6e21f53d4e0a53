"""Cards, which are records of a name and a price, and the price of a page's own product."""

from typing import Final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import is_h1
from page2md.core.content.main import records
from page2md.core.content.main.candidates import SHORTEST_PROSE, Candidate
from page2md.core.content.main.outline import Outline
from page2md.core.content.main.records import Counter, Record, smallest_with, widest_with_same
from page2md.core.content.main.words import HAS_PRICE
from page2md.core.markdown.blocks import HEADING

_FEWEST_CARDS: Final = 3
_LARGEST_CARD: Final = 40  # blocks
_SHORTEST_NAME: Final = 20
_LIKELY: Final = 300  # the chance from which a listing is kept
_UNLIKELY: Final = 80
_LONG_LISTING: Final = 8
_LONGEST_CAROUSEL: Final = 36
_INTRODUCTION_A_CARD: Final = 150  # characters
_PRICE_REACH: Final = 140  # blocks from the title
_NEAR: Final = 40
_NOT_FOR_SALE: Final = roles.NAVIGATION | roles.FOOTER | roles.DIALOG | roles.BANNER

Listing = list[Record]


def find_listings(outline: Outline) -> list[Listing]:
    """The runs of cards of one shape. The largest comes first."""
    candidates = outline.candidates
    prices = [index for index, candidate in enumerate(candidates) if _is_price(candidate)]
    if len(prices) < _FEWEST_CARDS:
        return []
    named = [index for index, candidate in enumerate(candidates) if _is_name(candidate)]
    names = Counter(named, len(candidates))
    by_shape: dict[int, Listing] = {}
    done: i64 = 0
    for index in prices:
        if index < done:
            continue
        group = smallest_with(outline, index, names)
        if _is_whole_card(candidates[index]):
            card, shape = Record(index, None), candidates[index].container.shape
        elif group.end - group.first <= _LARGEST_CARD and group.first >= done:
            card, shape = Record(index, group), group.container.shape
        else:
            continue
        if not any(is_h1(each.block) for each in candidates[card.first : card.end]):
            by_shape.setdefault(shape, []).append(card)
        done = card.end
    listings = [cards for cards in by_shape.values() if len(cards) >= _FEWEST_CARDS]
    listings.sort(key=len, reverse=True)
    keys = Counter([card.key for listing in listings for card in listing], len(candidates))
    listings = [[_widened(outline, card, keys) for card in listing] for listing in listings]
    for listing in listings:
        kind = records.CARD_OF_LARGEST_LISTING if listing is listings[0] else records.CARD
        for card in listing:
            for position in range(card.first, card.end):
                candidates[position].record = kind
    return listings


def _widened(outline: Outline, card: Record, keys: Counter) -> Record:
    """With its picture, and with a name that stands apart from the details."""
    if card.group is None:
        return card
    group = widest_with_same(card.group, keys)
    has_title = any(is_h1(each.block) for each in outline.candidates[group.first : card.first])
    return card if group.end - group.first > _LARGEST_CARD or has_title else Record(card.key, group)


def is_catalogue(outline: Outline, listing: Listing, title: i64, is_product: bool) -> bool:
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


def settle_listing(candidates: list[Candidate], listing: Listing, is_wanted: bool) -> None:
    """All of its cards keep their names and prices, or all go."""
    cards_with: dict[bytes, int] = {}  # each text that could be a name
    for card in listing:
        for text in {e.block.text for e in candidates[card.first : card.end] if _is_name(e)}:
            cards_with[text] = cards_with.get(text, 0) + 1
    names = [_name_of(candidates, card, cards_with, len(listing)) for card in listing]
    chances: i64 = 0
    kept: i64 = 0
    for number, card in enumerate(listing):
        name = candidates[names[number]]
        chances += max(name.chance, candidates[card.key].chance)
        has_blurb = any(e.prose and e.is_kept() for e in candidates[card.first : card.end])
        kept += 1 if name.is_kept() or has_blurb else 0
    is_wanted = is_wanted or chances >= _LIKELY * len(listing) or 2 * kept >= len(listing)
    for number, card in enumerate(listing):
        for index in range(card.first, card.end):
            candidate = candidates[index]
            if not is_wanted and candidate.is_kept() and not candidate.prose:
                candidate.verdict = verdicts.FURNITURE
            elif is_wanted and (index == names[number] or _is_price(candidate)):
                is_repeated = index > card.key and _repeats(candidates, card.key, index)
                candidate.verdict = verdicts.COPY if is_repeated else verdicts.CARD


def find_product_price(outline: Outline, title: i64) -> i64:
    """The bare price that is nearest the title in the tree, or -1. A distant one needs a class."""
    candidates = outline.candidates
    best: i64 = -1
    best_fit: i64 = -1
    end: i64 = min(title + _PRICE_REACH, i64(len(candidates)))
    for index in range(max(title - _PRICE_REACH, i64(0)), end):
        candidate = candidates[index]
        if not _is_bare_price(candidate) or candidate.is_linked() or index == title:
            continue
        group = outline.homes[index]
        while not group.holds(title) and group.parent is not None:
            group = group.parent
        is_marked = candidate.container.roles & roles.PRICE != 0
        is_near = -_NEAR // 8 <= index - title <= _NEAR
        fit = 16 * group.rank + (200 if is_marked else 0) + (400 if candidate.words <= 4 else 0)
        fit += _PRICE_REACH - abs(index - title)
        is_notice = index < title and candidate.words > 4  # `Free shipping over $75`
        if fit > best_fit and (is_marked or (is_near and not is_notice)):
            best, best_fit = index, fit
    return best


def keep_price(candidates: list[Candidate], price: i64) -> None:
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
    return _is_price(candidate) and candidate.size < SHORTEST_PROSE and is_short and not is_in_card


def _is_price(candidate: Candidate) -> bool:
    return candidate.numbers & HAS_PRICE != 0 and not candidate.container.roles & _NOT_FOR_SALE


def _is_name(candidate: Candidate) -> bool:
    is_set_apart = candidate.block.kind == HEADING or candidate.is_linked()
    return is_set_apart and candidate.size > 3 and not candidate.numbers & HAS_PRICE


def _is_whole_card(candidate: Candidate) -> bool:
    """A line such as `Tea towel $9` has its name in it."""
    is_marked = candidate.container.nearby_roles & roles.PRICE != 0
    return candidate.link_share > 0 and candidate.words > 6 and not is_marked


def _name_of(
    candidates: list[Candidate], card: Record, cards_with: dict[bytes, int], cards: i64
) -> i64:
    """Its first heading or link that is longer than a brand's name, and that other cards lack.

    Some cards share a category, and nearly all a button.
    """
    best = card.key
    best_fit: i64 = 0
    for index in range(card.first, card.end):
        candidate = candidates[index]
        if _is_name(candidate):
            sharing: i64 = cards_with[candidate.block.text]
            fit = min(candidate.size, i64(_SHORTEST_NAME))
            fit += _SHORTEST_NAME * 3 // 4 if candidate.block.kind == HEADING else 0
            fit = i64(1) if 4 * sharing > 3 * cards else fit // 3 if sharing > 1 else fit
            if fit > best_fit:
                best, best_fit = index, fit
    return best


def _repeats(candidates: list[Candidate], first: i64, index: i64) -> bool:
    for earlier in range(first, index):
        if candidates[earlier].block.text == candidates[index].block.text:
            return True
    return False
