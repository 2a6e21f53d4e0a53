import cmarkgfm
import lxml.html
import pytest
from cmarkgfm.cmark import Options

import page2md


@pytest.fixture(scope="session")
def markdown_of():
    def convert(html, **options):
        return page2md.convert(html, content="all", **options).markdown.removesuffix("\n")

    return convert


@pytest.fixture(scope="session")
def rendered(markdown_of):
    """The body that GitHub's own parser makes of a page's Markdown."""

    def render(html, **options):
        body = cmarkgfm.markdown_to_html_with_extensions(
            markdown_of(html, **options),
            options=Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES,
            extensions=["table", "strikethrough", "tasklist", "autolink"],
        )
        parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
        body = lxml.html.document_fromstring(f"<body>{body}</body>".encode(), parser=parser).body
        for link in body.xpath("//a[starts-with(@href, 'mailto:')]"):
            link.drop_tag()  # GitHub links an e-mail address whatever we escape
        return body

    return render
