import pytest

import page2md

SENTENCES = (
    "The ferry leaves the north quay at dawn and crosses the sound in a little under an hour.",
    "In winter the timetable depends on the wind, so the crew post each sailing the night before.",
    "Bicycles travel free of charge, although they must be lashed to the rail on the lower deck.",
    "Most passengers walk up to the lighthouse first and come back along the shore for lunch.",
    "The last boat home waits for nobody, and the island has only six beds for those who miss it.",
)


@pytest.fixture
def prose():
    """Paragraphs that all differ."""

    def make(count, start=0):
        return "".join(
            f"<p>{SENTENCES[n % 5]} {SENTENCES[(n // 5 + n + 1) % 5]} Note{n}.</p>"
            for n in range(start, start + count)
        )

    return make


@pytest.fixture
def site():
    """A page with `body` between a menu and a footer, each of this many links."""

    def make(body, links=4, title="Island ferry | Harbour Office"):
        items = "".join(f'<li><a href="/{n}">Menu{n}</a></li>' for n in range(links))
        return (
            f"<title>{title}</title><header><nav><ul>{items}</ul></nav></header>{body}"
            f"<footer><ul>{items}</ul><p>Imprint. All rights reserved.</p></footer>"
        )

    return make


@pytest.fixture
def markdown():
    return lambda html, **options: page2md.convert(html, **options).markdown
