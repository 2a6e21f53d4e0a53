"""Arrays of native integers."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

_ZEROS: Final = vec[i64]([0] * (1 << 14))


def zeros(count: i64) -> vec[i64]:
    """A new array. Copying one is many times quicker than converting a list."""
    return _ZEROS[:count] if count <= len(_ZEROS) else vec[i64]([0] * count)
