import io

from page2md.batch.output.mapped_format import MappedFormat, read_slugs
from page2md.options import Options
from page2md.page import Document, Provenance


def mapped(html, **options):
    out = io.BytesIO()
    MappedFormat().write(out.write, Document([html], Provenance()), Options(**options))
    pairs = []
    read_slugs(iter([out.getvalue()]), pairs.extend)
    return dict(pairs)


def test_an_id_takes_the_slug_of_the_heading_above_it():
    html = "<p id=a>x<h2 id=b>Use</h2><p id=c>y<h2>Use</h2><p id=use>z<p id=c>again"
    slugs = {"a": "", "b": "use", "c": "use", "use": "use-1", "use-1": "use-1"}
    assert mapped(html, content="all") == slugs


def test_only_the_selected_text_counts():
    html = "<h1 id=a>Use</h1><main><h1 id=b>Use</h1></main>"
    assert mapped(html, select="main") == {"b": "use", "use": "use"}
