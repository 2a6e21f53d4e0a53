import pytest

CASES = {
    "diagram with a title": (
        "<svg><title>Flow</title><g><title>n1</title><text>a</text><text>b</text><text>c</text>"
        "</g></svg>",
        "Flow",
    ),
    "diagram with a label": (
        "<svg aria-label=Flow><text>a</text><text>b</text><text>c</text></svg>",
        "Flow",
    ),
    "diagram with neither": (
        "<p>x</p><svg><text>a</text><text>b</text><text>c</text><text>a</text><text>b</text>"
        "<text>c</text></svg>",
        "x",
    ),
    "labels as HTML": (
        "<svg><title>Flow</title><foreignObject><p>a</p></foreignObject><foreignObject><p>b</p>"
        "</foreignObject></svg>",
        "Flow",
    ),
    "logo": ("<svg><defs><text>d</text></defs><text>Tide</text><text>Co</text></svg>", "Tide Co"),
    "lines of text": (
        "<svg><title>Page</title><text>The pump moves water uphill, and it stops by itself "
        "when the tank is full.</text><text>The pump moves water uphill, and it stops by "
        "itself when the tank is full.</text></svg>",
        "The pump moves water uphill, and it stops by itself when the tank is full. The pump "
        "moves water uphill, and it stops by itself when the tank is full.",
    ),
    "slide": (
        "<svg><foreignObject><h1>T</h1><p>The pump moves water uphill, and it stops by itself "
        "when the tank is full. The pump moves water uphill, and it stops by itself when the "
        "tank is full.</p></foreignObject></svg>",
        "# T\n\nThe pump moves water uphill, and it stops by itself when the tank is full. The "
        "pump moves water uphill, and it stops by itself when the tank is full.",
    ),
    "picture": ("<svg><title>The ferry at low tide</title><path/></svg>", "The ferry at low tide"),
    "icon": ("<svg><title>Arrow right</title><path/></svg><p>a", "a"),
    "only a label": (
        "<svg aria-label=Flow><title></title><text>a</text><text>b</text></svg>",
        "Flow",
    ),
    "only a description": (
        "<svg><desc>The flow</desc><text>a</text><text>b</text></svg>",
        "The flow",
    ),
    "a title beats a description": (
        "<svg><title>Flow</title><desc>More</desc><text>a</text><text>b</text></svg>",
        "Flow",
    ),
    "a tool's credit is no description": (
        "<svg><desc>Created with Pen</desc><text>a</text><text>b</text></svg>",
        "a b",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
