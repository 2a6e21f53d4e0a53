"""A selector list, compiled once and shared by every page that uses it."""

from functools import lru_cache
from typing import Final, final

from page2md.core.base.word_table import WordTable, hash_word
from page2md.core.selection.compound import Compound


@final
class Selector:
    """Groups the compounds by id or class, so that an element meets only those that may fit it."""

    def __init__(self, compounds: list[Compound]) -> None:
        self.compound_count = len(compounds)
        self.counts_types = any(test.is_of_type for one in compounds for test in one.positions)
        self.groups: list[list[Compound]] = [[]]  # the first asks for no id or class
        by_hash = {hash_word(""): 0}
        by_key: dict[str, int] = {}
        for compound in compounds:
            if compound.is_subject or compound.is_ancestor:
                key = compound.key
                group = by_key[key] = by_hash.setdefault(hash_word(key), len(self.groups))
                if group == len(self.groups):
                    self.groups.append([])
                self.groups[group].append(compound)
        self.group_of_word: Final = WordTable(by_key)


@lru_cache(maxsize=64)
def compile_selector(text: str, option: str) -> Selector:
    """Raises an OptionError that names `option`, and the construct that cannot be matched."""
    from page2md.core.selection.parsing import SelectorParser  # cssselect is slow to import

    return Selector(SelectorParser(text, option).parse())
