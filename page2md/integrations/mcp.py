"""page2md as an MCP server, on the official SDK.

A tool's arguments come from a model, which any page may have misled. So they shape only the
output: what may be fetched, and where files go, is fixed by whoever starts the server.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import wraps
from inspect import cleandoc
from typing import Annotated, ParamSpec

import page2md
from page2md.errors import Error, InputError, OptionError, PageWarning, missing_extra

try:
    from mcp.server import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import ToolAnnotations
    from pydantic import Field
except ImportError as error:
    raise missing_extra("mcp", "the MCP server") from error

from page2md.api.checking import check_options
from page2md.api.convert import Stream
from page2md.api.inputs import document_of
from page2md.api.inspect import read_facts
from page2md.api.navigation import excerpt, outline
from page2md.integrations.paging import ResultPage, Results
from page2md.net.pages import Fetcher
from page2md.net.settings import FetchSettings, without_password
from page2md.options import Content, Options
from page2md.page import Document

P = ParamSpec("P")

PAGE_CHARS = 20_000  # about 5,000 tokens, well under what clients accept from a tool
MAX_PAGE_CHARS = 1_000_000

Url = Annotated[str, Field(description="A full http or https URL.")]
Html = Annotated[str, Field(description="The HTML itself, not a file name.")]
BaseUrl = Annotated[str | None, Field(description="The URL of `html`, to make links absolute.")]
Kept = Annotated[
    Content,
    Field(description="The main content, the main or article element, or all that is visible."),
]
Select = Annotated[str | None, Field(description="A CSS selector: convert only what matches.")]
Exclude = Annotated[str | None, Field(description="A CSS selector: leave out what matches.")]
Links = Annotated[bool, Field(description="False keeps only the text of links.")]
Images = Annotated[bool, Field(description="False leaves out images.")]
Compact = Annotated[
    bool, Field(description="Images as their alt text, and links within the site as /paths.")
]
Comments = Annotated[bool, Field(description="Keep readers' comments under an article.")]
FrontMatter = Annotated[bool, Field(description="Start with the title, source and date as YAML.")]
Want = Annotated[
    tuple[str, ...],
    Field(description="The kinds of fact, such as meta, links, images or structured_data; or all."),
]
MaxChars = Annotated[
    int, Field(ge=100, le=MAX_PAGE_CHARS, description="The longest page of the result.")
]


def serve(settings: FetchSettings) -> None:
    """Answer on stdin and stdout until the client hangs up."""
    server = MCPServer("page2md", version=page2md.__version__, log_level="WARNING")
    with Fetcher(settings) as fetcher, closing(Results()) as results:
        tools = Tools(fetcher, results)
        _add(server, tools.convert_url, may_fetch=True)
        _add(server, tools.convert_html, may_fetch=False)
        _add(server, tools.outline_page, may_fetch=True)
        _add(server, tools.inspect_page, may_fetch=True)
        _add(server, tools.next_page, may_fetch=False)
        server.run()


def _add(server: MCPServer, tool: Callable[P, list[str]], may_fetch: bool) -> None:
    @wraps(tool)
    def explained(*args: P.args, **keywords: P.kwargs) -> list[str]:
        try:
            return tool(*args, **keywords)
        except Error as error:  # the SDK hides the message of any other kind
            url = keywords.get("url")
            about = f"{without_password(url):.200}: " if isinstance(url, str) else ""
            raise ToolError(f"{about}{error}") from error

    server.add_tool(
        explained,
        description=cleandoc(tool.__doc__ or ""),
        annotations=ToolAnnotations(read_only_hint=True, open_world_hint=may_fetch),
        structured_output=False,  # or the text would be sent twice
    )


class Tools:
    """Each gives a page of its result, then any notes, as separate blocks of text."""

    def __init__(self, fetcher: Fetcher, results: Results) -> None:
        self._fetcher = fetcher
        self._results = results

    def convert_url(
        self,
        url: Url,
        content: Kept = "main",
        select: Select = None,
        exclude: Exclude = None,
        links: Links = True,
        images: Images = True,
        compact: Compact = True,
        comments: Comments = False,
        front_matter: FrontMatter = True,
        max_chars: MaxChars = PAGE_CHARS,
    ) -> list[str]:
        """Fetch a web page and return it as Markdown. A long result goes on in next_page.

        A URL with a #fragment gives only that section. outline_page lists the fragments.
        """
        options = Options(
            content=content,
            select=select,
            exclude=exclude,
            links=links,
            images=images,
            compact=compact,
            comments=comments,
            front_matter=front_matter,
        )
        check_options(options)
        with self._fetcher.open(url, options) as document:
            if not (fragment := url.partition("#")[2]):
                return self._converted(Stream(document, options), max_chars)
            warnings: list[PageWarning] = []
            pieces = excerpt(document, fragment, options, warnings)
            return _blocks(self._results.first_page(pieces, max_chars), warnings)

    def convert_html(
        self,
        html: Html,
        base_url: BaseUrl = None,
        content: Kept = "main",
        select: Select = None,
        exclude: Exclude = None,
        links: Links = True,
        images: Images = True,
        compact: Compact = True,
        comments: Comments = False,
        front_matter: FrontMatter = False,
        max_chars: MaxChars = PAGE_CHARS,
    ) -> list[str]:
        """Convert HTML that you already have to Markdown. A long result goes on in next_page."""
        pieces = page2md.stream(
            html,
            base_url=base_url,
            content=content,
            select=select,
            exclude=exclude,
            links=links,
            images=images,
            compact=compact,
            comments=comments,
            front_matter=front_matter,
        )
        return self._converted(pieces, max_chars)

    def outline_page(
        self, url: Url, content: Kept = "main", max_chars: MaxChars = PAGE_CHARS
    ) -> list[str]:
        """List a page's headings and API entries, each with its #fragment and (characters).

        To read a part of a long page, pass its URL with that fragment to convert_url.
        """
        options = Options(content=content, compact=True)
        with self._fetcher.open(url, options) as document:
            warnings: list[PageWarning] = []
            lines = outline(document, options, warnings)
            return _blocks(self._results.first_page(lines, max_chars), warnings)

    def inspect_page(
        self,
        url: Annotated[str | None, Field(description="The page to fetch.")] = None,
        html: Annotated[str | None, Field(description="Its HTML, in place of `url`.")] = None,
        base_url: BaseUrl = None,
        want: Want = ("meta", "links"),
        max_chars: MaxChars = PAGE_CHARS,
    ) -> list[str]:
        """Return a page's links, metadata and other facts as JSON. Give either url or html.

        A long result goes on in next_page.
        """
        options = Options(base_url=base_url, want=want)
        check_options(options)
        if url is None and html is not None:
            return self._inspected(document_of(html), options, max_chars)
        if url is None or html is not None:
            raise OptionError("give either url or html")
        with self._fetcher.open(url, Options()) as document:
            if document.provenance.via == "markdown":
                raise InputError("this is a Markdown or text file, not HTML; use convert_url")
            return self._inspected(document, options, max_chars)

    def next_page(
        self,
        cursor: Annotated[str, Field(description="From the note after the page before.")],
        max_chars: MaxChars = PAGE_CHARS,
    ) -> list[str]:
        """Continue a long result of another tool."""
        return _blocks(self._results.page_at(cursor, max_chars))

    def _converted(self, pieces: Stream, max_chars: int) -> list[str]:
        with pieces:
            return _blocks(self._results.first_page(pieces, max_chars), pieces.info.warnings)

    def _inspected(self, document: Document, options: Options, max_chars: int) -> list[str]:
        facts = read_facts(document, options)
        text = json.dumps(facts.to_dict(), ensure_ascii=False)
        return _blocks(self._results.first_page([text], max_chars), facts.warnings)


def _blocks(page: ResultPage, warnings: Iterable[PageWarning] = ()) -> list[str]:
    notes = [f"Warning: {warning.message} [{warning.code}]" for warning in warnings]
    if page.next_cursor:
        notes.append(
            f"{page.percent_read}% of the result so far."
            f' For more, call next_page with cursor "{page.next_cursor}".'
        )
    return [page.text, *notes]
