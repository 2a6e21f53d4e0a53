"""Damages sound archives, and checks what reading promises.

It never raises or hangs; a WARC gives the same entries wherever it is divided, and whether its
members are read whole or as streams; and a member that the damage missed still gives its page.

    python tests/fuzz/archives.py -max_total_time=600 -timeout=10
"""

import gzip
import io
import json
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from unittest import mock

import atheris
import brotli

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

with atheris.instrument_imports(include=["page2md.batch.sources", "page2md.transfer"]):
    from page2md.batch.sources.entries import Entry, Fault, StoredPage
    from page2md.batch.sources.input_file import File
    from page2md.batch.sources.members import Members
    from page2md.batch.sources.opening import parts_of
    from page2md.batch.sources.warc_file import WarcFile
    from page2md.errors import Error

MAX_BYTES = 1 << 20
PAGE = b"<!doctype html><p>Some words, and then some more words.</p>"
RESPONSES = [
    b"Content-Type: text/html; charset=utf-8\r\nContent-Length: 59\r\n\r\n" + PAGE,
    b"Transfer-Encoding: chunked\r\n\r\n3b\r\n" + PAGE + b"\r\n0\r\n\r\n",
    b"Content-Type: text/html\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(PAGE, mtime=0),
    b"Content-Type: text/html\r\nContent-Encoding: br\r\n\r\n" + brotli.compress(PAGE),
    b"Content-Type: text/html\r\nContent-Encoding: deflate\r\n\r\n" + zlib.compress(PAGE),
]
METHODS = [zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED, zipfile.ZIP_LZMA, zipfile.ZIP_BZIP2]
PACKERS: list[Callable[[bytes], bytes]] = [
    bytes,
    partial(gzip.compress, mtime=0),
    partial(gzip.compress, mtime=0, compresslevel=0),
    partial(zstd.compress, options={zstd.CompressionParameter.checksum_flag: 1}),
]


def record(number: int, response: bytes) -> bytes:
    block = b"HTTP/1.1 200 OK\r\n" + response
    header = b"WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: %d\r\nContent-Length: %d\r\n\r\n"
    return header % (number, len(block)) + block + b"\r\n\r\n"


def other_archives() -> dict[str, bytes]:
    line = json.dumps({"url": "https://example.com/", "html": PAGE.decode()}).encode() + b"\n"
    saved = (
        b"Date: Fri, 2 Jan 2026 03:04:05 +0100\nContent-Type: multipart/related; boundary=b\n\n"
        b"--b\nContent-Type: text/html; charset=utf-8\n"
        b"Content-Transfer-Encoding: quoted-printable\n"
        b"Content-Location: https://example.com/\n\n" + PAGE + b"\n--b--\n"
    )
    files = {"é" * 60 + ".html": PAGE, "a.warc": b"".join(RECORDS[:2]), "a.jsonl": line * 2}
    files |= {
        "META-INF/container.xml": b'<rootfile full-path="a.opf"/>',
        "a.opf": b'<a><item id="a" href="a.xhtml" fallback="a"/><itemref idref="a"/></a>',
        "a.xhtml": PAGE,
    }
    tarred, zipped = io.BytesIO(), io.BytesIO()
    with (
        tarfile.open(fileobj=tarred, mode="w") as tar_file,
        zipfile.ZipFile(zipped, "w") as zip_file,
    ):
        for name, body in files.items():
            (info := tarfile.TarInfo(name)).size = len(body)
            tar_file.addfile(info, io.BytesIO(body))
            zip_file.writestr(zipfile.ZipInfo(name), body, METHODS[len(zip_file.filelist) % 4])
        link = tarfile.TarInfo("link.html")
        link.type, link.linkname = tarfile.LNKTYPE, "a.warc"
        tar_file.addfile(link)
    with zipfile.ZipFile(nested := io.BytesIO(), "w") as zip_file:
        zip_file.writestr(zipfile.ZipInfo("a.wacz"), zipped.getvalue())
    return {
        "tar": tarred.getvalue().rstrip(b"\0") + bytes(1024),
        "zip": zipped.getvalue(),
        "epub": zipped.getvalue(),
        "wacz": nested.getvalue(),
        "mhtml": saved,
        "mht": saved.replace(b"quoted-printable", b"base64"),
        "jsonl": line * 3,
        "json": b"[%b,%b]" % (line, line),
        "warc": b"".join(RECORDS),
    }


RECORDS = [record(number, response) for number, response in enumerate(RESPONSES)]
OTHERS = other_archives()
SCRATCH = tempfile.NamedTemporaryFile(buffering=0)  # noqa: SIM115


def damaged(data: bytes, choices: atheris.FuzzedDataProvider) -> bytes:
    for _ in range(choices.ConsumeIntInRange(0, 3)):
        at = choices.ConsumeIntInRange(0, len(data))
        junk = choices.ConsumeBytes(choices.ConsumeIntInRange(0, 40))
        lost = choices.PickValueInList([0, 1, len(junk), len(junk), 150, len(data)])
        data = data[:at] + junk + data[at + lost :]
    return data


def results(entries: Iterable[Entry]) -> list[tuple[str | None, bytes | str]]:
    found: list[tuple[str | None, bytes | str]] = []
    for entry in entries:
        if isinstance(entry, StoredPage):
            try:
                found.append((entry.provenance.id, b"".join(entry.html(MAX_BYTES))))
            except Error as error:
                entry = entry.fault(error)
        if isinstance(entry, Fault):
            found.append((entry.provenance.id, entry.message))
    return found


def read(data: bytes, name: str) -> list[tuple[str | None, bytes | str]]:
    SCRATCH.truncate(0)
    SCRATCH.seek(0)
    SCRATCH.write(data)
    file = File(SCRATCH.name, name, "https://example.com/", len(data), member=name)
    with open(SCRATCH.name, "rb", buffering=0) as stream:
        return results(chain.from_iterable(parts_of(file, stream)))


def check_division(size: int, stop: int) -> None:
    warc = WarcFile(SCRATCH.name, size)
    with warc.open(0) as first:
        divided = results(first.entries(stop))
    with warc.open(first.offset) as second:
        divided += results(second.entries())
    assert divided == results(warc)


def check(data: bytes) -> None:
    choices = atheris.FuzzedDataProvider(data)
    pack = choices.PickValueInList(PACKERS)
    if choices.ConsumeBool():
        suffix = choices.PickValueInList([*OTHERS])
        read(damaged(pack(damaged(OTHERS[suffix], choices)), choices), f"a.{suffix}")
        return
    victim = choices.ConsumeIntInRange(1, len(RECORDS) - 1)
    members = [pack(each) for each in RECORDS]
    sound = {str(number): member for number, member in enumerate(members) if number != victim}
    members[victim] = damaged(pack(damaged(RECORDS[victim], choices)), choices)
    archive = b"".join(members)
    found = read(archive, "a.warc")
    if pack is not bytes:
        assert all((number, PAGE) in found for number in sound), found
    with mock.patch.object(Members, "whole_member", return_value=None):
        assert read(archive, "a.warc") == found
    check_division(len(archive), choices.ConsumeIntInRange(1, len(archive)))


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
