"""Rendering in Chromium, behind the same guard."""
