"""Lays blocks out as sections for retrieval."""
