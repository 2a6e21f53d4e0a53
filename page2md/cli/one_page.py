"""What `inspect`, `clean` and `styles` share: they read a page and write no Markdown."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from itertools import islice
from typing import Annotated, Any

import typer

from page2md.api.records import json_bytes
from page2md.cli import report
from page2md.cli.flags.conversion import BaseUrl, Encoding, limit_flags
from page2md.cli.flags.groups import flag_groups
from page2md.cli.inputs import open_input, shown_name
from page2md.cli.output import Output, OutputError
from page2md.errors import Error, OptionError
from page2md.net.settings import FetchSettings
from page2md.options import Limits, Options
from page2md.page import Document

InputName = Annotated[
    str | None,
    typer.Argument(metavar="[INPUT]", help="A file or a URL, gzipped or not; - or none is stdin."),
]

_TOKENS_A_WRITE = 1_000


@flag_groups(limits=limit_flags)
def page_flags(base_url: BaseUrl = None, encoding: Encoding = None, *, limits: Limits) -> Options:
    return Options(base_url=base_url, encoding=encoding, limits=limits)


@contextmanager
def read_input(
    name: str, settings: FetchSettings, options: Options, takes_css: bool = False
) -> Iterator[Document]:
    """A failure of the input is reported under its name, and ends the command."""
    try:
        with open_input(name, settings, options, takes_css) as document:
            yield document
    except (OptionError, OutputError):
        raise
    except Error as error:
        report.error(error, shown_name(name))
        raise typer.Exit(report.FAILED) from error


def write_json(value: object, output: Output) -> None:
    tokens = json.JSONEncoder(ensure_ascii=False, indent=2, default=_fields_of).iterencode(value)
    while text := "".join(islice(tokens, _TOKENS_A_WRITE)):
        output.write(json_bytes(text))
    output.write(b"\n")


def _fields_of(value: Any) -> dict[str, object]:
    """One level of a dataclass, so that a large result is never copied whole."""
    return {each.name: getattr(value, each.name) for each in fields(value)}
