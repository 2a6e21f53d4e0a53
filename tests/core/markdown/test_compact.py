import pytest

import page2md

PICTURE = "<div><a href=/oar><img src=oar.jpg alt='An oar'></a></div>"


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            f"{PICTURE}<h3><a href=/oar>Oar</a></h3><p><a href=/oar><b>£40</b></a>",
            "An oar\n\n### [Oar](/oar)\n\n**£40**\n",
        ),
        ("<a href=/a><img src=b alt=Oar></a><a href=/a>Ash</a>", "[Oar Ash](/a)\n"),
        ("<p><code>[a](u) [b](u)</code>", "`[a](u) [b](u)`\n"),
        ("<p><a href=/a>Oar</a><p>£4<p><a href=/a>Buy</a>", "[Oar](/a)\n\n£4\n\nBuy\n"),
        (PICTURE * 3, "An oar\n\nAn oar\n\n[An oar](/oar)\n"),
        (f"{PICTURE}<p><a href=/mast>Mast</a>", "[An oar](/oar)\n\n[Mast](/mast)\n"),
        (f"{PICTURE}<p>See <a href=/oar>it</a>", "[An oar](/oar)\n\nSee [it](/oar)\n"),
        ("<p><a href=/a>Oar</a><p><a href=/a>1. Size</a>", "[Oar](/a)\n\n[1. Size](/a)\n"),
        ("<p><a href=/a>Oar</a><p><a href=/a>[b]: c</a>", "[Oar](/a)\n\n[[b]: c](/a)\n"),
    ],
)
def test_a_card_is_linked_once_and_its_text_stays_text(html, markdown):
    assert page2md.convert(html, content="all", compact=True).markdown == markdown
