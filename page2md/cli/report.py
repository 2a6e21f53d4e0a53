"""What the commands say on stderr, one line at a time, and their exit statuses."""

import sys
from collections.abc import Iterable
from contextlib import suppress

from page2md.errors import Error, PageWarning, with_flags

DONE = 0
FAILED = 1
WRONG_USAGE = 2
NO_CONTENT = 3


def error(cause: object, name: str | None = None) -> None:
    """`name` is the input that failed, as it was given."""
    message = cause_of(cause) if isinstance(cause, Exception) else str(cause)
    say(f"error: {_about(name)}{with_flags(message)}")


def cause_of(failure: Exception) -> str:
    if isinstance(failure, OSError) and failure.strerror:
        return f"{failure.filename}: {failure.strerror}" if failure.filename else failure.strerror
    return str(failure) if isinstance(failure, Error | OSError) else f"unexpected {failure!r}"


def warning(message: str, name: str | None = None) -> None:
    say(f"warning: {_about(name)}{with_flags(message)}")


def warnings(page_warnings: Iterable[PageWarning], name: str | None = None) -> None:
    for each in page_warnings:
        warning(f"{each.message} [{each.code}]", name)


def say(message: str) -> None:
    if sys.stderr:
        with suppress(OSError):  # nobody is listening, which is no reason to stop converting
            print(f"page2md: {printable(message)}", file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """Names and messages can hold a page's text, which must not drive the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _about(name: str | None) -> str:
    return "" if name is None else "stdin: " if name == "-" else f"{name}: "
