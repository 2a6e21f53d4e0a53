"""A page's metadata as YAML, in which no value can be read as anything but its text."""

import re
from collections.abc import Mapping

# What YAML would refuse or fold, and what a renderer that knows no front matter would take for
# a tag or a link.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]|<(?=[a-zA-Z/!?])|(?<=\])\("
)


def front_matter(metadata: Mapping[str, str]) -> str:
    """The block that stands before the Markdown, with the blank line after it."""
    lines = [f"{key}: {_quoted(value)}\n" for key, value in metadata.items()]
    # With no keys, "{}" keeps it a mapping, and the two fences from being read as rules.
    return "".join(["---\n", *(lines or ["{}\n"]), "---\n\n"])


def _quoted(value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04X}", escaped) + '"'
