import pytest

CASES = {
    "heading with a permalink": ("<h3><button>Why?</button> <a href=#w>#</a></h3>", "### Why?"),
    "before a region": (
        "<button>Times</button><div role=region>Two days</div>",
        "Times\n\nTwo days",
    ),
    "command before text": ("<p><button>Copy</button> npm install", "npm install"),
    "private glyph": ("<p><i class=fa>&#xf101;</i> a <span class=fa>555</span>", "a 555"),
    "wrapped label": ("<p>a</p><button><div><svg></svg>Copy page</div></button>", "a"),
    "card": ("<button><div>Team</div><div>Ten seats</div></button>", "Team\n\nTen seats"),
    "answers": ("<p>Helpful? <button>Yes</button> / <button>No</button></p>", "Helpful? /"),
    "start of a sentence": ("<p><button>Tokens</button> expire.</p>", "Tokens expire."),
    "end of a sentence": ("<p>Send a <button>token</button>.</p>", "Send a token."),
    "two in a cell": (
        "<table><tr><th>a<th>b<tr><td>1<td><button>Edit</button><button>Drop</button></table>",
        "| a | b |\n| --- | --- |\n| 1 | |",
    ),
    "glyph in a kept one": (
        "<h2><button><i class=icon>add</i><span>Why?</span></button></h2>",
        "## Why?",
    ),
    "question opens its panel": (
        "<div><button>Is it far?</button><div hidden>No.</div></div>",
        "Is it far?\n\nNo.",
    ),
    "control opens nothing": ("<p>a</p><button>Share</button><div hidden>b</div>", "a"),
    "name that repeats the label": (
        '<p>a</p><button aria-label="Search the docs">Search</button>',
        "a",
    ),
    "an anchor with the role": ("<p>a</p><div><a role=button>Expand</a></div>", "a"),
    "a link with the role": ("<a role=button href=/b>Book</a>", "[Book](/b)"),
    "role": ("<p>a</p><div role=button>Close</div>", "a"),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
