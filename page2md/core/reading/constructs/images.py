"""Images, each once and at its real address; and links for videos and embedded frames."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import HYPHEN, SLASH, UNDERSCORE
from page2md.core.base.spans import starts_with
from page2md.core.base.word_table import WordTable, hash_span
from page2md.core.html import attrs, tags
from page2md.core.html.srcset import largest_candidate
from page2md.core.html.tag import Tag
from page2md.core.markdown.destinations import Destinations
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import flags
from page2md.core.reading.element import Element
from page2md.core.reading.probe import Probe, is_blank
from page2md.core.reading.verdicts import ORDINARY, REAL_IMAGE, SOURCED, STAND_IN
from page2md.options import Options

RULES: Final[flags.Rules] = {
    flags.EMOJI: ".emoji .wp-smiley .emoticon .smilie .twemoji",
    flags.LAZY: ".lazy .lazy- .lazyload",
}

_LAZY: Final = 1 << attrs.DATA_SRC | 1 << attrs.DATA_LAZY_SRC | 1 << attrs.DATA_ORIGINAL
_OTHER_LAZY: Final = re.compile(
    rb" (data-(?:lazy|lazyload|echo|url|image|img-url|actualsrc|lazy-srcset|[a-z]+-src)"
    rb"|nitro-lazy-src)="
)
_PLACEHOLDER_NAMES: Final = [
    *[f"{name}.gif" for name in ["clear", "grey", "loading", "pixel", "transparent"]],
    *[
        f"{name}.{kind}"
        for name in ["blank", "spacer", "lazy", "placeholder"]
        for kind in ["gif", "png", "svg", "jpg"]
    ],
]
_PLACEHOLDERS: Final = WordTable(dict.fromkeys(_PLACEHOLDER_NAMES, 1))
_LONGEST_PLACEHOLDER: Final = max(len(name) for name in _PLACEHOLDER_NAMES)


def lacks_address(tag: Tag) -> bool:
    """Whether `src` is missing, embedded data, or a well-known stand-in."""
    if not tag.has(attrs.SRC):
        return True
    start, end = tag.value_start(attrs.SRC), tag.value_end(attrs.SRC)
    if start == end or starts_with(tag.source, start, end, b"data:"):
        return True
    name = end
    while name > start and tag.source[name - 1] not in (SLASH, HYPHEN, UNDERSCORE):
        name -= 1
        if end - name > _LONGEST_PLACEHOLDER:
            return False
    return _PLACEHOLDERS.get(hash_span(tag.source, name, end)) != 0


@final
class StandInProbe(Probe):
    """Drops an image with no address, or a poor one, if a `noscript` with the real one follows."""

    def enter(self, element: Element) -> None:
        self.settle(STAND_IN if element.name == tags.NOSCRIPT else ORDINARY)

    def leave(self, name: i64) -> None:
        self.is_settled = True

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self.is_settled = not is_blank(data, start, end)

    def end(self) -> None:
        pass


@final
class NoscriptProbe(Probe):
    """Keeps a `noscript` that holds a described image and no text. Trackers have no `alt`."""

    def __init__(self, follows_stand_in: bool) -> None:
        super().__init__()
        self._follows_stand_in = follows_stand_in
        self._has_image = False

    def enter(self, element: Element) -> None:
        if element.name == tags.IMG and (self._follows_stand_in or element.tag.has(attrs.ALT)):
            self._has_image = True

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self.is_settled = not is_blank(data, start, end)

    def end(self) -> None:
        self.settle(REAL_IMAGE if self._has_image else ORDINARY)


@final
class SourceProbe(Probe):
    """Finds the first `source` of a video or a sound."""

    def enter(self, element: Element) -> None:
        if element.name == tags.SOURCE:
            self.label = element.tag.value(attrs.SRC) or element.tag.value(attrs.DATA_SRC)
            self.settle(SOURCED)


@final
class Images:
    def __init__(self, writer: BlockWriter, destinations: Destinations, options: Options) -> None:
        self._writer: Final = writer
        self._destinations: Final = destinations
        self._wants_images = options.images
        self._wants_table_images = options.images and options.table_images
        self._wants_links = options.links
        self.picture_source = b""  # what the open `picture` offers
        self.follows_stand_in = False
        self._last = b""
        self._last_alt = b""
        self._was_lazy = False
        self._was_in_noscript = False

    def probe_for(self, element: Element) -> Probe | None:
        name, tag = element.name, element.tag
        if name == tags.IMG:
            is_lazy = tag.present & _LAZY != 0 or self.picture_source != b""
            is_suspect = not is_lazy and (element.marks & flags.LAZY != 0 or lacks_address(tag))
            return StandInProbe() if is_suspect else None
        if name == tags.NOSCRIPT:
            return NoscriptProbe(self.follows_stand_in)
        return SourceProbe() if name == tags.VIDEO or name == tags.AUDIO else None

    def source(self, tag: Tag) -> None:
        if not self.picture_source:
            self.picture_source = tag.value(attrs.DATA_SRCSET) or tag.value(attrs.SRCSET)

    def image(self, element: Element, is_in_cell: bool, is_in_noscript: bool) -> None:
        tag = element.tag
        self.follows_stand_in = False
        is_dot = tag.number(attrs.WIDTH, 2) <= 1 and tag.number(attrs.HEIGHT, 0) <= 1
        if is_dot and not tag.present & _LAZY:
            return
        alt = tag.value(attrs.ALT)
        if element.marks & flags.EMOJI and alt:
            self._writer.text(alt, 0, len(alt))
            return
        address = self._address(tag)
        if self._is_twin(tag, address, alt, is_in_noscript):
            return
        if is_in_cell and not self._wants_table_images:
            self.describe(alt)
        elif self._wants_images:
            destination = self._destinations.of(address)
            if destination:
                self._writer.image(destination, alt)
            else:
                self.describe(alt)

    def describe(self, alt: bytes) -> None:
        if alt:
            self._writer.space()
            self._writer.text(alt, 0, len(alt))
            self._writer.space()

    def embed(self, element: Element) -> None:
        """A link to a video, a sound or a framed page."""
        tag = element.tag
        address = tag.value(attrs.DATA_SRC) or tag.value(attrs.DATA_LAZY_SRC)
        address = (
            address
            or tag.value(attrs.SRC)
            or (element.label if element.verdict == SOURCED else b"")
        )
        if not self._wants_links or address.startswith((b"about:", b"blob:")):
            return
        destination = self._destinations.of(address)
        if destination and tag.number(attrs.WIDTH, 2) > 1 and tag.number(attrs.HEIGHT, 2) > 1:
            name = element.name
            kind = b"Video" if name == tags.VIDEO else b"Audio" if name == tags.AUDIO else b"Embed"
            title = (tag.value(attrs.TITLE) or tag.value(attrs.ARIA_LABEL)).strip() or kind
            self._writer.space()
            self._writer.start_link(destination)
            self._writer.text(title, 0, len(title))
            self._writer.end_link()
            self._writer.space()

    def _address(self, tag: Tag) -> bytes:
        if tag.present & _LAZY:
            lazy = tag.value(attrs.DATA_SRC) or tag.value(attrs.DATA_LAZY_SRC)
            lazy = lazy or tag.value(attrs.DATA_ORIGINAL)
            if lazy and b"{" not in lazy and not lazy.startswith(b"data:"):  # not a template
                return lazy
        if not lacks_address(tag):
            return tag.value(attrs.SRC)
        match = _OTHER_LAZY.search(tag.source, tag.name_end, tag.end)
        if match is not None:
            value = tag.find(match[1]) or b""
            return largest_candidate(value) if match[1].endswith(b"set") else value
        return (
            largest_candidate(tag.value(attrs.DATA_SRCSET))
            or largest_candidate(tag.value(attrs.SRCSET))
            or largest_candidate(self.picture_source)
            or (tag.value(attrs.SRC) if tag.value(attrs.ALT) else b"")
        )

    def _is_twin(self, tag: Tag, address: bytes, alt: bytes, is_in_noscript: bool) -> bool:
        """Whether this image and the last are one, for readers with and without scripts."""
        is_lazy = tag.present & _LAZY != 0 or not tag.has(attrs.SRC)
        if is_in_noscript != self._was_in_noscript and self._last:
            is_alike = alt == self._last_alt and (alt != b"" or is_lazy or self._was_lazy)
            if address == self._last or is_alike:
                self._last = b""
                return True
        self._last, self._last_alt = address, alt
        self._was_lazy, self._was_in_noscript = is_lazy, is_in_noscript
        return False
