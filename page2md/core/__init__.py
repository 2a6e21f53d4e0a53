"""The compiled engine: bytes of HTML in, Markdown out, and no I/O but the spill file."""
