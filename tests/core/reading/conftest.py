import pytest

import page2md


@pytest.fixture(scope="session")
def read():
    """The Markdown of all that is visible, which must be the same byte by byte."""

    def convert(html, **options):
        options = {"content": "all", "encoding": "utf-8", **options}
        markdown = page2md.convert(html.encode(), **options).markdown
        single_bytes = (bytes([byte]) for byte in html.encode())
        assert "".join(page2md.stream(single_bytes, **options)) == markdown
        return markdown.rstrip("\n")

    return convert
