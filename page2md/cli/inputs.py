"""A command's INPUT: a file, a URL or stdin, gzipped or not."""

import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from page2md.api.inputs import unpacked_chunks
from page2md.batch.sources.kinds import HEAD, FileKind, content_of, kind_of
from page2md.errors import InputError, OptionError
from page2md.net.settings import FetchSettings, is_url, without_password
from page2md.options import Options
from page2md.page import STDIN, Document, Provenance

# What is probably a URL without its scheme: www.example.com, example.org or example.de/page.
_HOST = re.compile(
    r"www\.|([\w-]+\.)+((com|org|net|io|dev|edu|gov)$|[a-z]{2,}(:[0-9]+)?/)", re.IGNORECASE
)


def default_input() -> str:
    """The input of a command that was given none."""
    if sys.stdin and sys.stdin.isatty():
        raise OptionError("no input: name a file or a URL, or pipe a page in; see --help")
    return STDIN


def shown_name(name: str) -> str:
    return without_password(name) if is_url(name) else name


@contextmanager
def open_input(
    name: str, settings: FetchSettings, options: Options, takes_css: bool = False
) -> Iterator[Document]:
    """Its errors give only the cause. `options` decide whether `--render auto` sees enough."""
    with ExitStack() as stack:
        if is_url(name):
            from page2md.net.pages import open_page

            yield stack.enter_context(open_page(name, options, settings))
        else:
            file = _stdin() if name == STDIN else stack.enter_context(_opened(name))
            chunks = _refusing_other_files(unpacked_chunks(file), name, takes_css)
            yield Document(chunks, Provenance(name, name))


def _refusing_other_files(
    chunks: Iterator[bytes | str], name: str, takes_css: bool
) -> Iterator[bytes | str]:
    head = next(chunks, b"")  # no more, since a slow pipe's blocks come out as they close
    assert isinstance(head, bytes)
    kind = kind_of(content_of(head[:HEAD]), name)
    if kind and not (takes_css and kind is FileKind.CODE):
        raise InputError(kind.refusal)
    yield head
    yield from chunks


def _stdin() -> IO[bytes]:
    if sys.stdin is None:
        raise InputError("it is closed")
    return sys.stdin.buffer


def _opened(name: str) -> IO[bytes]:
    try:
        return open(name, "rb")
    except IsADirectoryError as error:
        raise InputError("this is a folder, not a page: use page2md batch") from error
    except OSError as error:
        is_missing = isinstance(error, FileNotFoundError)
        hint = f"; for the URL, write https://{name}" if is_missing and _HOST.match(name) else ""
        raise InputError(f"{error.strerror}{hint}") from error
