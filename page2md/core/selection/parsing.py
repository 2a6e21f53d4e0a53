"""From a selector's text to its compounds, refusing by name what a stream cannot match."""

from typing import Final, NoReturn

from cssselect import parser as css

from page2md.core.base.word_table import hash_word
from page2md.core.html.names import element_number
from page2md.core.selection import compound as operators
from page2md.core.selection.compound import AttributeTest, Compound, PositionTest
from page2md.errors import OptionError

MAX_NESTING: Final = 16  # of parentheses, which parsing and matching follow by recursion
_LARGEST_POSITION: Final = 1 << 60  # differences of positions fit 64 bits

_OPERATORS: Final = {
    "exists": operators.EXISTS,
    "=": operators.EQUALS,
    "~=": operators.HAS_WORD,
    "|=": operators.HAS_DASHED_PREFIX,
    "^=": operators.HAS_PREFIX,
    "$=": operators.HAS_SUFFIX,
    "*=": operators.CONTAINS,
}
_LOOK_AHEAD: Final = (
    "blank contains empty has last-child last-of-type nth-last-child nth-last-of-type only-child"
    " only-of-type"
)
# HTML 4.16.2: selectors compare the values of these attributes in any letter case.
_CASELESS: Final = (
    "accept accept-charset align alink axis bgcolor charset checked clear codetype color compact"
    " declare defer dir direction disabled enctype face frame hreflang http-equiv lang language"
    " link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope"
    " scrolling selected shape target text type valign valuetype vlink"
)


class SelectorParser:
    def __init__(self, text: str, option: str) -> None:
        self._text = text
        self._option = option
        self._compounds: list[Compound] = []

    def parse(self) -> list[Compound]:
        """Every compound of the selector list, each at the index of its number."""
        try:
            selectors = css.parse(self._with_negations_split())
        except css.SelectorError as error:
            self._fail(f"is not a valid CSS selector, or not a supported one ({error})")
        for selector in selectors:
            if pseudo := selector.pseudo_element:
                self._refuse(f"::{pseudo if isinstance(pseudo, str) else pseudo.name}")
            self._complex(selector.parsed_tree).is_subject = True
        return self._compounds

    def _with_negations_split(self) -> str:
        """The text with `:not(a, b)`, which cssselect rejects, as `:not(a):not(b)`."""
        pieces = list(self._text)
        functions: list[str] = []
        previous = ""
        for token in css.tokenize(self._text):
            if token.is_delim("("):
                functions.append(previous.lower())
                if len(functions) > MAX_NESTING:
                    self._fail(f"nests parentheses more than {MAX_NESTING} deep")
            elif token.is_delim(")"):
                del functions[-1:]
            elif token.is_delim(",") and functions[-1:] == ["not"]:
                pieces[token.pos] = "):not("
            previous = token.value or ""
        return "".join(pieces)

    def _complex(self, tree: css.Tree) -> Compound:
        steps: list[css.CombinedSelector] = []
        while isinstance(tree, css.CombinedSelector):
            steps.append(tree)
            tree = tree.selector
        left = self._compound(tree)
        for step in reversed(steps):
            if step.combinator not in (" ", ">"):
                self._refuse(f"the sibling combinator {step.combinator}")
            right = self._compound(step.subselector)
            right.ancestor = left.number
            right.needs_parent = step.combinator == ">"
            left.is_ancestor = True
            left = right
        return left

    def _compound(self, tree: css.Tree) -> Compound:
        compound = Compound(len(self._compounds))
        self._compounds.append(compound)
        while not isinstance(tree, css.Element):
            self._add_test(compound, tree)
            tree = tree.selector
        self._refuse_namespace(tree.namespace)
        if tree.element:
            compound.name = element_number(hash_word(tree.element))
        return compound

    def _add_test(self, compound: Compound, tree: css.Tree) -> None:
        if isinstance(tree, css.Hash):
            if tree.id.split() == [tree.id]:  # keys are looked up word by word
                compound.key = tree.id
            compound.attributes.append(AttributeTest("id", operators.EQUALS, tree.id, False))
        elif isinstance(tree, css.Class):
            name = compound.key = tree.class_name
            compound.attributes.append(AttributeTest("class", operators.HAS_WORD, name, False))
        elif isinstance(tree, css.Attrib):
            compound.attributes.append(self._attribute_test(tree))
        elif isinstance(tree, css.Negation):
            compound.negated.append(self._complex(tree.subselector))
        elif isinstance(tree, (css.Matching, css.SpecificityAdjustment)):
            compound.choices.append([self._complex(choice) for choice in tree.selector_list])
        elif isinstance(tree, css.Pseudo):
            if tree.ident not in ("first-child", "first-of-type"):
                self._refuse_pseudo_class(tree.ident)
            compound.positions.append(PositionTest(0, 1, tree.ident == "first-of-type"))
        elif isinstance(tree, css.Function):
            compound.positions.append(self._position_test(tree))
        else:
            self._refuse_pseudo_class("has")

    def _attribute_test(self, tree: css.Attrib) -> AttributeTest:
        self._refuse_namespace(tree.namespace)
        if tree.operator not in _OPERATORS:
            self._refuse(f"the operator {tree.operator}")
        is_caseless = tree.flag == "i" if tree.flag else tree.attrib.lower() in _CASELESS.split()
        value = "" if tree.value is None else tree.value.value or ""
        return AttributeTest(tree.attrib, _OPERATORS[tree.operator], value, is_caseless)

    def _position_test(self, tree: css.Function) -> PositionTest:
        if tree.name not in ("nth-child", "nth-of-type"):
            self._refuse_pseudo_class(tree.name)
        try:
            stride, first = css.parse_series(tree.arguments)
        except ValueError:
            self._fail(f"gives :{tree.name} something other than a position, such as 2 or 2n+1")
        if max(abs(stride), abs(first)) > _LARGEST_POSITION:
            self._fail(f"gives :{tree.name} a number that is too large")
        return PositionTest(stride, first, tree.name == "nth-of-type")

    def _refuse_namespace(self, namespace: str | None) -> None:
        if namespace not in (None, "*"):
            self._refuse(f"the namespace prefix {namespace}|")

    def _refuse_pseudo_class(self, name: str) -> NoReturn:
        if name in _LOOK_AHEAD.split():
            self._fail(f"uses :{name}, which depends on what comes later in the page")
        self._refuse(f":{name}")

    def _refuse(self, construct: str) -> NoReturn:
        self._fail(f"uses {construct}, which is not supported")

    def _fail(self, reason: str) -> NoReturn:
        raise OptionError(f"{self._option}: {self._text!r} {reason}") from None
