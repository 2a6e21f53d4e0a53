import pytest

CASES = {
    "former price": (
        "<span class=price__old>$1,200.00</span> <span class=price>$9</span>",
        "~~$1,200.00~~ $9",
    ),
    "in a block": ("<div class=ProductComparePrice>Was 12,50 €</div>", "~~Was 12,50 €~~"),
    "both prices": ("<div class=price-was>$12, now $9</div>", "$12, now $9"),
    "the price that has a former one": (
        "<b class='price price--has-compare'>$9</b> <i class='old price'>$8</i>",
        "**$9** *$8*",
    ),
    "no amount": ("<span class=compare-price>Compare prices</span>", "Compare prices"),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
