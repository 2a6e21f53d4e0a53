"""The other parser, which builds a tree and walks it into the same events."""
