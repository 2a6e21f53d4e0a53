"""A start tag with all that its name, role, classes and style say, each read once."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.chars import lowered
from page2md.core.base.memo import UNKNOWN, Memo
from page2md.core.base.word_table import WordTable, hash_word
from page2md.core.conventions import inline_style
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.conventions.hidden import ARIA_HIDDEN, BY_STYLE, hiding_with_style
from page2md.core.html import attrs, tags
from page2md.core.html.names import element_number
from page2md.core.html.tag import IMPLIED, IN_MATHML, IN_SVG, Tag, parse_tag
from page2md.core.reading import cues

# The roles that make a generic element read as a native one.
_NATIVE_NAMES: Final = WordTable(
    {
        "button": tags.BUTTON,
        "cell": tags.TD,
        "columnheader": tags.TH,
        "heading": tags.H2,
        "main": tags.MAIN,
        "row": tags.TR,
        "rowheader": tags.TD,
        "table": tags.TABLE,
    }
)
# And the classes and element names that do, which have the cue RENAMED.
_DIALECT: Final = {
    ".ltx_tabular": tags.TABLE,
    ".ltx_thead": tags.THEAD,
    ".ltx_tr": tags.TR,
    ".ltx_td": tags.TD,
    ".ltx_th": tags.TH,
    ".ltx_itemize": tags.UL,
    ".ltx_enumerate": tags.OL,
    ".ltx_item": tags.LI,
    ".ltx_note_content": tags.RT,  # a footnote within its sentence, which parentheses set apart
    "ac:task-list": tags.UL,
    "ac:task": tags.LI,
}
_DIALECT_NAMES: Final = WordTable({key.lstrip("."): name for key, name in _DIALECT.items()})
DIALECT_RULES: Final[cues.Rules] = {cues.RENAMED: " ".join(_DIALECT)}

_LANGUAGE_ATTRIBUTES: Final = 1 << attrs.DATA_LANG | 1 << attrs.DATA_LANGUAGE
_MAY_HIDE: Final = 1 << attrs.STYLE | 1 << attrs.HIDDEN | 1 << attrs.ARIA_HIDDEN | 1 << attrs.INERT
_RARE: Final = _LANGUAGE_ATTRIBUTES | _MAY_HIDE | 1 << attrs.DATA_TAG
_ICON: Final = cues.ICON | cues.CONTROL
_IS_PREFIX: Final = 1  # in place of a length
_LONGEST_CLASS: Final = 61
_NO_TAG: Final = parse_tag(b"<span>")


def name_table(names: str) -> bytes:
    """For `is_among`."""
    table = bytearray(tags.COUNT)
    for name in names.split():
        table[tags.BY_NAME[name]] = 1
    return bytes(table)


@final
class Lexicon:
    """The constructs' rules, gathered for looking up."""

    def __init__(self, tables: list[cues.Rules]) -> None:
        found: dict[str, int] = {}
        for table in tables:
            for bits, selectors in table.items():
                for selector in selectors.split():
                    found[selector] = found.get(selector, 0) | bits
        self.classes: Final = WordTable({key[1:]: found[key] for key in found if key[0] == "."})
        # By a class's first three bytes: a bit for each length that a rule's name has.
        lengths: dict[str, int] = {}
        for key in found:
            if key[0] == ".":
                bit = 1 << len(key) - 1 | (_IS_PREFIX if key[-1] in "-_:" else 0)
                lengths[key[1:4]] = lengths.get(key[1:4], 0) | bit
        self.openings: Final = WordTable(lengths)
        self.roles: Final = WordTable({key[5:]: found[key] for key in found if key[:5] == "role="})
        self.native: Final = vec[i64]([0] * tags.COUNT)
        custom: dict[str, int] = {}
        for name, bits in found.items():
            if name[0] != "." and name[:5] != "role=":
                number = element_number(hash_word(name))
                if number < tags.COUNT:
                    self.native[number] = bits
                else:
                    custom[name] = bits
        self.names = WordTable(custom)


