"""The flags that choose the form of the output."""

from typing import Annotated

import typer

from page2md.api.formats import Format, FormatName, MarkdownFormat, RecordFormat, SectionsFormat
from page2md.api.section_size import DEFAULT_MAX_CHARS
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
) -> SectionsFormat | None:
    """Sections"""
    if max_chars is None and max_tokens is None and tokenizer is None:
        return None
    chars = DEFAULT_MAX_CHARS if max_chars is None else max_chars
    return SectionsFormat(chars, max_tokens, tokenizer)


def format_named(name: FormatName, sections: SectionsFormat | None) -> Format:
    if name == "sections":
        return sections or SectionsFormat()
    if sections:
        raise OptionError("--max-chars and --max-tokens need --format sections")
    return RecordFormat() if name == "json" else MarkdownFormat()


@flag_groups(sections=section_flags)
def format_flags(
    format_name: Annotated[
        FormatName,
        typer.Option("--format", help="Markdown, or a JSON line for each page or section."),
    ] = "markdown",
    *,
    sections: SectionsFormat | None,
) -> Format:
    return format_named(format_name, sections)
