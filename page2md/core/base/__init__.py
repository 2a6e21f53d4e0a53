"""Bytes, words and bounded buffers, with no knowledge of HTML."""
