"""Flags that several commands share, each written once."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from page2md.cli.flags.groups import flag_groups
from page2md.options import Content, Limits, Options, ParserName

_SIZE = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?(?:([KMGT])(I?B)?|B)?")
_DEFAULT_LIMITS = Limits()


def parse_size(text: str | int) -> int:
    """Bytes, from a number with an optional unit. K and KiB are 1,024, and KB is 1,000."""
    match = _SIZE.fullmatch(str(text).strip().upper())
    if not match:
        raise typer.BadParameter(f"{text!r} is not a size, such as 65536, 64K, 4MiB or 1GB")
    number, prefix, unit = match.groups()
    base = 1000 if unit == "B" else 1024
    return int(float(number) * base ** (" KMGT".index(prefix or " ")))


def size_option(summary: str, shown_default: str) -> Any:
    return typer.Option(
        parser=parse_size,
        metavar="SIZE",
        help=f"{summary}  [default: {shown_default}]",
        show_default=False,
    )


BaseUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="The page's full URL, to make links absolute.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="CHARSET", help="The page's charset. Only a byte order mark beats it."),
]
OutputFile = Annotated[
    str | None,
    typer.Option("-o", "--output", metavar="FILE", help="Replace FILE once the result is whole."),
]


def limit_flags(
    spool_memory: Annotated[
        int, size_option("Memory for what a page holds back.", "4MiB")
    ] = _DEFAULT_LIMITS.spool_memory,
    max_spill: Annotated[
        int, size_option("Temporary disk space for the rest.", "4GiB")
    ] = _DEFAULT_LIMITS.max_spill,
    spill_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder for that temporary file.")
    ] = None,
) -> Limits:
    """Limits"""
    return Limits(spool_memory, max_spill, spill_dir)


def _switch(flag: str, summary: str) -> Any:
    return typer.Option(flag, help=summary)


@flag_groups(limits=limit_flags)
def conversion_flags(
    base_url: BaseUrl = None,
    content: Annotated[
        Content,
        typer.Option(help="The main content, the main or article element, or all that is visible."),
    ] = "main",
    select: Annotated[
        str | None,
        typer.Option(metavar="CSS", help="Convert only what matches, in place of --content."),
    ] = None,
    exclude: Annotated[
        str | None, typer.Option(metavar="CSS", help="Leave out what matches.")
    ] = None,
    include_hidden: Annotated[
        bool, _switch("--include-hidden", "Also convert hidden content.")
    ] = False,
    no_images: Annotated[bool, _switch("--no-images", "Leave out images.")] = False,
    table_images: Annotated[
        bool, _switch("--table-images", "Keep images in table cells, not only their alt text.")
    ] = False,
    no_links: Annotated[bool, _switch("--no-links", "Keep only the text of links.")] = False,
    no_citations: Annotated[
        bool, _switch("--no-citations", "Drop footnotes and reference marks.")
    ] = False,
    comments: Annotated[
        bool, _switch("--comments", "Keep readers' comments under an article.")
    ] = False,
    compact: Annotated[
        bool, _switch("--compact", "Fewer tokens: images as their alt text, and short links.")
    ] = False,
    front_matter: Annotated[
        bool, _switch("--front-matter", "Start with the title, source and so on, as YAML.")
    ] = False,
    encoding: Encoding = None,
    parser: Annotated[
        ParserName, typer.Option(help="html5 builds a tree, and needs the html5 extra.")
    ] = "stream",
    *,
    limits: Limits,
) -> Options:
    """What to convert"""
    return Options(
        base_url=base_url,
        content=content,
        select=select,
        exclude=exclude,
        include_hidden=include_hidden,
        images=not no_images,
        table_images=table_images,
        links=not no_links,
        citations=not no_citations,
        comments=comments,
        compact=compact,
        front_matter=front_matter,
        encoding=encoding,
        parser=parser,
        limits=limits,
    )
