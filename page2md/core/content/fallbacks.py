"""When text that is not on screen stands for the page, because so little else is."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import EMBEDDED, FALLBACKS, HIDDEN, HIDDEN_MAIN, NOSCRIPT
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.conventions.consent import is_consent
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import CODE, TABLE, Block
from page2md.errors import WarningLog

# Sizes are in bytes of text outside links, which makes scripts with wide characters comparable.
_AMPLE: Final = 2000  # with this much on screen, nothing else is needed
_SLIGHT: Final = 1000
_SHORTEST_PROSE: Final = 60  # labels and placeholders are shorter
_SHORTEST_STORY: Final = 200  # hidden notices and tooltips are shorter
_DWARFS: Final = 4  # times
_LONGEST_NOTICE: Final = 400

_PLACES: Final = {
    NOSCRIPT: "in <noscript>",
    HIDDEN: "in a hidden element",
    HIDDEN_MAIN: "in a hidden element",
    EMBEDDED: "in its JSON data",
}


@final
class Fallbacks:
    """Weighs the text on screen against that of each region which is not."""

    def __init__(self) -> None:
        self.admitted: i64 = 0  # the region that stands for the page, if one does
        self._has_main = False
        self._visible: i64 = 0
        self._sizes: Final = vec[i64]([0] * (EMBEDDED + 1))  # by region

    def count(self, block: Block, regions: i64, around: i64) -> None:
        """`around` has the roles of the block's ancestors."""
        if around & roles.NEVER_THE_PAGE or block.chars == 0:
            return
        length = block.chars if block.kind == TABLE else len(block.text)  # not its addresses
        size = length * max(block.chars - block.link_chars, i64(0)) // block.chars
        region = _region_of(regions)
        if region == 0:
            self._visible += size
            self._has_main = self._has_main or around & roles.MAIN != 0
        elif _is_prose(block, size) if region == HIDDEN else not _is_notice(block, regions):
            self._sizes[region] += size

    def is_settled(self) -> bool:
        return self._visible > _AMPLE and self.admitted == 0

    def is_shell(self) -> bool:
        return self._visible == 0 and self.admitted == 0

    def would_admit(self, chars: i64) -> bool:
        return self._best() == 0 and chars >= _SHORTEST_STORY and self._dwarfs_visible(chars)

    def decide(self, warnings: WarningLog) -> None:
        if self.admitted == 0:
            self.admitted = self._best()
        if self.admitted:
            place = _PLACES[self.admitted]
            warnings.add(
                "fallback-content", f"the page shows little text; converted what it holds {place}"
            )

    def allows(self, block: Block, regions: i64) -> bool:
        """Hidden code is always allowed: it is mostly the other tabs of an example."""
        region = _region_of(regions)
        if region == 0 or (regions & FALLBACKS == HIDDEN and block.kind == CODE):
            return True
        return region == self.admitted and not _is_notice(block, regions)

    def verdict_on(self, block: Block, regions: i64) -> i64:
        if not self.allows(block, regions):
            return verdicts.UNSEEN
        return verdicts.FALLBACK if regions & self.admitted else verdicts.VISIBLE

    def _best(self) -> i64:
        sizes = self._sizes
        if self._visible > _AMPLE:
            return 0
        if sizes[HIDDEN_MAIN] > self._visible and not self._has_main:
            return HIDDEN_MAIN
        best: i64 = HIDDEN if sizes[HIDDEN] > max(sizes[NOSCRIPT], _SHORTEST_STORY) else NOSCRIPT
        if sizes[HIDDEN_MAIN] > sizes[best]:
            best = HIDDEN_MAIN
        if self._dwarfs_visible(sizes[best]):
            return best
        return i64(EMBEDDED) if sizes[EMBEDDED] else i64(0)

    def _dwarfs_visible(self, size: i64) -> bool:
        is_enough = size >= _SHORTEST_STORY or self._visible == 0
        return is_enough and self._visible <= _SLIGHT and size > _DWARFS * self._visible


@final
class Ancestors:
    """The regions and roles of the open containers, for choosers that read no class words."""

    def __init__(self) -> None:
        self.regions: i64 = 0
        self.roles: i64 = 0
        self.depth: i64 = 0
        self.reads_roles = True  # they matter only until the fallbacks are settled
        self._outer = vec[i64]()
        self._scanner: Final = ClassScanner()

    def enter(self, tag: Tag, regions: i64) -> None:
        if self.depth == len(self._outer):
            self._outer = append(self._outer, 0)
        self._outer[self.depth] = self.roles << 8 | self.regions
        self.depth += 1
        self.regions = regions
        if self.reads_roles and not self.roles & roles.NEVER_THE_PAGE:
            self.roles |= roles.in_place(roles.declared_by(tag), tag.name, 0, self.roles)
            if regions & FALLBACKS and is_consent(tag, self._scanner):
                self.roles |= roles.CONSENT

    def leave(self) -> None:
        if self.depth:
            self.depth -= 1
            self.regions = self._outer[self.depth] & 0xFF
            self.roles = self._outer[self.depth] >> 8


def _region_of(regions: i64) -> i64:
    """The one fallback that a block counts for. What hides inside `noscript` counts for none."""
    unseen = regions & FALLBACKS
    return unseen if unseen & (unseen - 1) == 0 else i64(HIDDEN | NOSCRIPT)


def _is_prose(block: Block, size: i64) -> bool:
    """Pages also hide labels, and data for their scripts."""
    return size >= _SHORTEST_PROSE and not block.text.startswith((b"{", b"[{"))


def _is_notice(block: Block, regions: i64) -> bool:
    is_short_noscript = regions & NOSCRIPT != 0 and block.chars <= _LONGEST_NOTICE
    return is_short_noscript and b"javascript" in block.text.lower()
