"""What can be said of a window as a whole: its title, its core, and which blocks are alike."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.content.chooser import is_h1
from page2md.core.content.main import marks
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.model import slot_of
from page2md.core.content.main.outline import Group, Outline
from page2md.core.markdown.blocks import HEADING


@final
class Kinds:
    """Totals for the blocks that have a key in common."""

    def __init__(self, count: i64) -> None:
        slots: i64 = 16
        while slots < 2 * count:
            slots *= 2
        self.of_block: Final = vec[i64]([0] * count)  # the number of each block's kind
        self.counts: Final = vec[i64]([0] * (count + 1))
        self.sizes: Final = vec[i64]([0] * (count + 1))
        self.masses: Final = vec[i64]([0] * (count + 1))
        self.top_mass: i64 = 0
        self._keys: Final = vec[i64]([0] * (count + 1))
        self._table: Final = vec[i64]([0] * slots)

    def add(self, index: i64, key: i64, candidate: Candidate) -> i64:
        """Return how many blocks of its kind came before."""
        table = self._table
        slot = slot_of(key) & (len(table) - 1)
        while table[slot] and self._keys[table[slot]] != key:
            slot = (slot + 1) & (len(table) - 1)
        if table[slot] == 0:
            table[slot] = index + 1
            self._keys[index + 1] = key
        kind = table[slot]
        self.of_block[index] = kind
        self.counts[kind] += 1
        self.sizes[kind] += candidate.size
        self.masses[kind] += candidate.mass
        self.top_mass = max(self.top_mass, self.masses[kind])
        return self.counts[kind] - 1


@final
class Survey:
    def __init__(self, outline: Outline) -> None:
        count: i64 = len(outline.candidates)
        self.outline: Final = outline
        self.paths: Final = Kinds(count)  # blocks reached by the same names and classes
        self.cards: Final = Kinds(count)  # blocks whose groups are
        self.texts: Final = Kinds(count)
        self.copies_before: Final = vec[i64]([0] * count)
        self.mass_before: Final = vec[i64]([0] * count)
        self.headings = vec[i64]([0] * count)  # the last before each block, or -1
        self.title: i64 = -1  # the heading most like the page's title
        self.main_mass: i64 = 0
        self.article_mass: i64 = 0
        # Three opinions on which group is the content.
        self.core = outline.whole
        self.prose_core = outline.whole
        self.best = outline.whole

    def complete(self) -> None:
        self._survey_blocks()
        groups = self.outline.groups
        for position in range(i64(len(groups)) - 1, -1, -1):
            self._survey_group(groups[position])

    def _survey_blocks(self) -> None:
        candidates = self.outline.candidates
        best_fit: i64 = 0
        heading: i64 = -1
        mass: i64 = 0
        for index in range(i64(len(candidates))):
            candidate = candidates[index]
            self.paths.add(index, candidate.container.path, candidate)
            self.cards.add(index, self.outline.homes[index].container.path, candidate)
            self.copies_before[index] = self.texts.add(index, candidate.fingerprint, candidate)
            self.mass_before[index] = mass
            self.headings[index] = heading
            mass += candidate.mass
            if candidate.container.marks & marks.MAIN:
                self.main_mass += candidate.mass
            if candidate.container.marks & marks.ARTICLE:
                self.article_mass += candidate.mass
            if candidate.block.kind == HEADING:
                heading = index
                fit = _fit_as_title(candidate)
                if fit > best_fit:
                    best_fit = fit
                    self.title = index

    def _survey_group(self, group: Group) -> None:
        if _gain(group.mass, group) >= _gain(self.core.mass, self.core):
            self.core = group
        if _gain(group.prose, group) >= _gain(self.prose_core.prose, self.prose_core):
            self.prose_core = group
        if group.merit > self.best.merit:
            self.best = group
        parent = group.parent or group
        group.best_merit = max(group.merit, parent.best_merit)
        group.title_kin = group.size if group.holds(self.title) else parent.title_kin
        group.is_trunk = 2 * group.mass >= self.outline.whole.mass
        group.trunk_mass = group.mass if group.is_trunk else parent.trunk_mass
        if not parent.is_trunk:
            group.branch = parent.branch or parent


def _gain(good_size: i64, group: Group) -> i64:
    """Three for each good character, less two for each other."""
    return 5 * good_size - 2 * group.size


def _fit_as_title(heading: Candidate) -> i64:
    if heading.size == 0:
        return 0
    fit: i64 = max(3 * heading.title_words - heading.words, i64(0))
    fit = fit + 8 if is_h1(heading.block) else fit // 3
    may_be_logo = heading.container.marks & marks.LANDMARKS != 0 or heading.link_share > 0
    return fit // 2 if may_be_logo else fit