@final
class HtmlElement:
    """Like a `Tag`, one object serves for many elements in turn."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon: Final = lexicon
        self._classes: Final = Memo()
        self._scanner: Final = ClassScanner()
        self.tag = _NO_TAG
        self.name: i64 = 0  # the tag's, or the one that its role stands for
        self.cues: i64 = 0  # bits of `cues` and `inline_style`
        self.hiding: i64 = 0  # bits of `hidden`
        self.verdict: i64 = 0  # what a probe found

    def read(self, tag: Tag) -> None:
        lexicon = self._lexicon
        name = tag.name
        found: i64 = 0
        native: i64 = 0
        if tag.has(attrs.ROLE):
            role = tag.keyword(attrs.ROLE)
            found = lexicon.roles.get(role)
            is_generic = name == tags.DIV or name == tags.SPAN or name == tags.P
            if is_generic or name >= tags.COUNT or (name == tags.A and not tag.has(attrs.HREF)):
                native = _NATIVE_NAMES.get(role)
                found |= lexicon.native[native]
        if name < tags.COUNT:
            found |= lexicon.native[name]
        elif not tag.flags & (IN_SVG | IN_MATHML):
            found |= lexicon.names.get(name - tags.COUNT) | cues.CONTAINER
        self.tag = tag
        self.name = native if native != 0 else name
        self.verdict = 0
        self.hiding = 0
        if tag.has(attrs.CLASS) and not found & cues.DROPPED:
            found |= self._class_cues(tag)
        self.cues = found
        if found & cues.RENAMED:
            self._rename()
        if tag.present & _RARE or name == tags.TEMPLATE or name == tags.DIALOG:
            self._read_attributes(tag)
        if tag.flags & IMPLIED and (self.hiding == ARIA_HIDDEN or found & _ICON):
            self.cues = self.hiding = 0  # an unclosed icon, which the parser opens again and again

    def show(self) -> None:
        """Overrule `aria-hidden`. An `i` that has it is an icon's, and sets nothing in italics."""
        self.hiding = 0
        if self.name == tags.I:
            self.cues &= ~inline_style.ITALIC

    def is_among(self, names: bytes) -> bool:
        return self.name < tags.COUNT and names[self.name] != 0

    def is_block(self) -> bool:
        return self.cues & inline_style.BLOCK != 0

    def is_heading(self) -> bool:
        return tags.H1 <= self.name <= tags.H6

    def is_hidden(self) -> bool:
        return (
            self.hiding != 0 or self.cues & (cues.DROPPED | cues.CONTROL | cues.SCREEN_READER) != 0
        )

    def holds_code(self) -> bool:
        return self.cues & (cues.CODE_WRAPPER | cues.CODE_BLOCK) != 0

    def names(self) -> bytes:
        """The classes and the id in lower case, for the rare element worth a closer look."""
        return lowered(self.tag.value(attrs.CLASS) + b" " + self.tag.value(attrs.ID))

    def has_class(self, names: WordTable) -> i64:
        """The numbers that the table has for the element's classes, joined by `|`."""
        tag, scanner = self.tag, self._scanner
        found: i64 = 0
        if tag.has(attrs.CLASS):
            scanner.start(tag.source, tag.value_start(attrs.CLASS), tag.value_end(attrs.CLASS))
            while scanner.next_name():
                found |= names.get(scanner.name())
        return found

    def _read_attributes(self, tag: Tag) -> None:
        style = inline_style.read_style(tag)
        found = self.cues & ~inline_style.DISPLAY if style & inline_style.INLINE else self.cues
        found |= style
        if tag.present & _LANGUAGE_ATTRIBUTES:
            found |= cues.CODE_WRAPPER
        if tag.has(attrs.DATA_TAG):
            found |= cues.EXPORT
        if style & inline_style.CODE_BOX and tag.name == tags.DIV:
            found |= cues.CODE_BLOCK
        if tag.name == tags.BODY or tag.name == tags.HTML:
            found &= ~inline_style.ZERO_FONT
        elif not found & cues.SHOWN:
            self.hiding = hiding_with_style(tag, style)
            if style & inline_style.CLIPPED:
                self.hiding |= BY_STYLE
        self.cues = found | cues.HIDING if self.hiding else found

    def _rename(self) -> None:
        native: i64 = 0
        if self.name >= tags.COUNT:
            native = _DIALECT_NAMES.get(self.name - tags.COUNT)
        elif self.name == tags.SPAN or self.name == tags.DIV:
            scanner, tag = self._scanner, self.tag
            scanner.start(tag.source, tag.value_start(attrs.CLASS), tag.value_end(attrs.CLASS))
            while scanner.next_name():
                native = _DIALECT_NAMES.get(scanner.name()) or native
        if native:
            self.name = native
            self.cues |= self._lexicon.native[native]

    def _class_cues(self, tag: Tag) -> i64:
        found = self._classes.find(tag.class_fingerprint())
        if found == UNKNOWN:
            found = self._classes.keep(tag.class_fingerprint(), self._scan_classes(tag))
        return found

    def _scan_classes(self, tag: Tag) -> i64:
        scanner, lexicon = self._scanner, self._lexicon
        # No rule could say so: the word stands anywhere in a name, as in `ProductOldPrice`.
        found = i64(cues.PRICE) if tag.mentions(attrs.CLASS, b"price") else i64(0)
        scanner.start(tag.source, tag.value_start(attrs.CLASS), tag.value_end(attrs.CLASS))
        while scanner.next_name():
            # Most classes begin as no rule's does, and need not be read to their end.
            lengths = lexicon.openings.get(scanner.opening(3))
            if lengths >> min(scanner.name_end - scanner.name_start, _LONGEST_CLASS) & 1:
                found |= lexicon.classes.get(scanner.name())
            if lengths & _IS_PREFIX:
                found |= lexicon.classes.get(scanner.prefix())
        return found
