from hypothesis import given, settings
from hypothesis import strategies as st

from page2md.core.base import swar

EDGES = b'\x00\x01\x1f \x21"@AZ[`az{\x7f\x80\x81\xa0\xa2\xff'
nine_bytes = st.lists(st.sampled_from(EDGES + b"b" * 40), min_size=9, max_size=9).map(bytes)


def octet_of(data):
    return int.from_bytes(data[:8], "little", signed=True)


def first(passes):
    return next((index for index in range(8) if passes(index)), 8)


@settings(max_examples=2000)
@given(nine_bytes)
def test_the_first_mark_is_the_first_byte_that_passes(data):
    octet = octet_of(data)
    unusual = swar.below(octet, 32) | swar.beyond_ascii(octet) | swar.among_letters(octet)
    for marks, passes in [
        (swar.equal(octet, 34), lambda at: data[at] == 34),
        (swar.below(octet, 33), lambda at: data[at] < 33),
        (swar.above(octet, 98), lambda at: data[at] > 98),
        (swar.pair(octet, octet_of(data[1:]), 98, 32), lambda at: data[at : at + 2] == b"b "),
        (unusual, lambda at: not (32 <= data[at] < 64 or data[at : at + 1].isalpha())),
    ]:
        assert swar.first_mark(marks) == first(passes)
        assert (marks == 0) == (first(passes) == 8)
