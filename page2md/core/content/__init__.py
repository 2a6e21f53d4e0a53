"""Chooses the blocks to keep: all, those of the landmark, or the main content."""
