import pytest

import page2md


@pytest.fixture
def read(tmp_path):
    """Save bytes under a name, and give their records."""

    def read(data, name="input", **options):
        (tmp_path / name).write_bytes(data)
        return [*page2md.convert_many(tmp_path / name, **options)]

    return read


@pytest.fixture
def titles(read):
    """Each record's title, or its status if it has none."""
    return lambda *given: [record["title"] or record["status"] for record in read(*given)]
