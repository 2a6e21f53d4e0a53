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
    assert max(map(len, written)) < 70_000


def test_a_page_that_fails_late_writes_nothing():
    def chunks():
        yield "<p>Some text.</p>" * 10_000
        raise page2md.InputError("cut off")

    written = []
    with pytest.raises(page2md.InputError):
        write_record(written.append, Document(chunks(), WHERE), Options(content="all"), False)
    assert written == []
