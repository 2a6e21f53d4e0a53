"""`llms.txt`, a list of the pages in the format of llmstxt.org, and `llms-full.txt`, their text."""

import posixpath
import re
from collections.abc import Iterator
from itertools import groupby

from page2md.batch.output.file_names import LLMS_FULL, LLMS_INDEX
from page2md.batch.output.labels import labels_defined, may_define_labels, relabelled
from page2md.batch.output.linking import Linker, way_between
from page2md.batch.output.page_table import FiledPage, PageTable
from page2md.core.markdown.destinations import for_markdown
from page2md.core.markdown.inline.printing import escape_label

_LONGEST_NOTE = 300
_NOT_TEXT = re.compile(r"[\s\0-\x1f\x7f-\x9f\ud800-\udfff]+")
# Programs that read llms.txt end a name at its first `]`, escaped or not.
_BRACKET = re.compile(r"\\\\|\\?([\[\]])")
_BLOCK_SYNTAX = re.compile(r"\A(?=[#>+-])|\A[0-9]+(?=[.)]( |\Z))")
_CLOSING_HASHES = re.compile(r"(?<![^ ])(?=#+\Z)")
_FRONT_MATTER = re.compile(rb"\A---\n(?:[^\n]+\n)+?---\n\n")


def llms_index(table: PageTable) -> Iterator[bytes]:
    """A section for each folder. A description that only repeats the one before is left out."""
    head, summary = _head(table)
    yield head
    last = summary
    for folder, pages in groupby(table.by_folder(), lambda page: posixpath.dirname(page.file)):
        # The slash also keeps a folder from being taken for the format's "Optional" section.
        yield f"\n## {_text(folder + '/' if folder else 'Pages')}\n\n".encode()
        for page in pages:
            note = _note(page)
            link = f"- [{_title(page)}]({way_between(LLMS_INDEX, page.file)})"
            yield f"{link}{f': {note}' if note and note not in (last, summary) else ''}\n".encode()
            last = note


def llms_full(table: PageTable, linker: Linker) -> Iterator[bytes]:
    """Each page follows a rule, and a line that says where it is from."""
    yield _head(table)[0]
    for number, page in enumerate(table.by_folder(), 1):
        url = page.about.get("url")
        way = for_markdown(url.encode(errors="replace")).decode() if url else ""
        source = f"[{_title(page)}]({way or way_between(LLMS_FULL, page.file)})"
        yield f"\n---\n\nSource: {source}\n\n".encode()
        chunks = linker.markdown(page, LLMS_FULL)
        if may_define_labels(table.markdown(page.id)):
            is_ours = not page.about.get("is_markdown")
            defined = labels_defined(table.markdown(page.id), is_ours)
            chunks = relabelled(chunks, defined, b"%d-" % number, is_ours)
        yield _FRONT_MATTER.sub(b"", next(chunks, b""))
        yield from chunks


def _head(table: PageTable) -> tuple[bytes, str]:
    """The site's name and summary, which the first page gives; and that summary alone."""
    first = next(table.by_folder(), None)
    name = _text(first.about.get("site", "")) or _title(first) if first else "Pages"
    summary = _note(first) if first else ""
    quote = f"\n> {_escaped(_BLOCK_SYNTAX, summary)}\n" if summary else ""
    return f"# {_escaped(_CLOSING_HASHES, name)}\n{quote}".encode(), summary


def _title(page: FiledPage) -> str:
    return _text(page.about.get("title") or "") or _text(page.file.removesuffix(".md"))


def _note(page: FiledPage) -> str:
    note: str = page.about.get("description", "")
    if len(note) > _LONGEST_NOTE:
        note = note[:_LONGEST_NOTE].rsplit(" ", 1)[0] + "…"
    return _text(note)


def _escaped(place: re.Pattern[str], text: str) -> str:
    return place.sub(lambda match: match[0] + "\\", text)


def _text(text: str) -> str:
    """One line of Markdown that shows this text."""
    escaped = escape_label(_NOT_TEXT.sub(" ", text).strip().encode()).decode()
    return _BRACKET.sub(lambda match: f"&#{ord(match[1])};" if match[1] else match[0], escaped)
