import gzip
import random
import string
import sys
import zlib

import brotli
import pytest

from page2md.errors import InputError, LimitError
from page2md.transfer.body import decoded, limited
from page2md.transfer.byte_stream import Damage

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

HTML = b"<p>" + b" ".join(b"word%d" % (n * n) for n in range(9000))
ENCODERS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "Deflate": lambda data: zlib.compress(data, wbits=-15),
    "br": lambda data: brotli.compress(data, quality=5),
    "zstd": zstd.compress,
    "br, gzip": lambda data: gzip.compress(brotli.compress(data, quality=5)),
}


def decode(data, codings, step=1000):
    """The body, and whether it was cut."""
    cuts = []
    chunks = (data[at : at + step] for at in range(0, len(data), step))
    return b"".join(decoded(chunks, codings, lambda: cuts.append(True))), bool(cuts)


@pytest.mark.parametrize("coding", ENCODERS)
@pytest.mark.parametrize("after", [b"", b"\r\n", b"<!-- served in 3 ms -->"])
def test_bodies_of_every_size_decode_whatever_follows(coding, after):
    for size in [*range(1 if after else 0, 90, 7), 5000, len(HTML)]:
        assert decode(ENCODERS[coding](HTML[:size]) + after, coding) == (HTML[:size], False), size


def test_brotli_that_gives_nothing_for_a_long_time():
    choose = random.Random(1)
    runs = (choose.choices(choose.sample(string.printable, 30), k=3500) for _ in range(330))
    page = ("<p>" + "".join(map("".join, runs))).encode()
    assert decode(ENCODERS["br"](page), "br", step=60_000) == (page, False)


@pytest.mark.parametrize("coding", ENCODERS)
def test_compression_that_stops_short_is_reported(coding):
    body, is_cut = decode(ENCODERS[coding](HTML)[:-900], coding)
    assert is_cut
    assert HTML.startswith(body)


@pytest.mark.parametrize("coding", ENCODERS)
@pytest.mark.parametrize("body", [b"", b"\n" + HTML, b"plain text", "<p>é".encode("utf-16")])
def test_a_body_that_is_decoded_already_stays_as_it_is(coding, body):
    assert decode(body, coding) == (body, False)


@pytest.mark.parametrize("coding", ["gzip", "deflate", "br", "zstd"])
def test_bytes_of_no_coding_are_damage(coding):
    with pytest.raises(Damage, match=f"corrupt {coding} data"):
        decode(b"\xff\x07" + random.Random(1).randbytes(9000), coding)


@pytest.mark.parametrize("coding", ENCODERS)
def test_a_bomb_comes_in_bounded_chunks_up_to_the_cap(coding):
    chunks = limited(decoded([ENCODERS[coding](b" " * 3_000_000)], coding, pytest.fail), 2_000_000)
    with pytest.raises(LimitError, match="2,000,000 bytes; raise `max_bytes`"):
        for chunk in chunks:
            assert len(chunk) < 300_000


def test_a_missing_module_is_not_damage(monkeypatch):
    body = zstd.compress(HTML)
    monkeypatch.setitem(sys.modules, zstd.__name__, None)
    with pytest.raises(InputError, match="zstd, which this Python lacks") as raised:
        decode(body, "zstd")
    assert not isinstance(raised.value, Damage)
