"""Formulas between dollars. TeX takes no escapes, so what could become markup is respelled."""

import re
from typing import Final

from page2md.core.markdown.inline.characters import one_line

_COMMENT: Final = re.compile(rb"(\\.)|%[^\n]*\n", re.DOTALL)
# TeX ignores a space in these; a Markdown parser sees no tag, link or note mark.
_NEEDS_SPACE: Final = re.compile(rb"<(?=[^ =])|\](?=\()|\[(?=\^)")
_BLOCK_START: Final = re.compile(rb"[#>~\[<_]|[-+*=|:]+(?: |$)|[-|: ]+$|[0-9]+[.)](?: |$)")


def inline_math(tex: bytes) -> bytes:
    tex = _safe(tex)
    return b"$" + tex + b"$" if tex else b""


def display_math(tex: bytes) -> bytes:
    tex = _safe(tex)
    if not tex:
        return b""
    return b"$$\n" + (b"{}" if _BLOCK_START.match(tex) else b"") + tex + b"\n$$"


def _safe(tex: bytes) -> bytes:
    tex = one_line(_COMMENT.sub(rb"\1", tex))
    tex = _NEEDS_SPACE.sub(rb"\g<0> ", tex).replace(b"\\`", b"\\grave ").replace(b"`", b"\\lq ")
    tex = tex.rstrip()
    ends_in_escape = (len(tex) - len(tex.rstrip(b"\\"))) % 2 == 1  # what is left of "\ "
    return tex[:-1].rstrip() if ends_in_escape else tex
