import copy
import gzip
import inspect
import io
import pickle
import subprocess
import sys
from dataclasses import asdict, fields
from datetime import UTC, datetime
from typing import get_type_hints

import orjson
import pydantic
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import page2md
from page2md.api.convert import Stream
from page2md.core.markdown.front_matter import front_matter
from page2md.errors import with_flags
from page2md.options import ConvertOptions, Options
from page2md.page import Document, Provenance

HTML = "<title>Café</title><h1>Café</h1><p>Über <a href='/x'>日本</a></p>"
MARKDOWN = "# Café\n\nÜber [日本](/x)\n"
NO_CONTENT = "<!-- page2md: no content found -->"


def codes(page):
    return [warning.code for warning in page.warnings]


@pytest.mark.parametrize(
    "make",
    [
        lambda data: data.decode(),
        bytes,
        bytearray,
        memoryview,
        io.BytesIO,
        lambda data: io.StringIO(data.decode()),
        lambda data: [data[:11], b"", data[11:]],
        lambda data: iter(data.decode()),
    ],
)
def test_every_form_of_input_gives_the_same(make):
    assert page2md.convert(make(HTML.encode())).markdown == MARKDOWN


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_path_is_read_and_named_as_the_source(tmp_path, pack):
    path = tmp_path / "page.html"
    path.write_bytes(pack(HTML.encode()))
    page = page2md.convert(path)
    assert (page.markdown, page.metadata["source"]) == (MARKDOWN, str(path))


def test_a_given_file_is_left_open():
    file = io.BytesIO(HTML.encode())
    page2md.convert(file)
    assert not file.closed


def test_the_fields_of_a_page():
    page = page2md.convert(HTML, base_url="https://example.com/a")
    assert page.markdown == "# Café\n\nÜber [日本](https://example.com/x)\n"
    assert page.metadata == {"title": "Café", "source": "https://example.com/a"}
    assert (page.title, page.url, page.via) == ("Café", "https://example.com/a", "html")
    assert (page.char_count, page.empty) == (len(page.markdown), False)
    assert (page.warnings, page.facts) == ([], None)
    assert datetime.fromisoformat(page.extracted_at).tzinfo == UTC
    assert pickle.loads(pickle.dumps(page)) == page


@pytest.mark.parametrize("html", [None, 5, [1], [b"<p>", None]])
def test_input_of_the_wrong_type_is_named(html):
    with pytest.raises(page2md.InputError, match=r"not (NoneType|int)"):
        page2md.convert(html)


def test_unreadable_input_names_the_cause(tmp_path):
    with pytest.raises(page2md.InputError, match=r"absent\.html: No such file"):
        page2md.convert(tmp_path / "absent.html")
    with pytest.raises(page2md.InputError, match='open it with "rb"'):
        page2md.convert(io.TextIOWrapper(io.BytesIO(b"<p>caf\xe9 au"), encoding="utf-8"))
    (tmp_path / "cut.gz").write_bytes(gzip.compress(HTML.encode())[:-12])
    with pytest.raises(page2md.InputError, match="cut off"):
        page2md.convert(tmp_path / "cut.gz")


@pytest.mark.parametrize(
    "options",
    [{"content": "most"}, {"base_url": "a/b"}, {"select": "p:has(a)"}, {"encoding": "x"}, {"x": 1}],
)
def test_bad_options_are_refused_before_any_input_is_read(options):
    with pytest.raises(page2md.OptionError):
        page2md.stream(HTML, **options)


@pytest.mark.parametrize("text", ["https://example.com/a", "page.html", "My Pages/A.HTM\n"])
def test_a_name_passed_as_html_gets_a_warning(text):
    assert codes(page2md.convert(text)) == ["not-html"]
    assert codes(page2md.convert(f"<p>{text}</p>")) == []


@pytest.mark.parametrize("html", ["", b"", [], "<p> </p>"])
def test_a_page_with_nothing_says_so(html):
    page = page2md.convert(html)
    assert (page.markdown, page.empty, page.warnings) == (NO_CONTENT, True, [])
    assert list(page2md.stream(html)) == [NO_CONTENT]


def test_an_empty_shell_for_scripts_says_so():
    page = page2md.convert("<title>App</title><div id=root></div><script src=app.js></script>")
    assert (page.markdown, page.title, codes(page)) == (NO_CONTENT, "App", ["script-shell"])


def test_front_matter_has_what_comes_last():
    html = "<h1>A</h1>" + "<p>Text.</p>" * 6000 + "<meta name=author content='Ada Marsh'>"
    page = page2md.convert(html, content="all", front_matter=True)
    body = page2md.convert(html, content="all").markdown
    assert page.markdown == f'---\ntitle: "A"\nauthor: "Ada Marsh"\n---\n\n{body}'
    assert page.char_count == len(page.markdown)


@given(st.text(st.one_of(st.characters(), st.sampled_from('"\\\n:#-<a](\x85'))))
def test_any_text_comes_back_from_front_matter(text):
    block = front_matter({"title": text})
    assert len(block.splitlines()) == 4
    assert "<a" not in block and "](" not in block
    assert yaml.safe_load(block.splitlines()[1]) == {"title": text}


