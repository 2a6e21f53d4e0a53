"""The document vocabulary to Markdown: leaf blocks, and their layout."""
