import pytest

from page2md.core.conventions.bits import Bits


def test_bits_follow_those_taken_until_the_number_is_full():
    bits = Bits((1 << 60) - 1)
    assert [bits.next(), bits.next(), bits.all()] == [1 << 60, 1 << 61, (1 << 62) - 1]
    with pytest.raises(OverflowError):
        bits.next()
