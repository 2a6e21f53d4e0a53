from hypothesis import given
from hypothesis import strategies as st
from librt.strings import BytesWriter

from page2md.core.base.spans import (
    copy_span,
    find_blank,
    find_byte,
    find_either,
    skip_blank,
    squeeze_ascii,
)

data = st.lists(st.sampled_from([b"<", b"&", b"\xbc", b"=", b"\0", b"\xff", b"a" * 7, b"b" * 300]))


@given(data.map(b"".join), st.integers(0, 9), st.integers(0, 9), st.sampled_from(b"<\0"))
def test_searches_stay_in_their_span(data, start, trimmed, byte):
    start = min(start, len(data))
    end = max(start, len(data) - trimmed)

    def first(passes):
        return next((at for at in range(start, end) if passes(data[at])), end)

    assert find_byte(data, byte, start, end) == first(lambda each: each == byte)
    assert find_either(data, byte, 38, start, end) == first(lambda each: each in (byte, 38))
    assert find_blank(data, start, end) == first(lambda each: each <= 32)
    assert skip_blank(data, start, end) == first(lambda each: each > 32)


@given(data=st.binary(max_size=120), start=st.integers(0, 120), end=st.integers(0, 120))
def test_a_copy_is_the_slice(data, start, end):
    start, end = sorted([min(start, len(data)), min(end, len(data))])
    out = BytesWriter()
    copy_span(out, data, start, end)
    assert out.getvalue() == data[start:end]


@given(st.lists(st.sampled_from([b"a", b"b" * 63, b"c" * 128, b"\xc3", b"\xa9", b"\xe2\x82"])))
def test_squeezing_keeps_what_is_not_ascii_as_it_decodes(parts):
    data = b"".join(parts)
    whole, squeezed = (each.decode(errors="replace") for each in (data, squeeze_ascii(data)))
    assert [c for c in squeezed if not c.isascii()] == [c for c in whole if not c.isascii()]
