"""An HTTP body, fetched or stored: its content codings undone, and its size capped.

The declared coding is trusted first. It yields only to bytes that disprove it, since crawlers store
bodies decoded under their old headers, and servers mislabel them.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from page2md.errors import LimitError
from page2md.transfer.byte_stream import ByteStream, CutOff, Damage
from page2md.transfer.compression import BROTLI, GZIP, MAGIC_SIZE, RAW_DEFLATE, ZLIB, ZSTD, Codec

ACCEPT_ENCODING = "gzip, deflate, br, zstd"

_CODECS = {
    "gzip": (GZIP,),
    "x-gzip": (GZIP,),
    "deflate": (ZLIB, RAW_DEFLATE),  # servers send either under this name
    "br": (BROTLI,),
    "zstd": (ZSTD,),
}
_UNSIGNED = (ZLIB, BROTLI, RAW_DEFLATE)
_MAX_CODINGS = 4  # each holds a window in memory, and a gzip file can be made to hold itself
_SAMPLE = 4 << 10
_BROTLI_TAIL = 256
_TEXT_START = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff|\s*<[!?a-zA-Z]")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a]")


def decoded(chunks: Iterable[bytes], codings: str, on_cut: Callable[[], object]) -> Iterator[bytes]:
    """The body in bounded chunks. `codings` is its Content-Encoding, such as "br, gzip", or "".

    Compression that stops short gives what it has and then calls `on_cut`, which may raise.
    Corrupt data raises Damage. Bytes after the end are ignored, as in a browser.
    """
    declared = [_CODECS[name] for name in re.findall(r"[\w-]+", codings.lower()) if name in _CODECS]
    body = ByteStream(chunks)
    for _ in range(_MAX_CODINGS):
        codec = _signed_codec(body)
        if declared:
            expected = declared.pop()
            codec = codec or _unsigned_codec(expected, body.peek(_SAMPLE))
        if codec:
            body = ByteStream(_decompressed(codec, body, on_cut))
        elif not declared:
            break
    yield from body.chunks()


def is_compressed(body: ByteStream) -> bool:
    """Whether `decoded` would change this body even with no coding declared."""
    return _signed_codec(body) is not None


def limited(chunks: Iterable[bytes], max_bytes: int) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        if (size := size + len(chunk)) > max_bytes:
            raise too_large(max_bytes)
        yield chunk


def too_large(max_bytes: int) -> LimitError:
    return LimitError(f"the page is over the limit of {max_bytes:,} bytes; raise `max_bytes`")


def _signed_codec(body: ByteStream) -> Codec | None:
    head = body.peek(MAGIC_SIZE)
    return GZIP if GZIP.magic.match(head) else ZSTD if ZSTD.magic.match(head) else None


def _unsigned_codec(expected: tuple[Codec, ...], head: bytes) -> Codec | None:
    """With no signature to go by, try each on the body's start. None if it is decoded already."""
    is_text = bool(_TEXT_START.match(head)) or not _CONTROL.search(head)
    for codec in expected:
        if codec in _UNSIGNED and (trial := _try(codec, head)):
            output, has_ended = trial
            # Brotli may need a megabyte before it gives a byte, so no output disproves nothing.
            if not is_text or _TEXT_START.match(output) or has_ended:
                return codec
    if is_text:
        return None
    for codec in _UNSIGNED:
        if (trial := _try(codec, head)) and _TEXT_START.match(trial[0]):
            return codec
    return expected[0]  # its error will say that the data is corrupt


def _try(codec: Codec, head: bytes) -> tuple[bytes, bool] | None:
    """The first output, and whether the data ended with `head`. None if it is not this codec's."""
    raw = _input_for(codec, ByteStream([head]))
    output = b""
    try:
        for chunk in codec.member(raw):
            if len(output := output + chunk) >= _SAMPLE:
                return output, False
    except CutOff:
        return output, False
    except Damage:
        return None
    return output, not raw.peek(1)


def _decompressed(codec: Codec, body: ByteStream, on_cut: Callable[[], object]) -> Iterator[bytes]:
    raw = _input_for(codec, body)
    try:
        yield from codec.members(raw)
    except CutOff as cut:
        if cut.stream is not raw:  # what holds the body is cut, such as its archive
            raise
        on_cut()


def _input_for(codec: Codec, body: ByteStream) -> ByteStream:
    return ByteStream(_ending_byte_by_byte(body.chunks())) if codec is BROTLI else body


def _ending_byte_by_byte(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The brotli library fails on a call that holds bytes past the end, such as a line break."""
    tail = b""
    for chunk in chunks:
        data = tail + chunk
        tail = data[-_BROTLI_TAIL:]
        yield data[:-_BROTLI_TAIL]
    yield from (tail[at : at + 1] for at in range(len(tail)))
