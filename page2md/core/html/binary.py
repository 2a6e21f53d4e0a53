"""Tells input that is no web page by its first bytes, so that the error can say what it is."""

import re

from page2md.errors import InputError

SAMPLE = 1024
MARKUP = re.compile(rb"\s{0,1000}<[!?/a-zA-Z]")
"""Input that begins so is text: no more of it need be seen."""

_KINDS = {
    rb"\s{0,8}%PDF-\d": "a PDF",
    rb"\x89PNG\r?\n": "a PNG image",
    rb"\xff\xd8\xff": "a JPEG image",
    rb"GIF8[79]a": "a GIF image",
    rb"RIFF....WEBP": "a WebP image",
    rb"II\*\0|MM\0\*": "a TIFF image",
    rb"BM....\0\0\0\0": "a BMP image",
    rb"\0\0\x01\0.\0": "an icon image",
    rb"\0...ftyp(?:avi[fs]|hei[cx]|mif1)": "an AVIF or HEIF image",
    rb"\0...ftyp|\x1aE\xdf\xa3|RIFF....(?:WAVE|AVI )|OggS\0": "audio or video",
    rb"ID3[\x02-\x04]|fLaC\0": "audio",
    rb"wOF[F2](?:\0\x01|OTTO)": "a font",
    rb"PK\x03\x04": "a ZIP archive (or a Word, Excel or EPUB file)",
    rb"\xd0\xcf\x11\xe0": "a Microsoft Office file",
    rb"\x1f\x8b": "gzip-compressed data",
    rb"\x28\xb5\x2f\xfd": "Zstandard-compressed data",
    rb"BZh[1-9]1AY": "bzip2-compressed data",
    rb"\xfd7zXZ": "xz-compressed data",
    rb".{257}ustar[\0 ][0 ][0\0]": "a tar archive",
    rb"bplist0\d": "a binary property list (such as a Safari web archive)",
    rb"\x7fELF": "a program",
}
_CONTROLS = bytes([*range(0x09), 0x0B, *range(0x0E, 0x1B), *range(0x1C, 0x20)])
# A tenth of random bytes are controls; text has a stray one at most.
_MOST_CONTROLS = 1 / 32
_FEW_CONTROLS = 7


def refuse_binary(head: bytes) -> None:
    """Raise an InputError unless these first bytes are text in a charset that extends ASCII."""
    if MARKUP.match(head):
        return
    sample = head[:SAMPLE]
    for signature, kind in _KINDS.items():
        if re.match(signature, sample, re.DOTALL):
            raise InputError(f"this is {kind}, not a web page")
    if sample.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff", b"<\0\0\0", b"\0\0\0<")):
        raise InputError("this is UTF-32, which browsers do not read; save it as UTF-8")
    if wide := re.match(rb"(\0)?(?:\s\0)*<\0[!?a-zA-Z]\0", sample):
        raise InputError(
            "this looks like UTF-16 with no byte order mark;"
            f' name it with `encoding="utf-16{"be" if wide[1] else "le"}"`'
        )
    controls = len(sample) - len(sample.translate(None, _CONTROLS))
    if controls > max(_FEW_CONTROLS, len(sample) * _MOST_CONTROLS):
        raise InputError("this is binary data, not a web page")
