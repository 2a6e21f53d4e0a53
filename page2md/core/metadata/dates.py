"""Dates as pages write them, turned into ISO 8601. One that can be read in two ways gives ""."""

import re
from datetime import UTC, date, datetime
from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import DOT, SLASH, ZERO, is_digit
from page2md.core.base.runs import find_numeral
from page2md.core.metadata.months import MONTHS

_FIRST_YEAR: Final = 1450  # a paper or a book may be old; the year 1 is an unset field
_LAST_YEAR: Final = 2100
_FIRST_WEB_YEAR: Final = "1991"
_BUDDHIST_ERA: Final = 543  # Thai pages count the years so
_UNSET: Final = ("1970-01-01", "1969-12-31", "1900-01-01", "1899-12-30")

_ISO: Final = re.compile(
    r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?", re.ASCII
)
_YEAR_OR_MONTH: Final = re.compile(r"([12]\d{3})(?:[-/](0[1-9]|1[0-2]))?", re.ASCII)
_WORD: Final = r"([^\s\d.,/:|()-]{2,14})"
_DAY_END: Final = r"(?:st|nd|rd|th|er|º|°)?+"
_DATE: Final = re.compile(
    r"(?<![\d.])(?<!\d:)(?:"
    r"(\d{4})\s*[-/.年년]\s*(\d\d?)\s*[-/.月월]\s*(\d\d?)"  # 2019-03-05, 2019年3月5日
    r"|(\d\d?)\s*([-/.]|th[áa]ng)\s*(\d\d?)\s*(?:\5|,|năm)\s*(\d{4}|\d\d)"  # 5.3.2019, 3/5/19
    rf"|(\d\d?){_DAY_END}[\s./-]*(?:de\s+|of\s+)?{_WORD}[\s.,/-]*(?:del?\s+)?(\d{{4}})"  # 5 May
    rf"|(\d{{4}})[.\s]+{_WORD}[.\s]+(\d\d?)(?![:\d])"  # 2019. május 5.
    rf"|(\d\d?){_DAY_END}[\s.,]+(?:\d\d:[\d:]+ [A-Z\d+:-]* ?)?(\d{{4}})"  # May 5, 2019
    r")(?!\d)"
)
_LAST_WORD: Final = re.compile(rf"{_WORD}[\s.,]*\Z")
_YEAR_FIRST_LANGUAGES: Final = ("zh", "ja", "ko", "hu", "lt", "sv")


def declared_date(value: str, language: str) -> str:
    """From a value that is meant to be a date and nothing else. It keeps its time and zone."""
    if value.isdecimal() and (len(value) == 10 or len(value) == 13) and value[0] == "1":
        return datetime.fromtimestamp(int(value[:10]), UTC).isoformat().replace("+00:00", "Z")
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        return _other_date(value, language)
    day = _day(moment.year, moment.month, moment.day)
    if not day or moment.year >= _LAST_YEAR or ":" not in value:
        return day
    return value if _ISO.fullmatch(value) else moment.isoformat()


def _other_date(value: str, language: str) -> str:
    if value[:8].isdigit() and value.isascii() and len(value) >= 8:
        return _day(int(value[:4]), int(value[4:6]), int(value[6:8]))
    if partial := _YEAR_OR_MONTH.fullmatch(value):
        return value.replace("/", "-") if _day(int(partial[1]), 6, 1) else ""
    found = _find_dates(value, language)
    return found[0][0] if found else ""


def dates_in(text: str, language: str) -> list[tuple[str, int, int]]:
    """The days that a text names, each with its start and end there."""
    return [each for each in _find_dates(text, language) if each[0] >= _FIRST_WEB_YEAR]


def may_hold_date(data: bytes, start: i64, end: i64) -> bool:
    """A quick test for a year, a number such as 05.03.19, or Arabic-Indic digits."""
    joints: i64 = 0
    at = find_numeral(data, start, end)
    while at < end:
        first = at
        while at < end and is_digit(data[at]):
            at += 1
        if at == first:
            if at + 1 < end and 0xA0 <= data[at + 1] <= 0xA9:
                return True
        elif joints == 2 or (at - first == 4 and 1 <= data[first] - ZERO <= 2):
            return True
        following = find_numeral(data, max(at, first + 1), end)
        is_joined = first < at == following - 1 and (data[at] == DOT or data[at] == SLASH)
        joints = joints + 1 if is_joined else i64(0)
        at = following
    return False


def _find_dates(text: str, language: str) -> list[tuple[str, int, int]]:
    """Every pattern begins with a number, and trying them only there is many times quicker."""
    found: list[tuple[str, int, int]] = []
    at: i64 = 0
    was_digit = False
    while at < len(text):
        code: i64 = ord(text[at])
        is_number = is_digit(code) or (code >= 0x660 and text[at].isdecimal())
        match = _DATE.match(text, at) if is_number and not was_digit else None
        if match is not None and (day := _day_of(match, text, language)):
            found.append((day, at, match.end()))
            at = match.end() - 1
        was_digit = is_number
        at += 1
    return found


def _day_of(match: re.Match[str], text: str, language: str) -> str:
    if match[1]:
        return _day(int(match[1]), int(match[2]), int(match[3]))
    if match[4]:
        if len(match[7]) == 2 and len(match[0]) < len("05.03.19") and match[5] == ".":
            return ""  # more likely a version, such as 3.11.12
        return _numeric_day(int(match[4]), match[5], int(match[6]), match[7], language)
    if match[8]:
        return _day(int(match[10]), MONTHS.get(match[9].lower(), 0), int(match[8]))
    if match[11]:
        return _day(int(match[11]), MONTHS.get(match[12].lower(), 0), int(match[13]))
    month = _LAST_WORD.search(text, max(match.start() - 16, 0), match.start())
    return _day(int(match[15]), MONTHS.get(month[1].lower(), 0), int(match[14])) if month else ""


def _numeric_day(first: int, sign: str, second: int, last: str, language: str) -> str:
    """The day comes first everywhere but in the USA, and plain `en` does not tell which it is."""
    year, language = int(last), language.lower()
    if len(last) == 2:
        if language[:2] in _YEAR_FIRST_LANGUAGES or sign == "-" or 50 < year < 91:
            return ""
        year += 2000 if year <= 50 else 1900
    if first > 12 or first == second:
        return _day(year, second, first)
    if second > 12:
        return _day(year, first, second) if sign != "." or len(last) == 4 else ""
    if sign != "." and language in ("", "en"):
        return ""
    if sign != "." and language == "en-us":
        return _day(year, first, second)
    return _day(year, second, first)


def _day(year: int, month: int, day: int) -> str:
    if 2530 < year < _LAST_YEAR + _BUDDHIST_ERA:
        year -= _BUDDHIST_ERA
    if not _FIRST_YEAR <= year < _LAST_YEAR:
        return ""
    try:
        written = date(year, month, day).isoformat()
    except ValueError:
        return ""
    return "" if written in _UNSET else written
