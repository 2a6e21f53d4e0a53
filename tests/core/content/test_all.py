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

    def test_a_veiled_page_converts(self, markdown, prose, content):
        assert "Note1." in markdown(f"<div aria-hidden=true>{prose(2)}</div>", content=content)


def test_all_writes_each_block_as_it_closes():
    with page2md.Converter(content="all", encoding="utf-8") as converter:
        assert "first" in "".join(converter.feed("<p>first</p><p>second" + " " * 20_000))
