"""Images: each URL once, with what the first `<img>` that has it says."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import Quota, collapsed
from page2md.core.base.chars import PERCENT
from page2md.core.base.spans import find_byte, skip_space
from page2md.core.collectors.addresses import Addresses, has_scheme
from page2md.core.collectors.place import HIDDEN, Collector, Place, value_size
from page2md.core.collectors.positions import Screen
from page2md.core.conventions.image_sources import image_address
from page2md.core.html import attrs, tags
from page2md.core.html.srcset import srcset_urls
from page2md.core.html.tag import Tag
from page2md.findings import Facts, Image

MAX_IMAGES: Final = 2_000
MAX_BYTES: Final = 2 << 20
MAX_SOURCES: Final = 20


@final
class ImageCollector(Collector):
    def __init__(self, addresses: Addresses, screen: Screen | None) -> None:
        self._quota: Final = Quota("images", MAX_IMAGES, MAX_BYTES)
        super().__init__([tags.IMG], 0, [self._quota])
        self.is_scoped = True
        self._addresses: Final = addresses
        self._screen: Final = screen
        self._images: Final[dict[bytes, Image]] = {}

    def open(self, tag: Tag, place: Place) -> None:
        written = image_address(tag) or tag.value(attrs.SRC)  # a spacer is fetched too
        if not _is_fetched(written):
            return
        url = self._addresses.absolute(written)
        image = self._images.get(url)
        if image is None:
            self._add(url, tag, place)
        elif place.marks_hidden and not place.within & HIDDEN:
            image.hidden = False

    def report(self, facts: Facts) -> None:
        if self._screen is not None:
            self._screen.settle()
        facts.images = list(self._images.values())

    def _add(self, url: bytes, tag: Tag, place: Place) -> None:
        size = len(url) + value_size(tag, attrs.ALT) + value_size(tag, attrs.LOADING)
        if not self._quota.admit(size):
            return
        image = self._images[url] = Image(
            url.decode(),
            collapsed(tag.value(attrs.ALT)) if tag.has(attrs.ALT) else None,
            _pixels(tag, attrs.WIDTH),
            _pixels(tag, attrs.HEIGHT),
            tag.value(attrs.LOADING).decode().lower() if tag.has(attrs.LOADING) else None,
            tag.has(attrs.SRCSET),
            self._sources(tag),
            place.hidden_mark(),
        )
        if self._screen is not None:
            self._screen.locate(image, place)

    def _sources(self, tag: Tag) -> list[str]:
        sources: list[str] = []
        for written in srcset_urls(tag.value(attrs.SRCSET)):
            source = self._addresses.absolute(written)
            if len(sources) == MAX_SOURCES:
                self._quota.is_cut = True
                break
            if (url := source.decode()) not in sources and self._quota.admit_bytes(len(source)):
                sources.append(url)
        return sources


def fetched_address(tag: Tag, attribute: i64) -> bytes:
    """The value, unless it is blank or embedded data."""
    url = tag.value(attribute)
    return url if _is_fetched(url) else b""


def _is_fetched(url: bytes) -> bool:
    return skip_space(url, 0, len(url)) < len(url) and not has_scheme(url, b"data:")


def _pixels(tag: Tag, attribute: i64) -> int | None:
    number = tag.number(attribute, -1)
    if number < 0:
        return None
    end = tag.value_end(attribute)
    return (
        int(number)
        if find_byte(tag.source, PERCENT, tag.value_start(attribute), end) == end
        else None
    )
