"""A site's robots.txt, as RFC 9309 reads it."""

import re
from collections.abc import Iterable

from protego import Protego

MAX_SIZE = 500 << 10  # a crawler may ignore the rest

_TOKEN = r"[\w.-]+"
_AGENT_LINE = re.compile(
    rf"(?:^|(?<=\r))[ \t]*user[- ]?agent[ \t]*:[ \t]*({_TOKEN})[^\r\n]*",
    re.IGNORECASE | re.MULTILINE,
)


def product_token(user_agent: str) -> str:
    """It is foobot for "FooBot/1.0 (ann@a.org)" and "Mozilla/5.0 (compatible; FooBot/1.0)"."""
    found = re.search(rf"compatible; *({_TOKEN})", user_agent) or re.search(
        f"({_TOKEN})", user_agent
    )
    return found[1].lower() if found else ""


class Robots:
    def __init__(self, chunks: Iterable[bytes], user_agent: str) -> None:
        data = bytearray()
        for chunk in chunks:
            data += chunk
            if len(data) > MAX_SIZE:
                del data[data.rfind(b"\n", 0, MAX_SIZE) + 1 :]
                break
        token = product_token(user_agent)

        # Protego would apply the rules for "page" to "page2md", and not those for "page2md/0.2".
        def us_or_them(line: re.Match[str]) -> str:
            return "User-agent: " + ("us" if line[1].lower() == token else "them")

        text = _AGENT_LINE.sub(us_or_them, data.decode("utf-8-sig", errors="replace"))
        self._rules = Protego.parse(text)
        self.delay = self._rules.crawl_delay("us") or 0.0
        self.sitemaps = list(self._rules.sitemaps)

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, "us")
