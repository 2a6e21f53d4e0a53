import gzip
import re
import sys
from collections import Counter

import pytest

import page2md
from page2md.core.html.long_tag import MAX_VALUE
from page2md.core.html.tag import IN_MATHML, IN_SVG


def words(html, parser):
    return re.findall(r"[^\W_]+", page2md.convert(html, content="all", parser=parser).markdown)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "html5_parser", None)
    with pytest.raises(page2md.OptionError, match=r"pip install '.\[html5\]'"):
        page2md.convert("<p>text", parser="html5")


@pytest.mark.usefixtures("html5_parser")
class TestTree:
    def test_the_tree_builder_moves_what_a_stream_cannot(self, parse):
        page = parse("<b>a<p>b</b>c<table>d", "<body id=x>", parser="html5")
        assert "<body id=x><b>a</b><p><b>b</b>cd<table></table></p>" in page.markup

    @pytest.mark.parametrize(
        "html",
        [
            "<o:p @a='&amp;amp;\"' {b}=&lt; hidden>a",
            "<p title=\x01>we\x92re\x7f &#1;",
            "a<?x y>b<!--c-->d",
            "<svg viewBox=1><a xlink:href=b xml:lang=c>d",
            f"<p>{'é' * 100_000}",
            f"<p a={'x' * (MAX_VALUE + 1)} b=c>",
            f"<p {' '.join(f'a{n}' for n in range(300))}>",
            b"<meta charset=koi8-r>\xd1\r\n",
        ],
        ids=lambda html: str(html[:20]),
    )
    def test_events_are_the_stream_s(self, parse, html):
        tree, stream = parse(html, parser="html5"), parse(html)
        assert (tree.markup, tree.warnings) == (stream.markup, stream.warnings)

    def test_foreign_elements_are_flagged(self, parse):
        events = parse("<svg><desc><p></p></svg><math>", parser="html5").events
        flags = [event[3] for event in events if event[0] == "open"]
        assert flags[3:] == [IN_SVG, IN_SVG, 0, IN_MATHML]

    def test_a_fragment_may_begin_with_a_react_boundary(self):
        html = (
            '<!--$?--><template id="B:0"></template>waiting<!--/$--> after'
            '<div hidden id="S:0">done</div><script>$RC("B:0","S:0")</script>'
        )
        assert words(html, "html5") == words(html, "stream") == ["done", "after"]

    def test_the_stream_loses_no_text_of_the_html5lib_inputs(self, parse, shared):
        inputs = [
            html
            for path in (shared / "data/html5lib-tests/tree-construction").glob("*.dat")
            for html in re.findall(r"(?ms)^#data\n(.*?)\n?^#errors", path.read_bytes().decode())
            if "<isindex" not in html  # html5-parser still expands it to a prompt; browsers don't
        ]
        assert len(inputs) > 1500
        for html in inputs:
            tree, stream = (
                Counter(re.findall(r"\w", parse(html, parser=parser).text))
                for parser in ("html5", "stream")
            )
            assert tree <= stream, html

    def test_real_pages_give_the_same_words(self, shared):
        paths = sorted((shared / "data/wcxb/dev/html").glob("*.gz"))[::75]
        assert len(paths) == 20
        for path in paths:
            html = gzip.decompress(path.read_bytes())
            assert words(html, "stream") == words(html, "html5"), path.name
