import pytest

from page2md.net.robots import Robots


@pytest.mark.parametrize(
    ("group", "user_agent", "applies"),
    [
        ("page2md", "page2md/0.2 (research@example.org)", True),
        ("PAGE2MD/0.1  # any version", "page2md/0.2", True),
        ("research", "page2md/0.2 (research@example.org)", False),
        ("page", "page2md/0.2", False),
        ("page2md-images", "page2md/0.2", False),
        ("us", "page2md/0.2", False),
        ("foobot", "Mozilla/5.0 (compatible; FooBot/1.0)", True),
        ("mozilla", "Mozilla/5.0 (compatible; FooBot/1.0)", False),
        ("*", "page2md/0.2", True),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_group_applies_by_the_product_token_alone(group, user_agent, applies, line_end):
    lines = ["User-agent: other", "Allow: /", f"user-agent : {group}", "Disallow: /"]
    robots = Robots([line_end.join(lines).encode()], user_agent)
    assert robots.allows("https://a.test/page") != applies
