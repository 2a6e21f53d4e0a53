"""When a page was published, and when it was last changed."""

import re
from datetime import date
from typing import Final

from page2md.core.metadata import meta_names
from page2md.core.metadata.claims import DATE, DECLARED, DETAILS, MODIFIED, PUBLISHED
from page2md.core.metadata.dates import dates_in, declared_date
from page2md.core.metadata.evidence import Evidence
from page2md.core.metadata.nearby import ANYWHERE, BESIDE, NEAR, Nearby

_DAY: Final = len("2019-03-05")
_LONGEST_BYLINE: Final = 110  # characters
_LONGEST_LABELLED: Final = 170  # a line of prose is recorded to about 200 bytes
_LONGEST_PLACE: Final = 30  # before the date in "Berlin, 5 March 2019 - The ferry ..."
_LABEL_REACH: Final = 40

_IN_PATH: Final = re.compile(r"[/_-]((?:19|20)\d\d)(?:/(\d\d?)/(\d\d?)/|-?(\d\d)-?(\d\d)(?![0-9]))")
_SAYS_CHANGED: Final = re.compile(
    "updat|modifi|edited|revi[se]|aktuali|geändert|änderung|bearbeitet|à jour|ac?tuali|aggiorn"
    "|bijgewerkt|[ou]pp?dat|güncel|обновл|оновл|تحديث|更新|수정"
)
_SAYS_PUBLISHED: Final = re.compile(
    "pub+li|posted|written|veröffentlicht|erstellt|geschrieben|verfasst|gepostet|erschienen"
    "|geplaatst|dodano|yayın|diterbitkan|опубл|نشر|发布|发表|發布|發表|公開|投稿|입력|등록"
)
_AROUND_DATELINE: Final = re.compile(r"(?:[^\d.]*[,(] ?(?:den |le )?|\(?)\0\)? ?[-–—.:|]")


def declared_published(evidence: Evidence) -> str:
    """What the head or JSON-LD gives."""
    declared = evidence.declared
    if declared.published is None:
        declared.published = _local_published(evidence)
    return declared.published


def _local_published(evidence: Evidence) -> str:
    """Where the declared dates differ by a time zone, the local day wins."""
    metadata = evidence.metadata
    values = metadata.firsts(meta_names.PUBLISHED) + evidence.declared.stated("datePublished")
    values += metadata.firsts(meta_names.DATE)
    values += evidence.declared.stated("dateCreated") + evidence.declared.stated("uploadDate")
    first = _first_day(evidence, values)
    if first.endswith("Z") or first.endswith("+00:00"):
        for value in values:
            if value[:_DAY] != first[:_DAY]:
                other = declared_date(value, evidence.declared.language)
                if other[-6:-5] in ("+", "-") and "T" in other and _are_neighbours(first, other):
                    return other
        if (day := _day_in_address(evidence)) and _are_neighbours(first, day):
            return day
    return first


def dates_of(evidence: Evidence, nearby: Nearby) -> tuple[str, str]:
    """When it was published and changed; "" for what is not known."""
    metadata = evidence.metadata
    published = declared_published(evidence)
    stated = metadata.firsts(meta_names.MODIFIED) + evidence.declared.stated("dateModified")
    modified = _first_day(evidence, stated)
    if not published:
        shown = _Shown(nearby, evidence.declared.language)
        published = _choose(evidence, shown)
        modified = modified or shown.changed
    return published, modified if modified[:_DAY] >= published[:_DAY] else ""


