"""Images, each once and at its real address; and links for videos and embedded frames."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.context import Context
from page2md.core.conventions.image_sources import image_address, is_lazy, lacks_address
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.constructs.callouts import alert_of_icon
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, is_blank
from page2md.core.reading.probe_results import ORDINARY, REAL_IMAGE, SOURCED, STAND_IN
from page2md.core.reading.scope import ReadingScope

NAMES: Final = "audio embed frame iframe img noscript picture source video"
RULES: Final[cues.Rules] = {
    cues.EMOJI: ".emoji .wp-smiley .emoticon .smilie .twemoji",
    cues.LAZY: ".lazy .lazy- .lazyload",
}


@final
class StandInProbe(Probe):
    """Drops an image with no address, or a poor one, if a `noscript` with the real one follows."""

    def enter(self, element: HtmlElement) -> None:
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

    def enter(self, element: HtmlElement) -> None:
        if element.name == tags.IMG and (self._follows_stand_in or element.tag.has(attrs.ALT)):
            self._has_image = True

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self.is_settled = not is_blank(data, start, end)

    def end(self) -> None:
        self.settle(REAL_IMAGE if self._has_image else ORDINARY)


@final
class SourceProbe(Probe):
    """Finds the first `source` of a video or a sound."""

    def __init__(self) -> None:
        super().__init__()
        self.address = b""

    def enter(self, element: HtmlElement) -> None:
        if element.name == tags.SOURCE:
            self.address = element.tag.value(attrs.SRC) or element.tag.value(attrs.DATA_SRC)
            self.settle(SOURCED)


@final
class Media(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter, context: Context) -> None:
        options = context.options
        self._scope: Final = scope
        self._writer: Final = writer
        self._destinations: Final = context.destinations
        self._source_probe: SourceProbe | None = None
        self._wants_images = options.images
        self._wants_table_images = options.images and options.table_images
        self._is_compact = options.compact
        self._wants_links = options.links
        self._picture_source = b""  # what the open `picture` offers
        self._follows_stand_in = False
        self._last = b""
        self._last_alt = b""
        self._loaded_late = False
        self._was_in_noscript = False

    def probe_for(self, element: HtmlElement) -> Probe | None:
        name, tag = element.name, element.tag
        if name == tags.IMG:
            if is_lazy(tag) or len(self._picture_source) > 0:
                return None
            return StandInProbe() if element.cues & cues.LAZY or lacks_address(tag) else None
        if name == tags.NOSCRIPT:
            return NoscriptProbe(self._follows_stand_in)
        if name != tags.VIDEO and name != tags.AUDIO:
            return None
        self._source_probe = SourceProbe()
        return self._source_probe

    def replaces(self, element: HtmlElement) -> bool:
        if element.verdict == STAND_IN:
            self._follows_stand_in = True
        return element.verdict == STAND_IN

    def start(self, element: HtmlElement) -> bool:
        name, tag, scope = element.name, element.tag, self._scope
        if name == tags.IMG:
            self._image(element)
        elif name == tags.PICTURE:
            scope.exits |= s.END_PICTURE
        elif name == tags.SOURCE:
            if len(self._picture_source) == 0 and scope.levels_to(s.END_PICTURE, 2) > 0:
                self._picture_source = tag.value(attrs.DATA_SRCSET) or tag.value(attrs.SRCSET)
        elif name != tags.NOSCRIPT:
            if not scope.has(s.IN_LINK):
                self._embed(element)
            scope.context |= s.IGNORES_TEXT
        return True

    def end(self, exits: i64) -> None:
        if exits & s.END_PICTURE:
            self._picture_source = b""

    def _image(self, element: HtmlElement) -> None:
        tag = element.tag
        self._follows_stand_in = False
        is_dot = tag.number(attrs.WIDTH, 2) <= 1 and tag.number(attrs.HEIGHT, 0) <= 1
        if is_dot and not is_lazy(tag):
            return
        alt = tag.value(attrs.ALT)
        if element.cues & cues.EMOJI and len(alt) > 0:
            self._writer.write(alt)
            return
        if self._scope.has(s.HAS_TASK_BOX) and (alt == b"checked" or alt == b"unchecked"):
            return
        if self._scope.has(s.IN_CALLOUT) and alert_of_icon(alt) is not None:
            return
        address = image_address(tag, self._picture_source)
        if not self._is_twin(tag, address, alt, self._scope.has(s.IN_NOSCRIPT)):
            self.write_image(address, alt)

    def write_image(self, address: bytes, alt: bytes) -> None:
        if self._scope.has(s.IN_CELL) and not self._wants_table_images:
            self._writer.write_apart(alt)
        elif self._wants_images:
            destination = self._destinations.of(address)
            if len(destination) > 0 and self._is_compact:
                self._writer.image_as_text(alt)
            elif len(destination) > 0:
                self._writer.image(destination, alt)
            else:
                self._writer.write_apart(alt)

    def _embed(self, element: HtmlElement) -> None:
        """A link to a video, a sound or a framed page."""
        tag = element.tag
        address = tag.value(attrs.DATA_SRC) or tag.value(attrs.DATA_LAZY_SRC)
        address = address or tag.value(attrs.SRC)
        if not address and element.verdict == SOURCED and self._source_probe is not None:
            address = self._source_probe.address
        if not self._wants_links or address.startswith((b"about:", b"blob:")):
            return
        destination = self._destinations.of(address)
        if destination and tag.number(attrs.WIDTH, 2) > 1 and tag.number(attrs.HEIGHT, 2) > 1:
            name = element.name
            kind = b"Video" if name == tags.VIDEO else b"Audio" if name == tags.AUDIO else b"Embed"
            title = (tag.value(attrs.TITLE) or tag.value(attrs.ARIA_LABEL)).strip() or kind
            self._writer.space()
            self._writer.start_link(destination, True)
            self._writer.write(title)
            self._writer.end_link()
            self._writer.space()

    def _is_twin(self, tag: Tag, address: bytes, alt: bytes, is_in_noscript: bool) -> bool:
        """Whether this image and the last are one, for readers with and without scripts."""
        loads_late = is_lazy(tag) or not tag.has(attrs.SRC)
        if is_in_noscript != self._was_in_noscript and self._last:
            is_alike = alt == self._last_alt and (alt != b"" or loads_late or self._loaded_late)
            if address == self._last or is_alike:
                self._last = b""
                return True
        self._last, self._last_alt = address, alt
        self._loaded_late, self._was_in_noscript = loads_late, is_in_noscript
        return False
