import pytest

CASES = {
    "candidates": (
        "<img srcset='a,1.jpg 1.5x,b.jpg 2x , c.jpg, d.jpg'><img srcset=e.jpg>",
        "![](b.jpg)![](e.jpg)",
    ),
    "blurred stand-in": (
        "<img class=lazy src=b.jpg><noscript><img src=a.jpg></noscript>",
        "![](a.jpg)",
    ),
    "stand-in": (
        "<img src=/i/blank.gif alt=A><noscript><img src=a.jpg alt=A></noscript>",
        "![A](a.jpg)",
    ),
    "noscript first": (
        "<noscript><img src=a.jpg alt=A></noscript><img data-src=a-2.jpg alt=A>",
        "![A](a.jpg)",
    ),
    "other lazy attribute": ('<img src="data:," data-lazy=a.jpg alt=A>', "![A](a.jpg)"),
    "trackers": ("<p>a<img src=t.gif width=1 height=1><noscript><img src=t></noscript>", "a"),
    "emoji": ("<p>a <img class=emoji alt=🙂 src=e.png>", "a 🙂"),
    "video": ("<video><source src=v.mp4>No support</video>", "[Video](v.mp4)"),
    "frame": (
        '<iframe src=/e title="A talk">x</iframe><iframe src=about:blank></iframe>',
        "[A talk](/e)",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown


def test_a_cell_has_the_alt_text_even_with_images_off(read):
    html = "<img src=a alt=A><table><tr><td><img src=b alt=B></table>"
    assert read(html, images=False) == "B"