def test_a_piece_never_ends_inside_a_character():
    text = "a" + "日本語" * 30_000
    with page2md.stream(f"<p>{text}", content="all", front_matter=True) as pieces:
        taken = list(pieces)
    assert len(taken) > 3
    assert "".join(taken).endswith(f"\n{text}\n")


def test_a_stream_reads_only_as_its_pieces_are_taken():
    chunks = iter(["<p>One</p>", "<p>Two</p>", "<p>Three</p>"])
    with page2md.stream(chunks, content="all") as pieces:
        assert next(pieces) == "One\n"
    assert list(pieces) == []
    assert list(chunks) == ["<p>Two</p>", "<p>Three</p>"]


def test_pieces_not_taken_come_with_the_next_call():
    buffer = bytearray(b"<p>One</p>")
    with page2md.Converter(content="all", encoding="utf-8") as converter:
        converter.feed(buffer)
        buffer[:] = b"<p>Two</p>"
        converter.feed(buffer)
        assert "".join(converter.finish()) == "One\n\nTwo\n"
    assert converter.info.char_count == 9


def test_leaving_a_converter_does_not_finish_it():
    with page2md.Converter() as converter:
        converter.feed(HTML)
    assert converter.info.char_count == 0
    for call in (converter.finish, lambda: converter.feed(HTML)):
        with pytest.raises(page2md.Error, match="closed"):
            call()


def test_markdown_passes_through_with_plain_line_ends():
    text = "# Title\r\n\r\n<meta charset=koi8-r> é *a*"
    page = Stream(Document([text.encode()], Provenance(via="markdown")), Options()).page()
    assert (page.markdown, page.title, page.via) == (text.replace("\r", ""), "Title", "markdown")
    assert Stream(Document([b" \n"], Provenance(via="markdown")), Options()).page().empty


@pytest.mark.parametrize(
    "name",
    ["convert", "stream", "Converter", "aconvert", "astream", "AsyncConverter", "sections"],
)
def test_signatures_show_every_option(name):
    parameters = inspect.signature(getattr(page2md, name)).parameters
    assert parameters.keys() >= ConvertOptions.__annotations__.keys()
    assert parameters["content"].default == "main"


def test_the_typed_keywords_are_the_options():
    assert list(ConvertOptions.__annotations__) == [option.name for option in fields(Options)]


def test_every_public_name_loads():
    assert all(getattr(page2md, name) is not None for name in page2md.__all__)
    assert page2md.guard.__name__ == "page2md.guard"
    assert not hasattr(page2md, "nothing")


def test_converting_loads_nothing_heavy():
    script = "import sys, page2md; page2md.convert(b'<p>a'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-Pc", script], text=True).split()
    assert "page2md.core.pipeline" in modules
    assert not {
        "asyncio",
        "typer",
        "urllib3",
        "ssl",
        "lxml",
        "numpy",
        "cssselect",
        "tempfile",
        "page2md.facts",
    } & {*modules}


@pytest.mark.parametrize("want", [None, ["all"]])
def test_a_page_is_plain_data(want):
    html = (
        '<html lang=fr><script type=application/ld+json>{"@type":"WebSite","name":"Quay"}</script>'
    )
    page = page2md.convert(html + "<title>Café | Quay</title><p><a href=/a>a</a>", want=want)
    assert vars(page)["metadata"] == {"title": "Café", "site": "Quay", "language": "fr"}
    assert pickle.loads(pickle.dumps(page)) == copy.deepcopy(page) == page
    adapter = pydantic.TypeAdapter(page2md.Page)
    as_json = orjson.loads(orjson.dumps(page))
    assert as_json == orjson.loads(orjson.dumps(asdict(page)))
    assert as_json == orjson.loads(adapter.dump_json(page))
    assert adapter.validate_python(as_json) == page


def test_every_returned_type_is_exported():
    functions = [getattr(page2md, name) for name in page2md.__all__]
    returned = {get_type_hints(each)["return"] for each in filter(inspect.isfunction, functions)}
    classes = [each for each in returned if inspect.isclass(each)]
    assert len(classes) >= 6
    assert all(getattr(page2md, each.__name__) is each for each in classes)


def test_a_message_names_the_keyword_or_the_flag():
    with pytest.raises(page2md.OptionError, match="`base_url` must be") as refusal:
        page2md.convert("", base_url="x")
    assert with_flags(str(refusal.value)).startswith("--base-url must be")
    advice = 'pass `allow_hosts=["a.b"]`, `render="auto"` or `include_hidden=True`'
    assert with_flags(advice) == "pass --allow-host a.b, --render auto or --include-hidden"


@pytest.mark.parametrize("front_matter", [False, True])
@pytest.mark.parametrize(
    "html",
    [
        b"",
        b"<title>Tides</title><script></script>",
        "<title>Tides</title><p>caf\u00e9\r\n\U0001f30a\r".encode(),
        b"<meta charset=latin1><p>caf\xe9",
        b"<p>cut \xe2\x80",
        "<p>caf\u00e9".encode("utf-16"),
        "<meta charset=iso-2022-jp><p>\u6f6e".encode("iso2022_jp"),
    ],
)
def test_a_whole_page_gives_what_its_chunks_give(html, front_matter):
    chunks = [html[at : at + 1] for at in range(len(html))]
    whole = page2md.convert(html, front_matter=front_matter)
    assert whole == page2md.convert(chunks, front_matter=front_matter)
