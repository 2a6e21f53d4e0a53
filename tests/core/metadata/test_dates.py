import pytest

from page2md.core.metadata.dates import dates_in, declared_date
from page2md.core.metadata.months import MONTHS


@pytest.mark.parametrize(
    ("value", "iso"),
    [
        ("2019-03-05T10:00:00.123Z", "2019-03-05T10:00:00.123Z"),
        ("2019-03-05 10:00:00+0100", "2019-03-05T10:00:00+01:00"),
        ("20190305", "2019-03-05"),
        ("201903051000", "2019-03-05"),
        ("2019/3/5", "2019-03-05"),
        ("1750680000000", "2025-06-23T12:00:00Z"),
        ("1750680000", "2025-06-23T12:00:00Z"),
        ("Tue, 05 Mar 2019 10:00:00 GMT", "2019-03-05"),
        ("Tue Mar 05 10:00:00 CET 2019", "2019-03-05"),
        ("2019-03-05CET10:00", "2019-03-05"),
        ("2562-03-05T10:00:00", "2019-03-05"),
        ("1905/06", "1905-06"),
        ("01/07/16", ""),
        ("2019-02-30", ""),
        ("0001-01-01T00:00:00", ""),
        ("1970-01-01T00:00:00Z", ""),
        ("1²²²²²²²²²", ""),
        ("{{date}}", ""),
    ],
)
def test_a_declared_date_is_iso_8601_or_nothing(value, iso):
    assert declared_date(value, "en") == iso


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("March 5th, 2019", "en"),
        ("the 5th of Mar. 2019", "en"),
        ("3/5/2019", "en-US"),
        ("5/3/2019", "en-GB"),
        ("Di., 5. März 2019", "de"),
        ("05.03.19, 10:00", "de"),
        ("le 5 mars 2019", "fr"),
        ("5 de marzo de 2019", "es"),
        ("5 marca 2019", "pl"),
        ("5. března 2019", "cs"),
        ("2019. március 5.", "hu"),
        ("5. maaliskuuta 2019", "fi"),
        ("5 Mart 2019", "tr"),
        ("5 марта 2019 г.", "ru"),
        ("٥ مارس ٢٠١٩", "ar"),
        ("5 मार्च 2019", "hi"),
        ("5 มีนาคม 2562", "th"),
        ("ngày 5 tháng 3 năm 2019", "vi"),
        ("2019年3月5日", "zh"),
        ("2019년 3월 5일", "ko"),
        ("10:30 March 5, 2019", "en"),
        ("Issue 12 March 5, 2019", "en"),
    ],
)
def test_dates_in_text(text, language):
    assert [day for day, _, _ in dates_in(text, language)] == ["2019-03-05"]


@pytest.mark.parametrize(
    "text", ["3/5/2019", "version 1.2.3.2019", "Python 3.11.12.1", "12 boats 2019", "5 May 1805"]
)
def test_what_is_no_sure_date_is_none(text):
    assert dates_in(text, "en") == []


def test_no_language_is_a_month_out():
    december = "dec décembre grudnia prosince aralık декабря ديسمبر ธันวาคม"
    assert {MONTHS[name] for name in december.split()} == {12}
    assert "jui" not in MONTHS and (MONTHS["juin"], MONTHS["juil"]) == (6, 7)
