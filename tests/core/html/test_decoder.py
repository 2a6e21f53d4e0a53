import codecs
import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from page2md.core.html.decoder import MAX_HEAD, Decoder, is_known_charset
from page2md.errors import InputError, OptionError, WarningLog

RUSSIAN = "<p>Съешь же ещё этих мягких французских булок, да выпей чаю.</p>"


def decode(*chunks, encoding=None, **settings):
    warnings = WarningLog()
    decoder = Decoder(encoding, warnings, **settings)
    pieces = [*map(decoder.feed, chunks), decoder.finish()]
    return "".join(piece.decode() for piece in pieces), warnings.collected()


def bytewise(data):
    return [data[at : at + 1] for at in range(len(data))]


@pytest.mark.parametrize(
    ("text", "codec", "transport"),
    [
        (RUSSIAN, "utf-8", None),
        (RUSSIAN, "cp1251", None),
        (RUSSIAN, "koi8-r", "KOI8-R"),
        (RUSSIAN, "utf-16-be", "utf-16be"),
        (RUSSIAN, "utf-8-sig", "koi8-r"),
        ("<meta charset=koi8-r>" + RUSSIAN, "utf-16", "utf-8"),
        ("<meta charset=koi8-r>" + RUSSIAN, "cp1251", "windows-1251"),
        ("<META CHARSET='KOI8-R'>я", "koi8-r", None),
        ('<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">я', "koi8-r", None),
        ('<?xml version="1.0" encoding="koi8-r"?>я', "koi8-r", None),
        ("<!-- <meta charset=utf-8> --><meta charset=koi8-r>я", "koi8-r", None),
        ("<meta charset=nonsense><meta charset=koi8-r>я", "koi8-r", None),
        (f"<head>{'<link>' * 500}<meta charset=koi8-r>я", "koi8-r", None),
        ("<meta " + "charset" * 2000 + "<b>é", "utf-8", None),  # hangs a search that backtracks
        ("<meta charset=iso-8859-15>€", "iso8859-15", None),
        ("<meta charset=iso-8859-1>“€”", "cp1252", None),
        ("<meta charset=utf-16>é", "utf-8", None),
        ("<meta charset=gb2312>中文𠀀", "gb18030", None),
        ("<meta charset=shift_jis>日本語①", "cp932", None),
        ("<meta charset=iso-2022-jp>日本語", "iso2022_jp", None),
        ("é", "utf-8", None),
        ("", "utf-8", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_charset_is_found_wherever_chunks_are_cut(text, codec, transport):
    data = text.encode(codec)
    assert decode(data, encoding=transport) == (text, [])
    assert decode(*bytewise(data), encoding=transport) == (text, [])


@pytest.mark.parametrize(
    ("start", "transport"),
    [(codecs.BOM_UTF8, None), (b"", "latin1"), (b"<!doctype html><meta charset=utf-8>", None)],
)
def test_text_is_passed_on_once_the_charset_is_settled(start, transport):
    assert Decoder(transport, WarningLog()).feed(start + b"<p>one</p>").endswith(b"<p>one</p>")


def test_an_undeclared_charset_is_guessed_from_the_head_alone():
    decoder = Decoder(None, WarningLog())
    assert decoder.feed(b"a" * (MAX_HEAD - 1)) == b""
    assert len(decoder.feed(b"a")) == MAX_HEAD
    assert decode(b"a" * MAX_HEAD + b"\xe9")[0].endswith("a\ufffd")


def test_a_character_across_the_end_of_the_head_does_not_spoil_the_guess():
    text = "a" * (MAX_HEAD - 1) + "é"
    assert decode(text.encode()) == (text, [])


@pytest.mark.parametrize(
    ("data", "charset"), [(b"a\xffb", "utf-8"), (b"a\xc3", "utf-8"), (b"a\xff", "euc_jp")]
)
def test_undecodable_bytes_give_a_warning(data, charset):
    text, [warning] = decode(data, encoding=charset)
    assert text.startswith("a\ufffd")
    assert charset in warning.message and "--encoding" in warning.message


def test_a_replacement_character_in_the_page_gives_no_warning():
    assert decode("a\ufffd".encode()) == ("a\ufffd", [])


def test_a_str_is_already_decoded():
    assert decode("\ufeff<meta charset=koi8-r>", "é") == ("<meta charset=koi8-r>é", [])


def test_lone_surrogates_are_replaced():
    text, [warning] = decode("a\ud800b")
    assert (text, warning.code) == ("a\ufffdb", "undecodable")


def test_bytes_and_str_keep_their_order():
    assert decode(b"<p>one ", "two ", b"three")[0] == "<p>one two three"


def test_line_ends():
    chunks = ["a\r", "", "\n", "\nb\r\r\nc\r"]
    assert decode(*chunks)[0] == "a\n\nb\n\nc\n"
    assert decode(*chunks, keep_line_ends=True)[0] == "".join(chunks)


@pytest.mark.parametrize("label", ["", "nonsense", "base64", "utf-32", "\udc80"])
def test_an_unknown_charset_is_refused(label):
    assert not is_known_charset(label)
    with pytest.raises(OptionError, match="encoding must be"):
        Decoder(label, WarningLog())


@pytest.mark.parametrize("transport", [None, "utf-8"])
@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7\n1 0 obj << /Type /Catalog >>", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a PNG image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a JPEG image"),
        (b"RIFF\n\0\0\0WEBPVP8 ", "a WebP image"),
        (b"PK\3\4\x14\0", "a ZIP archive"),
        (gzip.compress(b"<p>text"), "gzip"),
        (random.Random(0).randbytes(5000), "binary data"),
        (RUSSIAN.encode("utf-32"), "UTF-32"),
        (RUSSIAN.encode("utf-16-le"), "--encoding utf-16le"),
        (RUSSIAN.encode("utf-16-be"), "--encoding utf-16be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file_are_named(data, kind, transport):
    for chunks in [data], bytewise(data):
        with pytest.raises(InputError, match=kind):
            decode(*chunks, encoding=transport)


@pytest.mark.parametrize("text", ["BMW cars", "ID3 tags", "a\0b\0c", "<p>" + "\0" * 100])
def test_text_is_not_taken_for_binary(text):
    assert decode(text.encode()) == (text, [])


PIECES = [b"<meta charset=", b"gbk", b"iso-8859-1", b"5", b"'", b">", b"<!--", b"\r", b"\n"]
PIECES += [b"\xef\xbb\xbf", b"\xff\xfe", b"\x1b$B", b"\x1b(", b"\x81\x30", b"\0"]


@given(
    st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=20).map(b"".join),
    st.sampled_from([None, "utf-8", "utf-16", "gbk", "big5", "sjis", "iso-2022-jp", "iso-2022-kr"]),
)
def test_cuts_change_nothing(data, transport):
    def outcome(chunks):
        try:
            return decode(*chunks, encoding=transport)
        except InputError as error:
            return str(error)

    assert outcome([data]) == outcome(bytewise(data))
