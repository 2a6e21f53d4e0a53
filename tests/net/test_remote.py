import io
import random
import zipfile

import pytest

from page2md import FetchError, FetchProtectionError
from page2md.net import remote
from page2md.net.remote import open_remote
from page2md.net.settings import FetchSettings

DATA = random.Random(1).randbytes(1_000_000)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(remote, "PAUSES", (0, 0))


def serve(site, data=DATA, breaks_after=None, takes_ranges=True, **headers):
    def answer(request):
        wanted = request.headers["Range"] if takes_ranges else None
        if request.headers["If-Range"] not in (None, *headers.values()):
            wanted = None
        start = int(wanted[6:-1]) if wanted else 0
        request.start(
            206 if wanted else 200,
            Content_Length=len(data) - start,
            Content_Range=wanted and f"bytes {start}-{len(data) - 1}/{len(data)}",
            Accept_Ranges="bytes" if takes_ranges else None,
            **headers,
        )
        request.wfile.write(data[start:][:breaks_after])

    return site.route("/a.warc", answer)


@pytest.mark.parametrize("validator", [{"ETag": '"1"'}, {"Last_Modified": "Tue, 01 Dec 2026"}])
def test_a_broken_connection_goes_on_with_a_range(validator, site, allowing):
    url = serve(site, breaks_after=300_000, **validator)
    with open_remote(url, allowing(max_bytes=10)) as file:
        assert file.read() == DATA
    assert [(each.headers["Range"], each.headers["If-Range"]) for each in site.requests[1:]] == [
        (f"bytes={start}-", *validator.values()) for start in (300_000, 600_000, 900_000)
    ]


def test_a_server_without_ranges_is_read_again_from_the_start(site, allowing):
    with open_remote(serve(site, DATA, 300_000, False, ETag='"1"'), allowing()) as file:
        serve(site, takes_ranges=False, ETag='"1"')
        assert (file.seekable(), file.read()) == (False, DATA)


@pytest.mark.parametrize("prefix", ["", "W/"])
def test_two_versions_are_never_joined(prefix, site, allowing):
    with open_remote(serve(site, breaks_after=9, ETag=prefix + '"1"'), allowing()) as file:
        serve(site, DATA[::-1], ETag=prefix + '"2"')
        with pytest.raises(FetchError, match="changed on the server"):
            file.read()


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"breaks_after": 9}, "unsafe to go on"), ({"breaks_after": 0, "ETag": '"1"'}, "cut short$")],
)
def test_it_gives_up_with_no_validator_or_no_progress(options, cause, site, allowing):
    with open_remote(serve(site, **options), allowing()) as file:
        with pytest.raises(FetchError, match=cause):
            file.read()
        assert len(site.requests) <= 3


def test_a_zip_is_read_by_seeking(site, allowing):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("first", "One"), archive.writestr("large", DATA)
    with open_remote(serve(site, packed.getvalue(), ETag='"1"'), allowing()) as file:
        assert zipfile.ZipFile(io.BufferedReader(file)).read("first") == b"One"
        assert file.version == f'"1" {len(packed.getvalue())}'


def test_the_guard_holds(site):
    with pytest.raises(FetchProtectionError), open_remote(serve(site), FetchSettings()):
        pass
