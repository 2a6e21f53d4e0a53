"""Finds cards, which are records of a name and a price."""

from typing import Final

from mypy_extensions import i64

from page2md.core.content import roles
from page2md.core.content.chooser import is_h1
from page2md.core.content.main import records
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.outline import Outline
from page2md.core.content.main.records import Counter, Record, smallest_with, widest_with_same
from page2md.core.content.main.words import HAS_PRICE
from page2md.core.markdown.blocks import HEADING

_FEWEST_CARDS: Final = 3
_LARGEST_CARD: Final = 40  # blocks
_NOT_FOR_SALE: Final = roles.NAVIGATION | roles.FOOTER | roles.DIALOG | roles.BANNER

Listing = list[Record]


def find_listings(outline: Outline) -> list[Listing]:
    """The runs of cards of one shape. The largest comes first."""
    candidates = outline.candidates
    prices = [index for index, candidate in enumerate(candidates) if is_price(candidate)]
    if len(prices) < _FEWEST_CARDS:
        return []
    named = [index for index, candidate in enumerate(candidates) if is_name(candidate)]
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


def is_price(candidate: Candidate) -> bool:
    return candidate.numbers & HAS_PRICE != 0 and not candidate.container.roles & _NOT_FOR_SALE


def is_name(candidate: Candidate) -> bool:
    is_set_apart = candidate.block.kind == HEADING or candidate.is_linked()
    return is_set_apart and candidate.size > 3 and not candidate.numbers & HAS_PRICE


def _widened(outline: Outline, card: Record, keys: Counter) -> Record:
    """With its picture, and with a name that stands apart from the details."""
    if card.group is None:
        return card
    group = widest_with_same(card.group, keys)
    has_title = any(is_h1(each.block) for each in outline.candidates[group.first : card.first])
    return card if group.end - group.first > _LARGEST_CARD or has_title else Record(card.key, group)


def _is_whole_card(candidate: Candidate) -> bool:
    """A line such as `Tea towel $9` has its name in it."""
    is_marked = candidate.container.nearby_roles & roles.PRICE != 0
    return candidate.link_share > 0 and candidate.words > 6 and not is_marked
