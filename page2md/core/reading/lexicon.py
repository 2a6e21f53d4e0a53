"""Joins the stages that read, and gathers the families' rules for them."""

from typing import Final

from page2md.core.content.chooser import Chooser
from page2md.core.context import Context
from page2md.core.html.events import EventSink
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading.constructs import (
    anchors,
    boxes,
    buttons,
    callouts,
    code,
    formulas,
    gutters,
    images,
    lists,
    notes,
    regions,
    structure,
    tables,
    tabs,
)
from page2md.core.reading.element import Lexicon
from page2md.core.reading.lookahead import Lookahead
from page2md.core.reading.reader import Reader

LEXICON: Final = Lexicon(
    [
        anchors.RULES,
        boxes.RULES,
        buttons.RULES,
        callouts.RULES,
        code.RULES,
        formulas.RULES,
        gutters.RULES,
        images.RULES,
        lists.RULES,
        notes.RULES,
        regions.RULES,
        structure.RULES,
        tables.RULES,
        tabs.RULES,
    ]
)


def make_reader(context: Context, writer: BlockWriter, chooser: Chooser) -> EventSink:
    return Lookahead(Reader(writer, chooser, context.destinations, context.options), LEXICON)
