"""Gives the cards of a listing one fate, and each of them the same parts."""

from typing import Final

from mypy_extensions import i64

from page2md.core.content import verdicts
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.cards import Listing, is_name, is_price
from page2md.core.content.main.records import Record
from page2md.core.markdown.blocks import HEADING

_SHORTEST_NAME: Final = 20
_LIKELY: Final = 300  # the chance from which a listing is kept


def settle_listing(candidates: list[Candidate], listing: Listing, is_wanted: bool) -> None:
    """All of its cards keep their names, links and prices, or all go."""
    cards_with: dict[bytes, int] = {}  # each text that could be a name
    for card in listing:
        for text in {e.block.text for e in candidates[card.first : card.end] if is_name(e)}:
            cards_with[text] = cards_with.get(text, 0) + 1
    names = [candidates[_name_of(candidates, card, cards_with, len(listing))] for card in listing]
    is_wanted = is_wanted or _is_likely(candidates, listing, names)
    for card, name in zip(listing, names, strict=True):
        parts = candidates[card.first : card.end]
        if is_wanted:
            _keep_name_and_prices(parts, name)
            _keep_longer_name(parts, name, cards_with)
            _keep_link(parts, name, cards_with)
            _keep_one_picture(parts)
            continue
        for part in parts:
            if part.is_kept() and not part.prose:
                part.verdict = verdicts.FURNITURE


def _is_likely(candidates: list[Candidate], listing: Listing, names: list[Candidate]) -> bool:
    chances: i64 = 0
    kept: i64 = 0
    for card, name in zip(listing, names, strict=True):
        chances += max(name.chance, candidates[card.key].chance)
        has_blurb = any(e.prose and e.is_kept() for e in candidates[card.first : card.end])
        kept += 1 if name.is_kept() or has_blurb else 0
    return chances >= _LIKELY * len(listing) or 2 * kept >= len(listing)


def _keep_name_and_prices(parts: list[Candidate], name: Candidate) -> None:
    """Each once: many themes set the name on the picture too, and have two layouts of a price."""
    prices: set[bytes] = set()
    for part in parts:
        block = part.block
        if is_price(part):
            part.verdict = verdicts.COPY if block.text in prices else verdicts.CARD
            prices.add(block.text)
        elif part is name:
            part.verdict = verdicts.CARD
        elif is_name(part) and block.text == name.block.text and block.links <= name.block.links:
            part.verdict = verdicts.COPY


def _keep_longer_name(
    parts: list[Candidate], name: Candidate, cards_with: dict[bytes, int]
) -> None:
    """A heading may hold only an item's number, under the link that names it."""
    for part in parts[: parts.index(name)]:
        is_own = is_name(part) and cards_with[part.block.text] == 1
        if is_own and part.size > name.size and name.block.text not in part.block.text:
            part.verdict = verdicts.CARD


def _keep_link(parts: list[Candidate], name: Candidate, cards_with: dict[bytes, int]) -> None:
    """Where a card's name is no link, a link that is its alone stays, or else its picture's."""
    own = [each for each in parts if each.block.links and cards_with.get(each.block.text, 0) <= 1]
    pictures = [each for each in parts if _is_linked_picture(each)]
    links = [each for each in own if each.is_linked() and each.size >= _SHORTEST_NAME] + pictures
    if links and not name.block.links and not any(each.is_kept() for each in own + pictures):
        links[0].verdict = verdicts.CARD


def _is_linked_picture(candidate: Candidate) -> bool:
    return candidate.size == 0 and candidate.block.markdown.startswith(b"[")


def _keep_one_picture(parts: list[Candidate]) -> None:
    """Those after the first of a row show more angles and colours, unless prose goes with them."""
    if any(each.prose for each in parts):
        return
    follows_picture = False
    for part in parts:
        if part.size == 0 and part.block.images and part.is_kept():
            if follows_picture and part.verdict != verdicts.CARD:
                part.verdict = verdicts.FURNITURE
            follows_picture = True
        elif part.size:
            follows_picture = False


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
        if is_name(candidate):
            sharing: i64 = cards_with[candidate.block.text]
            fit = min(candidate.size, i64(_SHORTEST_NAME))
            fit += _SHORTEST_NAME * 3 // 4 if candidate.block.kind == HEADING else 0
            fit = i64(1) if 4 * sharing > 3 * cards else fit // 3 if sharing > 1 else fit
            if fit > best_fit:
                best, best_fit = index, fit
    return best
