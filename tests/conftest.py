"""Fixtures for what a plain clone lacks. CI has all of it, and lets no test skip."""

import gzip
import io
import os
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party pages and acceptance checks beside the clone."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the third-party test data in ../shared")
    return folder


@pytest.fixture(scope="session")
def html5_parser():
    return pytest.importorskip("html5_parser", reason="needs the html5 extra")


@pytest.fixture(scope="session")
def chromium():
    pytest.importorskip("playwright", reason="needs the browser extra")
    return shutil.which("chromium") or pytest.skip("needs chromium on PATH")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("PAGE2MD_TEST_EVERYTHING"):
        report.outcome = "failed"
        report.longrepr = f"no test may skip here: {report.longrepr}"
    return report


class Warc:
    """Writes WARC records with warcio, a library that shares no code with our reader."""

    @staticmethod
    def html(number, words=3):
        text = " ".join(f"word{number * n % 997}" for n in range(words))
        return f"<title>Page {number}</title><h1>Page {number}</h1><p>{text}</p>".encode()

    @staticmethod
    def record(body, url="https://example.com/", status="200 OK", kind="response", **fields):
        """`fields` are HTTP headers, or WARC headers if they begin with WARC. None drops one."""
        from warcio import StatusAndHeaders, WARCWriter

        fields = {"Content_Type": "text/html", "WARC_Date": "2026-01-02T03:04:05Z"} | fields
        named = {key.replace("_", "-"): value for key, value in fields.items() if value}
        ours = {key: named.pop(key) for key in [*named] if key.startswith("WARC")}
        http = StatusAndHeaders(status, [*named.items()], protocol="HTTP/1.1")
        writer = WARCWriter(file := io.BytesIO(), gzip=False)
        record = writer.create_warc_record(
            url,
            kind,
            io.BytesIO(body),
            len(body),
            "" if kind == "response" else named.get("Content-Type", ""),
            {"WARC-Record-ID": f"<urn:test:{url}>", **ours},
            http_headers=http if kind == "response" else None,
        )
        writer.write_record(record)
        return file.getvalue()

    def pages(self, count, words=3):
        return [self.record(self.html(n, words), f"https://example.com/{n}") for n in range(count)]

    @staticmethod
    def pack(records, packing="gz"):
        """`packing` is plain, gz or zst, for each record; or whole-gz or whole-zst."""
        checked = {zstd.CompressionParameter.checksum_flag: 1}
        packers = {
            "plain": bytes,
            "gz": partial(gzip.compress, mtime=0),
            "zst": partial(zstd.compress, options=checked),
        }
        whole, _, name = packing.rpartition("-")
        return b"".join(map(packers[name], [b"".join(records)] if whole else records))


@pytest.fixture(scope="session")
def warc():
    return Warc()
