import gzip
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import page2md

# A child's peak starts from its parent's, so a bare interpreter starts the command. The peak that
# it gets back is the highest of the command's and its workers'.
LAUNCHER = """
import os, sys
child = os.posix_spawn(sys.executable, [sys.executable, "-m", "page2md", *sys.argv[1:]], os.environ)
_, status, usage = os.wait4(child, 0)
print(status, usage.ru_maxrss >> 10)
"""
FORMS = {
    "jsonl": b'{"html": "%b"}',
    "array": b'[{"html": "%b"}]',
    "mhtml": b"Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n"
    b"Content-Transfer-Encoding: quoted-printable\n\n%b\n--b--\n",
}
MEGABYTES = 24 if page2md.COMPILED else 1  # one copy of it would pass the limit


@pytest.mark.skipif(sys.platform != "linux", reason="counts memory as Linux does")
@pytest.mark.parametrize("kind", ["warc", "jsonl", "array", "mhtml", "zip"])
def test_a_huge_record_passes_in_flat_memory(warc, most_mib, kind):
    paragraph = b"<p>" + b'Some \\"quoted\\" prose that goes on for a while. ' * 20
    count = (MEGABYTES << 20) // len(paragraph)
    body = paragraph * count
    if kind == "zip":
        with zipfile.ZipFile("huge", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.html", body)
    else:
        data = warc.record(body) if kind == "warc" else FORMS[kind] % body
        Path("huge").write_bytes(gzip.compress(data, 1))
    command = [sys.executable, "-c", LAUNCHER, "batch", "huge", "-o", "o.jsonl", "--content", "all"]
    status, peak = map(int, subprocess.check_output(command).split())
    assert (status, Path("o.jsonl").read_bytes().count(b"quoted")) == (0, 20 * count)
    assert peak <= most_mib
