"""Who wrote a page."""

from typing import Final

from page2md.core.metadata import meta_names
from page2md.core.metadata.byline import Clue
from page2md.core.metadata.claims import AUTHOR, BYLINE, DECLARED, NAME
from page2md.core.metadata.dates import dates_in
from page2md.core.metadata.evidence import Evidence
from page2md.core.metadata.headings import key_of
from page2md.core.metadata.nearby import BESIDE, NEAR, Nearby
from page2md.core.metadata.people import (
    declared_name,
    find_label,
    is_person,
    label_length,
    reporters_in,
    shown_names,
)

_LONGEST_BYLINE: Final = 160  # characters
_LONGEST_LABEL: Final = 24  # bytes
_LONGEST_REST: Final = 30  # after the names
_LONGEST_JOIN: Final = 12  # between two authors' elements: ", and "
_MOST_SHOWN: Final = 10  # more are a list of something else


def declared_author(evidence: Evidence) -> tuple[str, bool]:
    """What JSON-LD or the head gives, and whether a byline could do no better.

    Many sites give their own name there, and `<meta name=author>` is often the site's maker.
    """
    metadata, doubtful = evidence.metadata, ""
    for node in evidence.declared.subjects:
        if "author" in node:
            names = _declared(metadata.statements().names_of(node["author"]))
            if names and not _is_site(names, evidence):
                return ", ".join(names), True
            doubtful = doubtful or ", ".join(names)
    for number in meta_names.AUTHOR:
        if metadata.has(number) and (names := _declared(metadata.repeats(number))):
            is_vague = number == meta_names.ANY_AUTHOR and not shown_names(names[0], False)
            # "Marsh, Ada" has a comma of its own.
            author = ("; " if any("," in name for name in names) else ", ").join(names)
            if not is_vague and not _is_site(names, evidence):
                return author, True
            doubtful = doubtful or author
    return doubtful, False


def author_of(evidence: Evidence, nearby: Nearby) -> str:
    declared, is_sure = declared_author(evidence)
    if is_sure:
        return declared
    clues = [clue for clue in nearby.clues(AUTHOR | BYLINE) if clue.end - clue.start < NEAR]
    names = _marked_near(clues, nearby)
    if not names or not is_person(names[0]):
        labelled = _labelled_beside(nearby, evidence.declared.language)
        names = labelled if labelled and (not names or is_person(labelled[0])) else names
    names = names or _marked_far(clues, nearby) or _credited(nearby)
    if not names and not evidence.metadata.title.isascii():
        names = reporters_in(nearby.recorded)
    return declared if declared and _is_site(names, evidence) else ", ".join(names)


def _declared(values: list[str]) -> list[str]:
    names = [declared_name(value) for value in values]
    return [name for name in dict.fromkeys(names) if name]


def _is_site(names: list[str], evidence: Evidence) -> bool:
    return all(key_of(name) in evidence.site_keys for name in names)


def _marked_near(clues: list[Clue], nearby: Nearby) -> list[str]:
    """The nearest marked author that has a full name, or else a nickname."""
    nickname: list[str] = []
    for clue in clues if nearby.has_heading else []:
        if nearby.distance(clue.start, clue.end) >= NEAR:
            break
        names = _names_in(clue, nearby)
        if names and is_person(names[0]):
            return _with_fellows(names, clue, clues, nearby)
        nickname = nickname or names
    return nickname


def _marked_far(clues: list[Clue], nearby: Nearby) -> list[str]:
    """From a box or a footer after the article. If several differ, they are others' authors."""
    found: list[str] = []
    for clue in clues:
        names = _names_in(clue, nearby) if clue.roles & AUTHOR else []
        if names and (is_person(names[0]) or clue.roles & (DECLARED | NAME)):
            if not found:
                found = _with_fellows(names, clue, clues, nearby)
            elif names[0] not in found and _is_one_of_many(clue, clues):
                return []
    return found


def _is_one_of_many(clue: Clue, clues: list[Clue]) -> bool:
    """Whether there are more elements of its kind, as in a list of reviews."""
    return any(other is not clue and _are_alike(clue, other) for other in clues)


def _are_alike(one: Clue, other: Clue) -> bool:
    return one.roles == other.roles and one.depth == other.depth


def _names_in(clue: Clue, nearby: Nearby) -> list[str]:
    is_author = clue.roles & AUTHOR != 0
    names: list[str] = []
    for inner in nearby.inside(clue, NAME) if is_author else []:
        names += shown_names(_text_of(inner, nearby), True)
    return list(dict.fromkeys(names)) or shown_names(_text_of(clue, nearby), is_author)


def _text_of(clue: Clue, nearby: Nearby) -> str:
    if clue.value and clue.start == clue.end:
        return clue.value.decode(errors="ignore")
    return nearby.text(clue.start, min(clue.end, clue.start + NEAR))


def _with_fellows(names: list[str], first: Clue, clues: list[Clue], nearby: Nearby) -> list[str]:
    """Each of several authors often has an element like the first one's, right beside it."""
    start, end = first.start, first.end
    for clue in clues:
        if clue is first or not _are_alike(clue, first):
            continue
        if (
            clue.start >= end
            and len(nearby.words(end, min(clue.start, end + NEAR))) < _LONGEST_JOIN
        ):
            names, end = (
                names + [name for name in _names_in(clue, nearby) if is_person(name)],
                clue.end,
            )
        elif (
            clue.end <= start
            and len(nearby.words(max(clue.end, start - NEAR), start)) < _LONGEST_JOIN
        ):
            names, start = (
                [name for name in _names_in(clue, nearby) if is_person(name)] + names,
                clue.start,
            )
    return list(dict.fromkeys(names)) if len(names) <= _MOST_SHOWN else []


def _labelled_beside(nearby: Nearby, language: str) -> list[str]:
    """From a line beside the headline: "By Ada Marsh", or "Posted on 5 March 2019 by ada"."""
    for _, start, end in nearby.lines(BESIDE, with_dates=False) if nearby.has_heading else []:
        text = nearby.text(start + 1, end)
        first, last = find_label(text)
        if first < 0 or len(nearby.words(start, end)) > _LONGEST_BYLINE:
            continue
        before = text[:first].rstrip(" \t\n\r\xa0")
        is_apart = not before or before[-1] in "|•·-–—/(（"
        if (
            is_apart
            or dates_in(before, language)
            or (before[-1] in ",\x1f" and dates_in(text, language))
        ):
            rest = text[last:] or nearby.text(end, end + _LONGEST_BYLINE)
            names = shown_names(rest, True)
            if names and _is_whole(names, rest):
                return names
    return []


def _credited(nearby: Nearby) -> list[str]:
    """From a line such as "Author: Ada Marsh", which often follows the article."""
    for start, end in nearby.labelled_lines(_LONGEST_LABEL):
        text = nearby.text(start + 1, end).lstrip("(（")
        last = label_length(text)
        if (
            last
            and text[:last].rstrip()[-1] in ":："
            and (names := shown_names(text[last:], False))
        ):
            return names
    return []


def _is_whole(names: list[str], text: str) -> bool:
    """Whether the names stand alone, unlike those in "By Car and on foot through the hills"."""
    rest = text.partition(names[-1])[2].lstrip(" ")
    if not rest[:1].isalpha() or any(sign.isdigit() for sign in rest):
        return True
    return is_person(names[0]) and len(rest) < _LONGEST_REST
