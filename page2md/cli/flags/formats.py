"""The flags that choose the form of the output."""

from typing import Annotated

import typer

from page2md.api.formats import Format, FormatName, MarkdownFormat
from page2md.api.section_size import DEFAULT_MAX_CHARS, SectionSize
from page2md.cli.flags.groups import flag_groups
from page2md.errors import OptionError


def section_flags(
    max_chars: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"The longest section.  [default: {DEFAULT_MAX_CHARS}]"),
    ] = None,
    max_tokens: Annotated[
        int | None, typer.Option(metavar="N", help="The longest section, by --tokenizer.")
    ] = None,
    tokenizer: Annotated[
        str | None, typer.Option(metavar="NAME", help="A Hugging Face name, or a tokenizer.json.")
    ] = None,
) -> SectionSize | None:
    """Sections"""
    if max_chars is None and max_tokens is None and tokenizer is None:
        return None
    chars = DEFAULT_MAX_CHARS if max_chars is None else max_chars
    return SectionSize(chars, max_tokens, tokenizer)


def format_named(name: FormatName, size: SectionSize | None) -> Format:
    if size and name != "sections":
        raise OptionError("--max-chars and --max-tokens need --format sections")
    if name == "markdown":
        return MarkdownFormat()
    # Loaded on demand, as commands are: their hashes bring in OpenSSL, which takes 4 MiB.
    from page2md.api.json_formats import RecordFormat, SectionsFormat

    if name == "json":
        return RecordFormat()
    size = size or SectionSize()
    return SectionsFormat(size.max_chars, size.max_tokens, size.tokenizer)


@flag_groups(sections=section_flags)
def format_flags(
    format_name: Annotated[
        FormatName,
        typer.Option("--format", help="Markdown, or a JSON line for each page or section."),
    ] = "markdown",
    *,
    sections: SectionSize | None,
) -> Format:
    return format_named(format_name, sections)
