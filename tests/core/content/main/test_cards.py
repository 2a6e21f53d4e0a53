import re

import pytest


def cards(count, price="${n}.50"):
    return "".join(
        f"<div class=x0><img src=/{n}.png><h3><a href=/p/{n}>Oilskin jacket no. {n}</a></h3>"
        f"<div class=x1>{price.format(n=20 + n)}</div></div>"
        for n in range(count)
    )


@pytest.mark.parametrize("price", ["${n}.50", "{n},50 €", "{n} kr", "{n}00円"])
def test_each_card_keeps_its_name_link_and_price(site, markdown, price):
    converted = markdown(site(f"<h1>Island ferry</h1><div>{cards(12, price)}</div>", links=30))
    found = re.findall(r"### \[Oilskin jacket no\. \d+\]\(/p/(\d+)\)\n\n(.*)", converted)
    assert found == [(str(n), price.format(n=20 + n)) for n in range(12)]


def test_a_product_keeps_its_prices_and_not_the_cards_of_others(site, prose, markdown):
    offer = "<div class=old-price>$60.00</div><div class=price>$49.00</div>"
    related = f"<div class=related><h2>You may also like</h2>{cards(9)}</div>"
    html = site(f"<main><div><h1>Island ferry</h1>{offer}</div>{prose(8)}</main>{related}")
    converted = markdown(html)
    assert converted.startswith("# Island ferry\n\n~~$60.00~~\n\n$49.00\n")
    assert "Oilskin" not in converted
