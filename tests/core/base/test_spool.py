import pytest
from hypothesis import given
from hypothesis import strategies as st

from page2md import LimitError, Limits
from page2md.core.base.spill import MEMORY_WITHOUT_DISK, SLAB_SIZE, SpillStore
from page2md.core.base.spool import Spool
from page2md.errors import WarningLog


@pytest.fixture
def make_spool():
    stores = []

    def make(**limits):
        stores.append(SpillStore(Limits(**limits), WarningLog()))
        return Spool(stores[-1])

    yield make
    for store in stores:
        store.close()


@given(
    sizes=st.lists(st.sampled_from([0, 1, 700, SLAB_SIZE - 1, SLAB_SIZE, 3 * SLAB_SIZE + 5])),
    memory=st.sampled_from([0, SLAB_SIZE, 4 << 20]),
)
def test_what_is_written_comes_back_in_order(make_spool, sizes, memory):
    spool = make_spool(spool_memory=memory)
    written = taken = b""
    for number, size in enumerate(sizes[:8]):
        written += bytes([number]) * size
        spool.write(bytes([number]) * size)
        assert spool.read(len(taken), len(written)) == written[len(taken) :]
        taken += spool.take()
    assert taken + b"".join(iter(spool.take, b"")) == written


def test_the_spill_file_reuses_what_was_freed(make_spool):
    spool = make_spool(spool_memory=0, max_spill=SLAB_SIZE)
    for _ in range(3):
        spool.write(bytes(SLAB_SIZE))
        assert spool.take() == bytes(SLAB_SIZE)
    with pytest.raises(LimitError, match="`max_spill`"):
        spool.write(bytes(2 * SLAB_SIZE))


def test_without_a_disk_memory_serves_up_to_its_limit(make_spool, tmp_path):
    spool = make_spool(spill_dir=tmp_path / "missing")
    spool.write(bytes(MEMORY_WITHOUT_DISK))
    with pytest.raises(LimitError, match=r"no spill file can be made in .*missing"):
        spool.write(bytes(SLAB_SIZE))


@pytest.mark.parametrize("size", [0, 10, 3 * SLAB_SIZE + 5])
def test_draining_gives_what_is_unread_and_starts_anew(size):
    spool = Spool(SpillStore(Limits(), WarningLog()))
    for _ in range(2):
        spool.write(b"ab" + b"c" * size)
        assert spool.read(0, 2) == b"ab"
        spool.release(1)
        assert (spool.drain(), spool.size) == (b"b" + b"c" * size, 0)
