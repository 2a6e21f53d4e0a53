"""Whether a page that names another as canonical really is a copy of it.

Some sites name their home page on every page, and many name page 1 of a thread on all its others.
So the claim is checked against the text, of which each page leaves a sample of fixed size.
"""

import re
from array import array
from collections.abc import Iterator

from zlib_ng.zlib_ng import crc32

from page2md.batch.job import Job
from page2md.batch.output.mapped_format import MappedFormat, read_slugs
from page2md.transfer.byte_stream import ByteStream
from page2md.transfer.compression import unpacked

_SAMPLE_LINES = 64
_MIN_SHARE = 0.9  # a copy may have a date or a breadcrumb of its own
_MAX_BYTES = 256 << 10

_FRONT_MATTER = re.compile(rb"\A---\n.*?\n---\n", re.DOTALL)
_JSON_MARKDOWN = re.compile(rb'"markdown": ?"((?:[^"\\]++|\\.)*+)')
_DESTINATION = re.compile(rb"\]\([^)\n]*+")


def sample_of(output: Iterator[bytes], job: Job) -> bytes:
    """The smallest hashes of the lines, less their links. So two pages pick the same lines."""
    if job.compression:
        output = unpacked(output)
    if isinstance(job.form, MappedFormat):
        output = read_slugs(output, lambda slugs: None)
    text = ByteStream(output).take(_MAX_BYTES)
    if job.form.is_json_lines:
        text = b"\n".join(_JSON_MARKDOWN.findall(text)).replace(b"\\n", b"\n")
    lines = _DESTINATION.sub(b"", _FRONT_MATTER.sub(b"", text)).split(b"\n")
    return array("I", sorted(set(map(crc32, filter(None, lines))))[:_SAMPLE_LINES]).tobytes()


def adds_nothing(sample: bytes, original: bytes) -> bool:
    ours, theirs = array("I", sample), array("I", original)
    if len(theirs) == _SAMPLE_LINES:  # of greater hashes, the original's sample says nothing
        ours = array("I", [each for each in ours if each <= theirs[-1]] or ours)
    return len(set(ours) & set(theirs)) >= _MIN_SHARE * len(ours)
