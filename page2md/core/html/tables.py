"""Where the parts of a table go (WHATWG 13.2.6.4.9 to 13.2.6.4.15).

What a browser moves out of a table stays where it stands, as a child of the table, a row group or
a row. A `colgroup` is empty, and its columns follow it, so that no stray is ever inside one.
"""

from mypy_extensions import i64

from page2md.core.html import tags
from page2md.core.html.stack import OpenElements
from page2md.core.html.tag import Tag
from page2md.core.html.traits import (
    IMPLIED_TABLE,
    MARKER,
    ROW_GROUP,
    SCOPE,
    TABLE_FRAME,
    TABLE_PART,
    TABLE_SCOPE,
    traits_of,
)


def start_table_part(stack: OpenElements, tag: Tag, traits: i64, may_imply_table: bool) -> None:
    """Open a cell, row, row group, caption or column. Outside a table, browsers ignore these."""
    if not stack.find(tags.TABLE, TABLE_SCOPE):
        if not may_imply_table:
            return
        # It has no end tag, so those of the elements around it must reach them.
        stack.imply(tags.TABLE, traits_of(tags.TABLE) & ~SCOPE | IMPLIED_TABLE)
        if stack.top_name != tags.TABLE:  # nested too deeply
            return
    if tag.name == tags.TD or tag.name == tags.TH:
        _return_to_row(stack)
    elif tag.name == tags.TR:
        _return_to_row_group(stack)
    else:
        _return_to_table(stack)
    stack.open(tag, traits)


def end_table_before_table(stack: OpenElements) -> None:
    """A table can be inside another only in a cell or a caption."""
    table = stack.find(tags.TABLE, TABLE_SCOPE)
    if table and not stack.traits_at(stack.find_kind(TABLE_PART | TABLE_FRAME, 0)) & MARKER:
        stack.close_through(table)


def end_implied_table(stack: OpenElements) -> None:
    """Rows with no table end at the first thing that would be a stray among them."""
    stack.close_through(stack.find_kind(IMPLIED_TABLE, TABLE_SCOPE))


def _return_to_row(stack: OpenElements) -> None:
    row = stack.find(tags.TR, TABLE_SCOPE)
    if row:
        stack.close_above(row)
    else:
        _return_to_row_group(stack)
        stack.imply(tags.TR, traits_of(tags.TR))


def _return_to_row_group(stack: OpenElements) -> None:
    group = stack.find_kind(ROW_GROUP, TABLE_SCOPE)
    if group:
        stack.close_above(group)
    else:
        _return_to_table(stack)
        stack.imply(tags.TBODY, traits_of(tags.TBODY))


def _return_to_table(stack: OpenElements) -> None:
    stack.close_above(stack.find(tags.TABLE, TABLE_SCOPE))
