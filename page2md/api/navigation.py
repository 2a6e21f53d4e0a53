"""A long page read a part at a time: its outline, and the section that a fragment names."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from urllib.parse import unquote

from page2md.api.conversion import NO_CONTENT, Conversion
from page2md.api.records import whole_pieces
from page2md.core.base.spool import Spool
from page2md.core.markdown.front_matter import front_matter
from page2md.core.markdown.sections.contents_list import OutlineLayout
from page2md.core.markdown.sections.excerpt import ExcerptLayout
from page2md.errors import PageWarning
from page2md.options import Options
from page2md.page import Document


def outline(document: Document, options: Options, warnings: list[PageWarning]) -> Iterator[str]:
    """A line for each heading and API entry. The page's warnings are added to `warnings`."""
    options = replace(options, front_matter=False)
    conversion = Conversion(options, document.provenance, make_layout=OutlineLayout)
    yield from _text_of(conversion, document, warnings)


def excerpt(
    document: Document, fragment: str, options: Options, warnings: list[PageWarning]
) -> Iterator[str]:
    """The section of that fragment; or the whole page, with a warning, if it has none."""
    layouts: list[ExcerptLayout] = []

    def make_layout(output: Spool) -> ExcerptLayout:
        layouts.append(ExcerptLayout(output, unquote(fragment)))
        return layouts[-1]

    conversion = Conversion(options, document.provenance, make_layout=make_layout)
    yield from _text_of(conversion, document, warnings)
    if not any(layout.is_found for layout in layouts):
        message = f"the content has no #{fragment:.200}, so this is all of it"
        warnings.append(PageWarning("no-fragment", message))


def _text_of(
    conversion: Conversion, document: Document, warnings: list[PageWarning]
) -> Iterator[str]:
    with closing(conversion):
        output = conversion.hold_all(document.chunks)
        info = conversion.info
        warnings += info.warnings
        if conversion.context.options.front_matter:
            yield front_matter(info.metadata)
        yield from [NO_CONTENT] if info.empty else map(bytes.decode, whole_pieces(output))
