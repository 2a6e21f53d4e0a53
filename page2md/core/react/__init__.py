"""Puts React's streamed content where a browser would."""
