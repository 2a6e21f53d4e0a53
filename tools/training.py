"""Converts made-up pages, so that the compiler can count which paths are the usual ones.

Code that never runs here is compiled for size, so each job that users run has a turn.
"""

import io

from made_up_pages import PageMaker

import page2md
from page2md.api.json_formats import RecordFormat
from page2md.options import Options
from page2md.page import Document, Provenance

URL = "https://example.com/news/ferry"


def run_other_jobs(html: bytes) -> None:
    page2md.convert(html.decode(), base_url=URL, content="landmark", want=["all"])
    for widest in ("é", "🌊"):  # a `str` has a code path for each width of character
        page2md.convert(html.decode("ascii", "ignore") + widest, content="all")
    page2md.convert(html, select="main p, .card > a", exclude="[data-open]")
    page2md.convert(html, base_url=URL, compact=True, comments=True, front_matter=True)
    list(page2md.stream(io.BytesIO(html), base_url=URL))
    list(page2md.sections(html, base_url=URL, max_chars=600))
    page2md.clean(html)


def main() -> None:
    for seed in range(120):
        html = PageMaker(seed).page().encode()
        RecordFormat().write(len, Document([html], Provenance(url=URL)), Options())
        page2md.convert(html, base_url=URL, content="all")
        if seed % 5 == 0:
            run_other_jobs(html)


if __name__ == "__main__":
    main()
