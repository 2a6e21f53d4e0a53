"""Bytes to balanced events: decoding, tokenizing and balancing."""
