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


def test_a_card_keeps_its_name_and_not_just_its_category(site, markdown):
    listing = "".join(
        f"<div class=x0><div class=tags><a href=/c/{n % 3}>Clothes for bad days {n % 3}</a></div>"
        f"<div class=x2><a href=/p/{n}>Jacket no. {n}</a></div><div class=x1>${20 + n}</div></div>"
        for n in range(12)
    )
    converted = markdown(site(f"<h1>Island ferry</h1><div>{listing}</div>", links=30))
    assert re.findall(r"\[Jacket no\. (\d+)\]", converted) == [str(n) for n in range(12)]


@pytest.mark.parametrize("name", ["h3", "div"])
def test_a_card_with_no_price_keeps_its_name_with_its_text(site, prose, markdown, name):
    listing = "".join(
        f"<div class=x0><{name} class=more-link><a href=/s/{n}>A long week at sea, part {n}</a>"
        f"</{name}><div class=byline>By Ann</div><div class=text>{prose(1, n)}</div></div>"
        for n in range(8)
    )
    converted = markdown(site(f"<main><h1>Island ferry</h1>{listing}</main>", links=30))
    found = re.findall(r"part (\d)\]|Note(\d)", converted)
    assert [number or note for number, note in found] == [str(n // 2) for n in range(16)]


def test_a_product_keeps_its_prices_beside_the_discount(site, prose, markdown):
    offer = "<div class=x1>$79.99 $119.99</div><div class=x2>$40.00 off</div>"
    html = site(f"<main><div><h1>Island ferry</h1><div>{offer}</div></div>{prose(8)}</main>")
    assert "$79.99" in markdown(html)


def test_a_notice_of_free_shipping_is_no_price(site, markdown):
    notice = "<p>Free shipping on all orders over $75</p>"
    converted = markdown(site(f"{notice}<h1>Island ferry</h1><div>{cards(12)}</div>", links=30))
    assert converted.count("Oilskin") == 12


def test_a_price_in_the_title_does_not_make_a_product(site, markdown):
    converted = markdown(site(f"<h1>Island ferry under $50</h1><div>{cards(9)}</div>", links=30))
    assert converted.count("Oilskin") == 9


@pytest.mark.parametrize("page", ["{carousel}{product}", "{product}{carousel}"])
def test_a_product_loses_the_carousels_that_no_class_names(site, prose, markdown, page):
    product = f"<div><h1>Island ferry</h1><div class=price>$49.00</div>{prose(2)}</div>"
    carousel = f"<div><h2>Others looked at</h2><div>{cards(20)}</div></div>"
    converted = markdown(site(f"<main>{page.format(product=product, carousel=carousel)}</main>"))
    assert converted == markdown(product, content="all")


@pytest.mark.parametrize("heading", ["", "<h2>All jackets</h2>"])
@pytest.mark.parametrize("count", [12, 24, 40])
def test_a_price_filter_does_not_cost_a_catalogue_its_cards(site, prose, markdown, count, heading):
    head = f"<h1>Island ferry</h1><div class=price>$10 - $90</div>{prose(2)}{heading}"
    assert markdown(site(f"<main>{head}<div>{cards(count)}</div></main>")).count("Oilskin") == count


@pytest.mark.parametrize("options", [{}, {"compact": True}])
@pytest.mark.parametrize(
    "link",
    [
        "<div class=promo><a href=/p/{n}><img src=/{n}.png alt='Jacket {n}'></a></div>",
        "<div class=share><a href=/p/{n}>Everything about the jacket {n}</a></div>",
    ],
)
def test_a_card_whose_name_is_no_link_keeps_its_link(site, markdown, link, options):
    listing = "".join(
        f"<div class=x0>{link.format(n=n)}<h3>Oilskin jacket no. {n}</h3>"
        f"<div class=x1>${20 + n}</div><div class=buy><a href=/cart/{n}>Buy now</a></div></div>"
        for n in range(12)
    )
    converted = markdown(site(f"<h1>Island ferry</h1><div>{listing}</div>", links=30), **options)
    assert re.findall(r"\(/p/(\d+)\)", converted) == [str(n) for n in range(12)]


def test_a_card_has_its_name_once_and_one_of_a_row_of_pictures(site, markdown):
    card = (
        "<li><div><img src=/{n}a.png></div><div><img src=/{n}b.png></div>"
        "<h3><a href=/p/{n}>Oilskin jacket no. {n}</a></h3><p>Waxed cotton</p>"
        "<h3><a href=/p/{n}>Oilskin jacket no. {n}</a></h3><p>$2{n}</p>"
    )
    listing = "".join(card.format(n=n) for n in range(9))
    converted = markdown(site(f"<main><h1>Island ferry</h1><ul>{listing}</ul></main>"))
    assert re.findall(r"no\. (\d)|(\d[ab])\.png", converted) == [
        part for n in range(9) for part in [("", f"{n}a"), (str(n), "")]
    ]


def test_two_cards_may_have_one_name_and_one_price(site, markdown):
    listing = re.sub(r"no\. \d+", "for women", cards(9, "$20"))
    converted = markdown(site(f"<h1>Island ferry</h1><div>{listing}</div>", links=30))
    assert re.findall(r"\(/p/(\d+)\)", converted) == [str(n) for n in range(9)]


def test_a_card_keeps_its_name_over_a_heading_with_its_number(site, markdown):
    listing = "".join(
        f"<div class=x0><div class=promo><a href=/p/{n}>Oilskin jacket with a hood, cut {n}</a>"
        f"</div><h3><a href=/p/{n}>Item number: OJ-{n}</a></h3><p>${20 + n}</p></div>"
        for n in range(12)
    )
    converted = markdown(site(f"<h1>Island ferry</h1><div>{listing}</div>", links=30))
    assert re.findall(r"cut (\d+)", converted) == [str(n) for n in range(12)]
