"""Numbers the flags of a set, so that adding one renumbers nothing by hand.

The build replaces each call by its value, so the compiled code sees literals.
"""

_MOST_BITS = 62  # more would not be a small positive integer


class Bits:
    def __init__(self, taken: int = 0) -> None:
        """`taken` has the bits of another set that shares the number with this one."""
        self._count = taken.bit_length()

    def next(self) -> int:
        if self._count == _MOST_BITS:
            raise OverflowError(f"a set holds at most {_MOST_BITS} flags")
        self._count += 1
        return 1 << self._count - 1

    def all(self) -> int:
        """Every bit so far."""
        return (1 << self._count) - 1
