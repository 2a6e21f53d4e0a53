import io
import tarfile
import zipfile
from itertools import chain

import pytest

import page2md
from page2md.batch.job import Job, Tally
from page2md.batch.sources.input_file import File
from page2md.batch.sources.opening import parts_of
from page2md.options import Options


@pytest.fixture
def read(tmp_path):
    """Save bytes under a name, and give their records."""

    def read(data, name="input", **options):
        (tmp_path / name).write_bytes(data)
        records = page2md.convert_many(tmp_path / name, **options)
        return [each for each in records if not (each["error"] or "").startswith("found no page")]

    return read


@pytest.fixture
def titles(read):
    """Each record's title, or its status if it has none."""
    return lambda *given: [record["title"] or record["status"] for record in read(*given)]


@pytest.fixture
def three(warc):
    return {f"{n}.html": warc.html(n, words=20) for n in range(3)}


@pytest.fixture
def tar_of():
    """A file is its bytes, and a link its tar type and target."""

    def tar_of(files, mode="w", format=tarfile.PAX_FORMAT):
        with tarfile.open(fileobj=(data := io.BytesIO()), mode=mode, format=format) as tar:
            for name, body in files.items():
                info = tarfile.TarInfo("./" + name)
                if isinstance(body, tuple):
                    (info.type, info.linkname), body = body, b""
                info.size = len(body)
                tar.addfile(info, io.BytesIO(body))
        return data.getvalue()

    return tar_of


class Pipe(io.BytesIO):
    def seekable(self):
        return False

    def seek(self, *_):
        raise io.UnsupportedOperation


@pytest.fixture
def zip_of():
    def zip_of(files, method=zipfile.ZIP_DEFLATED, to_pipe=False):
        with zipfile.ZipFile(data := Pipe() if to_pipe else io.BytesIO(), "w", method) as archive:
            for name, body in files.items():
                archive.writestr(name, body)
        return data.getvalue()

    return zip_of


@pytest.fixture
def piped():
    """The records of bytes that come down a pipe."""

    def piped(data, **keywords):
        parts = parts_of(File("-", "-", is_pipe=True, **keywords), Pipe(data))
        return [*Job(Options()).records(chain.from_iterable(parts), Tally())]

    return piped
