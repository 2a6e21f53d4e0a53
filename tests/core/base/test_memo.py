from page2md.core.base.memo import Memo


def test_a_value_is_found_wherever_it_stands_and_no_other_is():
    memo = Memo()
    values = [b"", b"\0"] + [b"%d" % n + b"x" * size for n in range(300) for size in (0, 5, 7, 21)]
    for number, value in enumerate(values):
        assert not memo.find(value, 0, len(value))
        memo.keep(number)
        assert memo.find(b"<" + value + b">", 1, len(value) + 1)
        assert memo.number == number
