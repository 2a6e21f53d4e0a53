"""Any page may use any class for its own ends, so no rule that names one may lose its prose."""

import pytest

import page2md
from page2md.core.reading import cues
from page2md.core.reading.precedence import ALL_RULES

PROSE = "The pump moves water uphill and stops by itself when the tank on the roof is full"
# These say of themselves that the element is a formula, or is not shown on a desktop.
SELF_EVIDENT = cues.MATH | cues.MAYBE_COPY
CLASSES = sorted(
    {
        selector[1:] + ("x" if selector[-1] in "-_:" else "")
        for rules in ALL_RULES
        for bits, selectors in rules.items()
        for selector in selectors.split()
        if selector[0] == "." and not bits & SELF_EVIDENT
    }
)
PLACES = [
    "<div class='{}'><p>{}</p></div>",
    "<p>Before <span class='{}'>{}</span>",
    "<div class=highlight><p class='{}'>{}</p><pre>code</pre></div>",
]


@pytest.mark.parametrize("place", PLACES)
def test_no_class_loses_prose(place):
    assert len(CLASSES) > 200
    markdown = {
        name: page2md.convert(place.format(name, PROSE), content="all").markdown for name in CLASSES
    }
    assert [name for name in CLASSES if PROSE not in markdown[name]] == []


def test_no_class_outside_its_generator_loses_a_short_line():
    everyday = (
        "rightside hideme copy lang toolbar label src sig gutter ln tooltip dark-image anchor"
    )
    for name in everyday.split():
        markdown = page2md.convert(f"<div class={name}>Open daily</div>", content="all").markdown
        assert markdown == "Open daily\n", name
