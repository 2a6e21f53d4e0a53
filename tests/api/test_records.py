import hashlib
import json

import pytest

import page2md
from page2md.api.inputs import chunks_of
from page2md.api.records import convert_to_record, json_line, write_record
from page2md.options import Options
from page2md.page import Document, Provenance

WHERE = Provenance(id="caf\udce9.html")


@pytest.mark.parametrize("html", ["", "<p>a", "<p>" + 'é "\\ \u2028 word ' * 20_000])
def test_a_written_record_is_the_built_one_on_one_line(html):
    written = []
    write_record(written.append, Document(chunks_of(html), WHERE), Options(), False)
    assert b"".join(written) == json_line(
        convert_to_record(Document(chunks_of(html), WHERE), Options())
    )
    (line,) = b"".join(written).decode().splitlines()
    assert json.loads(line)["id"] == WHERE.id
    assert max(map(len, written)) < 160_000


def test_a_page_that_fails_late_writes_nothing():
    def chunks():
        yield "<p>Some text.</p>" * 10_000
        raise page2md.InputError("cut off")

    written = []
    with pytest.raises(page2md.InputError):
        write_record(written.append, Document(chunks(), WHERE), Options(content="all"), False)
    assert written == []


def test_the_hash_is_of_the_markdown_without_its_front_matter():
    html = "<html lang=en><title>Tides</title><p>Two a day."
    plain, headed = (
        convert_to_record(Document([html], Provenance(id=name)), Options(front_matter=has_front))
        for name, has_front in (("a", False), ("b", True))
    )
    assert plain["hash"] == headed["hash"] == hashlib.sha256(plain["markdown"].encode()).hexdigest()
    assert headed["markdown"] == page2md.convert(html, front_matter=True).markdown.replace(
        "language", 'source: "b"\nlanguage'
    )
    assert plain["metadata"] == {"title": "Tides", "source": "a", "language": "en"}


@pytest.mark.parametrize("via", ["html", "markdown"])
def test_no_control_character_is_written_raw(via):
    written = []
    document = Document(
        ["<title>a\x9b\x7f\x1b</title>b\x1b[2J\x9b\x07"], Provenance("\x9b", via=via)
    )
    write_record(written.append, document, Options(), False)
    assert b"".join(written).decode().removesuffix("\n").isprintable()
    assert json.loads(written[0])["markdown"].endswith("b[2J\n" if via == "html" else "b[2J")
