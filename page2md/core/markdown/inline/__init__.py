"""The text within a block: whitespace, styles, links and escaping."""
