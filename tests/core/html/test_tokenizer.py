import json
import re

import pytest

from page2md.core.html import tokenizer
from page2md.core.html.decoder import Decoder
from page2md.core.html.long_tag import MAX_TAG, MAX_VALUE
from page2md.core.html.tag import MAX_ATTRIBUTES, SELF_CLOSING
from page2md.core.html.tokenizer import Tokenizer, TokenSink
from page2md.errors import WarningLog

STATES = {
    "Data state": tokenizer.DATA,
    "RCDATA state": tokenizer.RCDATA,
    "RAWTEXT state": tokenizer.RAW_TEXT,
    "Script data state": tokenizer.SCRIPT,
    "PLAINTEXT state": tokenizer.PLAIN_TEXT,
    "CDATA section state": tokenizer.DATA,
}


class Tokens(TokenSink):
    """Collects tokens in the form of the html5lib tests, and the spans of tags and comments."""

    def __init__(self, is_foreign=False):
        self.tokens, self.spans = [], []
        self.is_foreign = is_foreign
        self.comment_so_far = b""
        self.warnings = WarningLog()
        self.tokenizer = Tokenizer(self, self.warnings)

    def read(self, chunks):
        for chunk in chunks:
            self.tokenizer.feed(chunk)
        self.tokenizer.finish()
        return self

    def add(self, *token):
        self.tokens.append(list(token))
        self.spans.append((self.tokenizer.token_start, self.tokenizer.token_end))

    def add_text(self, text):
        before = self.tokens.pop()[1] if self.tokens and self.tokens[-1][0] == "Character" else ""
        self.tokens.append(["Character", before + text])

    def start_tag(self, tag):
        self_closing = [True] if tag.flags & SELF_CLOSING else []
        self.add("StartTag", tag.name_text(), tag.attributes(), *self_closing)
        return tokenizer.CONFINED if tag.name_text() == "noscript" else tokenizer.DATA

    def end_tag(self, tag):
        self.add("EndTag", tag.name_text())

    def text(self, data, start, end):
        assert start < end and 0 not in data[start:end]
        self.add_text(data[start:end].decode())

    def nul(self):
        self.add_text("\0")

    def comment(self, data, start, end, is_last):
        self.comment_so_far += data[start:end]
        if is_last:
            self.add("Comment", self.comment_so_far.decode().replace("\0", "\ufffd"))
            self.comment_so_far = b""

    def doctype(self):
        self.tokens.append(["DOCTYPE"])

    def allows_cdata(self):
        return self.is_foreign


def cut(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


def html5lib_cases(folder):
    for path in sorted(folder.glob("*.test")):
        for case in json.loads(path.read_text(encoding="utf-8"))["tests"]:
            if case.get("doubleEscaped"):
                case = json.loads(json.dumps(case).replace(r"\\u", r"\u"))
            # UTF-8 cannot hold a lone surrogate: the decoder replaces it.
            if not re.search("[\ud800-\udfff]", case["input"]):
                yield from ((case, state) for state in case.get("initialStates", ["Data state"]))


@pytest.mark.parametrize("size", [1 << 20, 1], ids=["whole", "byte by byte"])
def test_html5lib_tokenizer_tests(shared, size):
    cases = list(html5lib_cases(shared / "data/html5lib-tests/tokenizer"))
    assert len(cases) > 6900
    for case, state in cases:
        is_cdata = state == "CDATA section state"
        sink = Tokens(is_foreign=is_cdata)
        sink.tokenizer.begin_text(STATES[state], case.get("lastStartTag", "none").encode())
        decoder = Decoder(None, WarningLog())
        decoder.feed(b"\xef\xbb\xbf")
        data = (("<![CDATA[" if is_cdata else "") + case["input"]).encode()
        sink.read([*map(decoder.feed, cut(data, size)), decoder.finish()])
        expected = [token[:1] if token[0] == "DOCTYPE" else token for token in case["output"]]
        assert sink.tokens == expected, (case, state)


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_offsets_are_those_of_all_that_was_fed(size):
    marked = [b"<p a='%s'>" % (b"x" * 300), b"<!-- c -->", b"<noscript>", b"<?x", b"</noscript >"]
    data = b"&#%s;".join(marked[:3]).replace(b"%s", b"0" * 50) + b"".join(marked[3:])
    assert [data[start:end] for start, end in Tokens().read(cut(data, size)).spans] == marked


@pytest.mark.parametrize("size", [1000, 1 << 30])
class TestLongTags:
    def read(self, data, size):
        sink = Tokens().read(cut(data + b"after", size))
        assert sink.tokens[1:] == [["Character", "after"]]
        return sink.tokens[0][2], [warning.code for warning in sink.warnings.collected()]

    def test_a_value_at_the_limit_is_whole(self, size):
        attributes, warnings = self.read(b'<a b="%s" c=d>' % (b"x" * MAX_VALUE), size)
        assert (attributes, warnings) == ({"b": "x" * MAX_VALUE, "c": "d"}, [])

    @pytest.mark.parametrize("quote", [b"", b"'"])
    def test_a_longer_value_is_cut(self, size, quote):
        attributes, warnings = self.read(b"<a b=%s c=d>" % (quote + b"x" * 70_000 + quote), size)
        assert (attributes, warnings) == ({"b": "x" * MAX_VALUE, "c": "d"}, ["long-tag"])

    def test_an_embedded_file_is_cut_with_no_warning(self, size):
        attributes, warnings = self.read(b'<img src="data:%s" alt=d>' % (b">" * 70_000), size)
        assert (attributes["alt"], warnings) == ("d", [])

    def test_attributes_past_the_count_are_dropped(self, size):
        attributes, warnings = self.read(b"<a%s>" % b"".join(b" a%d" % n for n in range(300)), size)
        assert (len(attributes), warnings) == (MAX_ATTRIBUTES, ["long-tag"])

    def test_attributes_past_the_size_are_dropped_whole(self, size):
        value = b"x" * (MAX_TAG // 5)
        data = b"<a%s>" % b"".join(b' a%d="%s"' % (n, value) for n in range(8))
        attributes, warnings = self.read(data, size)
        assert (attributes, warnings) == ({f"a{n}": value.decode() for n in range(4)}, ["long-tag"])


def test_a_long_value_is_cut_between_characters():
    sink = Tokens().read([f"<a b='x{'é' * MAX_VALUE}'>".encode()])
    assert sink.tokens[0][2] == {"b": "x" + "é" * (MAX_VALUE // 2 - 1)}


@pytest.mark.parametrize("size", [1, 100, 10_000])
def test_a_reference_may_have_any_number_of_digits(size):
    data = b"&#%s65;&#x%s;" % (b"0" * 500, b"f" * 500)
    assert Tokens().read(cut(data, size)).tokens == [["Character", "A\ufffd"]]
