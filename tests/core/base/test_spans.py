"""What the searches and counts mean. test_primitives.py holds their C equal to their Python."""

import json

from hypothesis import given
from hypothesis import strategies as st
from librt.strings import BytesWriter

from page2md.core.base import runs, spans, utf8
from page2md.core.base.json_text import json_escaped

data = st.lists(st.sampled_from([b"<", b"&", b"\xbc", b" ", b"\0", b"\xff", b"a" * 7, b"b" * 300]))


@given(data.map(b"".join), st.integers(0, 9), st.integers(0, 9), st.sampled_from(b"<\0"))
def test_searches_stay_in_their_span(data, start, trimmed, byte):
    start = min(start, len(data))
    end = max(start, len(data) - trimmed)

    def first(passes):
        return next((at for at in range(start, end) if passes(data[at])), end)

    assert spans.find_byte(data, byte, start, end) == first(lambda each: each == byte)
    assert spans.find_either(data, byte, 38, start, end) == first(lambda each: each in (byte, 38))
    assert spans.find_blank(data, start, end) == first(lambda each: each <= 32)
    assert spans.skip_blank(data, start, end) == first(lambda each: each > 32)
    out = BytesWriter()
    spans.copy_span(out, data, start, end)
    assert out.getvalue() == data[start:end]


def test_runs_stop_at_what_needs_a_look():
    assert runs.skip_ascii_words(b"a *b*  c", 0, 8) == 6
    assert runs.skip_plain_text(b"a b, *c*", 0, 8) == 5
    assert runs.skip_plain_url(b"/a_b.c?d=%20/../e", 0, 17) == 13


@given(st.text(), st.integers(0, 4))
def test_utf8_is_counted_and_cut_at_characters(text, cut):
    data = text.encode()
    assert utf8.count_characters(data, 0, len(data)) == len(text)
    start = data[: max(len(data) - cut, 0)]
    assert start[: utf8.whole_length(start)] == start.decode(errors="ignore").encode()


@given(st.text(st.characters(codec="utf-8") | st.sampled_from('"\\\n\x85\u2028\u2029\u2027Å')))
def test_escaped_text_is_one_line_of_json(text):
    line = f'"{json_escaped(text.encode()).decode()}"'
    assert json.loads(line) == text
    assert line.splitlines() == [line]
