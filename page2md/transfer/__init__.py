"""Bytes on their way in or out, as archives and fetching both need them."""
