"""Whether a static page says enough to do without the browser."""

import re
from dataclasses import replace

from page2md.api.convert import Stream
from page2md.options import Options
from page2md.page import Document

# Thai, Lao, Burmese, Khmer, Japanese and Chinese have no spaces: two letters count as a word.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|[^\W_][^\s{_UNSPACED}]*")


def has_words(document: Document, options: Options, wanted: int) -> bool:
    """Converts no more of the page than it takes to count `wanted` words."""
    plain = replace(options, links=False, images=False, front_matter=False, want=None)
    count, last = 0, ""
    with Stream(document, plain) as pieces:
        for piece in pieces:
            text, last = last + piece, ""
            for word in _WORD.finditer(text):
                if word.end() == len(text):  # the next piece may continue it
                    last = word[0][:2]
                else:
                    count += 1
            if count >= wanted and not pieces.is_empty:
                return True
        return (0 if pieces.is_empty else count + bool(last)) >= wanted
