from page2md.core.base.memo import UNKNOWN, Memo
from page2md.core.base.word_table import fingerprint


def test_a_value_is_found_wherever_it_stands_and_no_other_is():
    memo = Memo()
    values = [b"", b"\0"] + [b"%d" % n + b"x" * size for n in range(300) for size in (0, 5, 7, 21)]
    for number, value in enumerate(values):
        key = fingerprint(value, 0, len(value), False)
        assert memo.find(key) == UNKNOWN
        memo.keep(key, number)
        assert memo.find(fingerprint(b"<" + value + b">", 1, len(value) + 1, False)) == number
