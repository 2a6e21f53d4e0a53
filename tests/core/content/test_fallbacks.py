import pytest

import page2md


@pytest.mark.parametrize("content", ["all", "landmark", "main"])
class TestUnseenRegions:
    def test_noscript_stands_for_a_page_with_nothing_else(self, markdown, prose, content):
        html = f"<div id=app></div><noscript>{prose(3)}</noscript>"
        assert markdown(html, content=content) == markdown(prose(3), content="all")

    def test_noscript_is_left_out_beside_visible_text(self, markdown, prose, content):
        html = f"<body><noscript><p>Unseen</p></noscript>{prose(2)}"
        assert "Unseen" not in markdown(html, content=content)

    def test_a_request_for_scripts_is_no_content(self, content):
        html = (
            "<title>App</title><body><noscript><p>Bitte aktivieren Sie JavaScript.</p>"
            "<img src=/pixel.gif></noscript><div id=root></div><script src=a.js></script>"
        )
        assert page2md.convert(html, content=content).empty

    @pytest.mark.parametrize("hiding", ["hidden", "style=visibility:hidden"])
    def test_a_hidden_page_is_converted_though_a_menu_shows(self, site, prose, content, hiding):
        page = page2md.convert(site(f"<div {hiding}>{prose(3)}</div>"), content=content)
        assert "Note2." in page.markdown
        assert [warning.code for warning in page.warnings] == ["fallback-content"]

    @pytest.mark.parametrize("attribute", ["role=dialog", "id=onetrust-pc-sdk", "role=navigation"])
    def test_hidden_furniture_never_stands_for_the_page(self, markdown, prose, content, attribute):
        html = f"<p>Closed.</p><div hidden {attribute}>{prose(5)}</div>"
        assert markdown(html, content=content) == "Closed.\n"

    def test_hidden_code_is_kept_without_the_text_around_it(self, markdown, prose, content):
        html = f"{prose(3)}<div hidden><p>Unseen</p><pre>sail()</pre></div>{prose(1, 3)}"
        converted = markdown(html, content=content)
        assert "sail()" in converted
        assert "Unseen" not in converted

    def test_a_page_under_aria_hidden_converts(self, markdown, prose, content):
        assert "Note1." in markdown(f"<div aria-hidden=true>{prose(2)}</div>", content=content)


def test_all_writes_each_block_as_it_closes():
    with page2md.Converter(content="all", encoding="utf-8") as converter:
        assert "first" in "".join(converter.feed("<p>first</p><p>second" + " " * 20_000))
