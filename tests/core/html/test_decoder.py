import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import page2md
from page2md.core.html.charsets import SAMPLE_SIZE, charset_of
from page2md.core.html.decoder import Decoder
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
        ("<meta charset=gb2312>今天下午", "utf-8", None),
        ("<meta charset=iso-2022-jp>日本語", "utf-8", None),
        ("<p>Don’t café", "utf-8", "latin1"),
        ("<p>Don’t café", "utf-8", "utf-16"),
        ("<meta charset=koi8-r>я", "koi8-r", "utf-8"),
        ("<title>я</title><meta charset=koi8-r>", "koi8-r", None),
        (f"<script>{'a=1;' * 5000}</script><meta charset=koi8-r>я", "koi8-r", None),
        ("<title>я</title><meta charset=koi8-r>", "koi8-r", "utf-8"),
        ("<p>café", "cp1252", None),
        ("é", "utf-8", None),
        ("", "utf-8", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_charset_is_found_wherever_chunks_are_cut(text, codec, transport):
    data = text.encode(codec)
    assert decode(data, label=transport) == (text, [])
    assert decode(*bytewise(data), label=transport) == (text, [])


@pytest.mark.parametrize(
    ("page", "label"),
    [
        ("<p>one</p>", None),
        ("\ufeff<p>é", None),
        ("<meta charset=utf-8>é", "utf-8"),
        ("<meta charset=utf8>é", None),
    ],
)
def test_text_waits_only_while_its_charset_is_in_doubt(page, label):
    decoder = Decoder(None, WarningLog(), label=label)
    assert decoder.feed(page.encode()).decode() == page.removeprefix("\ufeff")


def test_a_byte_order_mark_and_then_the_caller_overrule_the_rest():
    assert decode("<p>é".encode(), encoding="latin1", label="utf-8")[0] == "<p>Ã©"
    assert decode("<p>é".encode("utf-8-sig"), encoding="latin1")[0] == "<p>é"


@pytest.mark.parametrize("codec", ["utf-8", "gbk", "sjis", "euc-jp", "cp1251"])
@pytest.mark.parametrize("start", ["", "a", "a "])
def test_a_sample_may_end_inside_a_character(codec, start):
    words = {"gbk": "今天下午发生火灾，无人伤亡。", "cp1251": RUSSIAN}.get(
        codec, "材料を用意します。"
    )
    text = f"<p>{words}{start}{words * 2000}"
    assert decode(text.encode(codec)) == (text, [])


def test_a_word_of_utf8_does_not_outvote_the_label_of_all_that_follows():
    start = f"<meta charset=koi8-r><!-- é -->{' ' * SAMPLE_SIZE}"
    assert decode(start.encode() + RUSSIAN.encode("koi8-r")) == (start + RUSSIAN, [])


def test_a_stray_byte_does_not_outvote_a_page_of_utf8():
    text, [warning] = decode(b"<meta charset=gb2312>\xe4\xb8" + RUSSIAN.encode())
    assert (text, warning.code) == (f"<meta charset=gb2312>\ufffd{RUSSIAN}", "undecodable")


@pytest.mark.parametrize(
    ("data", "charset", "text"),
    [
        (b"\xad\xa1\xba\xe0", "euc-jp", "①材"),
        (b"\x1b$B-!:`\x1b(Ba", "iso-2022-jp", "①材a"),
        (b"\xa3\xe1\xbb\xf9", "big5", "€價"),
        (b"\x80", "gbk", "€"),
        (b"\x81\x9d", "latin1", "\x81\x9d"),
    ],
)
def test_bytes_decode_as_in_a_browser(data, charset, text):
    assert decode(*bytewise(b"<p>one" + data), encoding=charset) == (f"<p>one{text}", [])


@pytest.mark.parametrize(
    ("data", "charset"), [(b"a\xffb", "utf-8"), (b"a\xc3", "utf-8"), (b"a\xff", "euc_jp")]
)
def test_undecodable_bytes_give_a_warning(data, charset):
    text, [warning] = decode(data, encoding=charset)
    assert text.startswith("a\ufffd")
    assert charset in warning.message and "`encoding`" in warning.message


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


@pytest.mark.parametrize("label", ["", "nonsense", "base64", "utf-32", "iso-2022-kr", "\udc80"])
def test_an_unknown_charset_is_refused(label):
    assert charset_of(label) is None
    with pytest.raises(OptionError, match="`encoding` must be"):
        Decoder(label, WarningLog())


@pytest.mark.parametrize("encoding", [None, "utf-8"])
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
        (RUSSIAN.encode("utf-16-le"), 'encoding="utf-16le"'),
        (RUSSIAN.encode("utf-16-be"), 'encoding="utf-16be"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file_are_named(data, kind, encoding):
    for chunks in [data], bytewise(data):
        with pytest.raises(InputError, match=kind):
            decode(*chunks, encoding=encoding)


@pytest.mark.parametrize("text", ["BMW cars", "ID3 tags", "a\0b\0c", "<p>" + "\0" * 100])
def test_text_is_not_taken_for_binary(text):
    assert decode(text.encode()) == (text, [])


PIECES = [b"<meta charset=", b"gbk", b"iso-8859-1", b"5", b"'", b">", b"<!--", b"\r", b"\n"]
PIECES += [b"\xef\xbb\xbf", b"\xff\xfe", b"\x1b$B", b"\x1b(", b"\x81\x30", b"\0"]


@given(
    st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=20).map(
        lambda pieces: b"<p>one" + b"".join(pieces)
    ),
    st.sampled_from([None, "utf-8", "utf-16", "gbk", "big5", "sjis", "iso-2022-jp"]),
    st.sampled_from(["encoding", "label"]),
)
def test_cuts_change_nothing(data, transport, keyword):
    def outcome(chunks):
        try:
            return decode(*chunks, **{keyword: transport})
        except InputError as error:
            return str(error)

    assert outcome([data]) == outcome(bytewise(data))


@pytest.mark.parametrize("end", [b"<meta", b"<META", b"<meta ch"])
def test_a_page_that_is_cut_off_in_a_tag_has_no_label_there(end):
    html = "<p>Déjà vu à la française, été comme hiver.</p>".encode("cp1252") + end
    assert page2md.convert(html).markdown == "Déjà vu à la française, été comme hiver.\n"
