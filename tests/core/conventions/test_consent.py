import pytest

from page2md.core.conventions.class_words import ClassScanner
from page2md.core.conventions.consent import CONSENT_CLASSES, CONSENT_IDS, is_consent
from page2md.core.html.tag import parse_tag


def matches(attributes):
    return is_consent(parse_tag(f"<div {attributes}>".encode()), ClassScanner())


@pytest.mark.parametrize(("attribute", "names"), [("class", CONSENT_CLASSES), ("id", CONSENT_IDS)])
def test_only_whole_names_count(attribute, names):
    for name in names:
        assert matches(f"{attribute}='{name}'")
        assert not matches(f"{attribute}='tag-{name}'")
        assert not matches(f"{attribute}='{name}-guide'")


def test_tools_with_random_names():
    assert matches("id=sp_message_container_12")
    assert matches(f"id={'a' * 36} consent-skip-blocker=1 data-bg=x")
    assert not matches(f"id={'a' * 36}")
