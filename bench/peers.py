"""page2md as its users call it, and each peer in its fastest fair way.

page2md finds the charset, the title and the metadata too. The peers are told that the page is
UTF-8, and asked for the Markdown alone.

A tool is named `<converter>/all` for the whole page, `<converter>/main` for its extracting mode, or
`<converter>/str` for the whole of a page that is already decoded. Run as `peers.py TOOL FILE`, this
converts one file and loads nothing else, for measuring memory.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Convert = Callable[[Any, str], str]  # bytes, or a str for the tools that are named so

URL = "https://example.com/docs/page.html"
MDREAM = Path(__file__).with_name("mdream.mjs")
TOOLS = (
    *("page2md/all", "turbohtml/all", "mdream/all", "html-to-markdown/all"),
    *("page2md/main", "turbohtml/main", "mdream/main", "html-to-markdown/main"),
    "trafilatura/main",
)


def converter(tool: str) -> Convert:
    """For every tool but mdream, which runs in Node. `page2md/facts` also collects all facts."""
    name, mode = tool.split("/")
    return _MAKERS[name](mode)


def file_command(tool: str, file: Path) -> list[str]:
    """A process that converts the file in as little memory as the tool allows."""
    name, mode = tool.split("/")
    if name == "mdream":
        return ["node", str(MDREAM), mode, "stream", str(file), URL]
    return [sys.executable, __file__, tool, str(file)]


def _page2md(mode: str) -> Convert:
    import page2md

    options = {"facts": {"want": ["all"]}, "str": {"content": "all"}}.get(mode, {"content": mode})
    return lambda html, url: page2md.convert(html, base_url=url, **options).markdown


def _turbohtml(mode: str) -> Convert:
    from turbohtml import Markdown, parse

    charset = {} if mode == "str" else {"encoding": "utf-8"}

    def convert(html: bytes | str, url: str) -> str:
        document = parse(html, positions=False, **charset)
        node = document.main_content() if mode == "main" else document
        options = Markdown(links=Markdown.Links(base_url=url))
        return "" if node is None else node.to_markdown(options)

    return convert


def _html_to_markdown(mode: str) -> Convert:
    from html_to_markdown import ConversionOptions, PreprocessingOptions, convert

    cleaning = PreprocessingOptions(enabled=mode == "main", preset="aggressive")

    def run(html: bytes, url: str) -> str:
        options = ConversionOptions(base_url=url, extract_metadata=False, preprocessing=cleaning)
        return convert(html.decode(errors="replace"), options).content or ""

    return run


def _trafilatura(mode: str) -> Convert:
    from trafilatura import extract

    return lambda html, url: (
        extract(html.decode(errors="replace"), url=url, output_format="markdown") or ""
    )


_MAKERS = {
    "page2md": _page2md,
    "turbohtml": _turbohtml,
    "html-to-markdown": _html_to_markdown,
    "trafilatura": _trafilatura,
}


def _convert_file(tool: str, file: Path) -> None:
    name, mode = tool.split("/")
    if name == "page2md":
        import page2md

        for _ in page2md.stream(file, base_url=URL, content=mode):
            pass
    else:
        converter(tool)(file.read_bytes(), URL)


if __name__ == "__main__":
    _convert_file(sys.argv[1], Path(sys.argv[2]))