class _Shown:
    """The dates in the page's body, each the nearest of its kind."""

    def __init__(self, nearby: Nearby, language: str) -> None:
        self.declared = ""  # by microdata
        self.beside = ""  # the headline
        self.labelled = ""  # as the day of publishing, further off
        self.changed = ""
        self._nearby = nearby
        self._language = language
        self._read_clues()
        if not self.beside:
            self._read_lines()

    def _read_clues(self) -> None:
        nearby, perhaps_changed = self._nearby, ""
        for clue in nearby.clues(DATE | DETAILS):
            roles = clue.roles
            is_near = nearby.distance(clue.start, clue.end) < NEAR
            is_declared = roles & DECLARED != 0 and roles & DATE != 0
            if not (is_near or is_declared) or (not roles & DATE and nearby.inside(clue, DATE)):
                continue
            day, is_change = self._day_of(clue.value, clue.start, clue.end)
            if not day:
                continue
            if is_change or (is_declared and not roles & PUBLISHED):
                self.changed = self.changed or day
            elif is_declared and (is_near or not self.beside):
                self.declared = self.declared or day
            elif roles & MODIFIED and not roles & PUBLISHED:
                perhaps_changed = perhaps_changed or day
            elif is_near and (not self.beside or (day[:_DAY] == self.beside and len(day) > _DAY)):
                self.beside = day
        # hAtom requires the class "updated", so a blog's only date often has that.
        if self.beside or self.declared:
            self.changed = self.changed or perhaps_changed
        self.beside = self.beside or self.declared or perhaps_changed

    def _day_of(self, value: bytes, start: int, end: int) -> tuple[str, bool]:
        """A clue's date, and whether the words before it say that it is that of a change."""
        nearby = self._nearby
        text = nearby.words(start, end) if end - start < NEAR else ""
        label = nearby.line_before(start)
        day = declared_date(value.decode(errors="ignore").strip(), self._language) if value else ""
        found = dates_in(text, self._language) if len(text) < 2 * _LONGEST_BYLINE else []
        if len(day) < _DAY:
            day = found[0][0] if found else ""
        return day, _says_changed(f"{label} {text[: found[0][1]] if found else text}")

    def _read_lines(self) -> None:
        nearby, unlabelled = self._nearby, []
        for distance, start, end in nearby.lines(ANYWHERE, with_dates=True):
            text = nearby.words(start, end)
            is_beside = nearby.has_heading and distance < BESIDE
            if not is_beside and len(text) > _LONGEST_LABELLED:
                continue
            for day, first, last in dates_in(text, self._language)[:2]:
                before, after = text[:first], text[last:]
                is_short = len(text) < _LONGEST_BYLINE
                if _says_changed(before):
                    self.changed = self.changed or (day if is_short else "")
                elif is_beside and (is_short or _is_dateline(before, after)):
                    self.beside = day
                    return
                elif _says_published(before, after):
                    self.labelled = self.labelled or day
                elif is_short:
                    unlabelled.append(day)
        if not nearby.has_heading and len(set(unlabelled)) == 1:  # a list of posts has many
            self.labelled = self.labelled or unlabelled[0]


def _choose(evidence: Evidence, shown: _Shown) -> str:
    in_address = _day_in_address(evidence)
    if in_address and not shown.declared:
        return shown.beside if shown.beside.startswith(in_address) else in_address
    vague = evidence.metadata.firsts(meta_names.ANY_DATE)
    day = shown.declared or shown.beside or _first_day(evidence, vague) or shown.labelled
    declared = evidence.declared
    for value in evidence.metadata.firsts(meta_names.DATE) + declared.stated("datePublished"):
        day = day or declared_date(value, declared.language)  # a year, or a month
    return day


def _first_day(evidence: Evidence, values: list[str]) -> str:
    for value in values:
        day = declared_date(value, evidence.declared.language)
        if len(day) >= _DAY:
            return day
    return ""


def _day_in_address(evidence: Evidence) -> str:
    match = _IN_PATH.search(evidence.declared.address.partition("?")[0])
    if match is None:
        return ""
    found = dates_in(f"{match[1]}-{match[2] or match[4]}-{match[3] or match[5]}", "")
    return found[0][0] if found else ""


def _are_neighbours(one: str, other: str) -> bool:
    return abs((date.fromisoformat(one[:_DAY]) - date.fromisoformat(other[:_DAY])).days) == 1


def _says_changed(label: str) -> bool:
    """Of two labels in a line, the later one is this date's."""
    label = label[-_LABEL_REACH:].lower()
    changed = _SAYS_CHANGED.search(label)
    return changed is not None and _SAYS_PUBLISHED.search(label, changed.end()) is None


def _says_published(before: str, after: str) -> bool:
    around = f"{before[-_LABEL_REACH:]} {after[:_LABEL_REACH]}"
    return len(before) < _LONGEST_BYLINE and _SAYS_PUBLISHED.search(around.lower()) is not None


def _is_dateline(before: str, after: str) -> bool:
    return len(before) < _LONGEST_PLACE and bool(_AROUND_DATELINE.match(f"{before}\0{after[:4]}"))
