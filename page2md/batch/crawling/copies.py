"""Whether a page that names another as canonical really is a copy of it.

Some sites name their home page on every page, and many name page 1 of a thread on all its others.
So the claim is checked against the text, of which each page leaves a sample of fixed size.
"""

import re
from array import array
from collections.abc import Iterable

from zlib_ng.zlib_ng import crc32

from page2md.transfer.byte_stream import ByteStream

_SAMPLE_LINES = 64
_MIN_SHARE = 0.9  # a copy may have a date or a breadcrumb of its own
_MAX_BYTES = 256 << 10

# What comes before the text: the line of JSON that a folder asks for, and the front matter.
_PREAMBLE = re.compile(rb"\A(?:(?:\{.*|null)\n)?(?:---\n(?s:.*?)\n---\n)?")
_JSON_MARKDOWN = re.compile(rb'"markdown": ?"((?:[^"\\]++|\\.)*+)')
_DESTINATION = re.compile(rb"\]\([^)\n]*+")


def sample_of(output: Iterable[bytes], is_json: bool) -> bytes:
    """The smallest hashes of the lines, less their links. So two pages pick the same lines."""
    text = ByteStream(output).take(_MAX_BYTES)
    if is_json:
        text = b"\n".join(_JSON_MARKDOWN.findall(text)).replace(b"\\n", b"\n")
    lines = _DESTINATION.sub(b"", _PREAMBLE.sub(b"", text, 1)).split(b"\n")
    return array("I", sorted(set(map(crc32, filter(None, lines))))[:_SAMPLE_LINES]).tobytes()


def adds_nothing(sample: bytes, original: bytes) -> bool:
    ours, theirs = array("I", sample), array("I", original)
    if len(theirs) == _SAMPLE_LINES:  # of greater hashes, the original's sample says nothing
        ours = array("I", [each for each in ours if each <= theirs[-1]] or ours)
    return len(set(ours) & set(theirs)) >= _MIN_SHARE * len(ours)
