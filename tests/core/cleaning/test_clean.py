import gc
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from page2md import OptionError, clean
from page2md.api.clean import REMOVALS
from page2md.facts import Links

X = "aria-hidden=true"


def cleaned(html, remove=(), **options):
    whole = "".join(clean(html, remove, **options))
    if len(html) < 1000:
        assert "".join(clean(list(html), remove, **options)) == whole
    return whole


@pytest.mark.parametrize(
    ("kind", "html", "expected"),
    [
        ("scripts", "<SCRIPT>'</p>'</script ><p>a", "<p>a"),
        ("styles", "<style>a{}</style><p style='a' id=b><svg><path/></svg>c", "<p id=b>c"),
        ("comments", "a<!-- b -->c<?d>e<!--", "ace"),
        ("cookie_consent", "<div id=onetrust-consent-sdk><div>a</div>b</div>c", "c"),
        ("aria_hidden", f"<main {X}><i inert>a</i><a class=skip-link>b</a>c", f"<main {X}>c"),
        ("images", "<picture><source><img></picture>a<image src=b>", "a"),
        ("classes", '<a CLASS = "x"href=y class=z><path d=1 class="a"/>', "<a href=y><path d=1 />"),
        ("ids", "<p id=a data-id=b title=' id=c'>", "<p data-id=b title=' id=c'>"),
        ("meta", "<meta name=a><title>b</title>", "<title>b</title>"),
        ("link_tags", "<link rel=a><a href=b>", "<a href=b>"),
        (
            "hyphenation",
            "a\xadb&shy;c&#173;d&#xAD;e<wbr>f&#1730;<style>\xad",
            "abcdef&#1730;<style>\xad",
        ),
        # A removal makes no markup out of text.
        ("scripts", "<<script></script>img src=x>", "<&#105;mg src=x>"),
        ("comments", "&am<!---->p; &#6<!----><!---->5;", "&am&#112;; &#6&#53;;"),
        ("hyphenation", "<title></tit&shy;le><b></title>", "<title></tit&#108;e><b></title>"),
        ("hyphenation", "<svg><![CDATA[]\xad]><b>]]>", "<svg><![CDATA[]\xad]><b>]]>"),
        # Nor does it change how the rest parses.
        ("images", "<pre><img>\na", "<pre>\n\na"),
        ("aria_hidden", f"<p>a<div {X}>b</div>c", "<p>a</p>c"),
        ("aria_hidden", f"<ul><li>a<li {X}>b<li>c</ul>", "<ul><li>a</li><li>c</ul>"),
        ("aria_hidden", f"<div><span {X}>a</div>b", "<div></div>b"),
        ("aria_hidden", f"<div {X}><b>a</div>b</b>c", "<b>b</b>c"),
        ("aria_hidden", f"<p><b {X}>a<p>b</b>c", "<p><p>c"),
        ("aria_hidden", f"<b {X}><p>a</b>b</p>", "<p>b</p>"),
        ("aria_hidden", f"<select {X}><select>a", "a"),
    ],
)
def test_removals(kind, html, expected):
    assert cleaned(html, [kind]) == expected


def test_what_stays_is_unchanged():
    html = "<!DocType html>\r\n<P  A='&amp'>&copy &#0; é\0</x></>"
    html += f"<img src='data:{'A' * 300_000}' class=a><b"
    assert cleaned(html) == html
    assert cleaned(html, ["classes"]) == html.replace(" class=a", "")


def test_xmp_and_binary_text_always_go():
    xmp = "<?xpacket begin?><x:xmpmeta><exif:Make>M</exif:Make></x:xmpmeta>"
    assert cleaned(f"<p>a\1b</p>{xmp}<p>Exif" + "\1\2é" * 9 + "</p>") == "<p>a\1b</p><p></p>"


@pytest.mark.parametrize(
    "declaration",
    [
        '<meta charset="{}">',
        '<meta http-equiv="Content-Type" content="text/html; charset={}">',
        '<?xml version="1.0" encoding="{}"?>',
    ],
)
def test_the_output_declares_utf8(declaration):
    html = (declaration.format("koi8-r") + "да").encode("koi8-r")
    assert "".join(clean(html)) == declaration.format("utf-8") + "да"


def test_links_become_their_text():
    html = "<a href=/a>1</a><a href=//x.org><b>2</a>3</b><a href=a.pdf><span>4</a><a name=n>5</a>"
    links = Links(["internal"], resources=False)
    expected = "<a href=/a>1</a><b>23</b><span>4</span><a name=n>5</a>"
    assert cleaned(html, links=links, base_url="https://example.com/") == expected


def test_scope():
    assert (
        cleaned("<p>a<ul><li>b<img><li>c</ul>d", ["images"], scope="li") == "<li>b</li>\n<li>c</li>"
    )
    assert (
        cleaned("<svg><text><![CDATA[><b>]]></text>", scope="text")
        == "<svg><text><![CDATA[><b>]]></text></svg>"
    )
    cleaning = clean("<p>a", scope="main")
    assert ("".join(cleaning), cleaning.warnings[0].code) == ("<p>a", "no-scope-match")


def test_output_comes_before_the_input_ends():
    chunks = iter(["<p>" + "word " * 2000] * 3)
    assert next(clean(chunks)).startswith("<p>word")
    assert len(list(chunks)) == 2


def test_bad_options_are_refused_at_once():
    with pytest.raises(OptionError, match="'script'"):
        clean("", ["script"])


TEXT = ["<", "&", "am", "p;", "b>", "/", "!--", "\n", "é", "&shy;", "#6"]
INERT = ["<script>x</script>", "<img src=a>", "<!--c-->", f"<span {X}>x</span>"]
TAGS = ["<p>", "</p>", "<div>", "</div>", "<li>", "<pre>", "<h1 class=a>", "</h1>", "<button>"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*TEXT, *INERT, *TAGS, f"<div {X}>", f"<li {X}>", f"<p {X}>"])))
def test_the_tree_is_the_original_less_what_was_removed(html5_parser, parts):
    from lxml import etree

    def body_of(html):
        return html5_parser.parse(html).find("body")

    html = "<!doctype html><body>" + "".join(parts) + "<!---->-->"
    expected = body_of(html)
    for node in expected.xpath(".//*[@aria-hidden='true']|.//script|.//img"):
        node.tag = "gone"
    etree.strip_elements(expected, "gone", etree.Comment, with_tail=False)
    found = body_of(cleaned(html, ["scripts", "images", "comments", "aria_hidden"]))
    assert etree.tostring(found, method="c14n") == etree.tostring(expected, method="c14n")


@settings(max_examples=100)
@given(
    st.lists(
        st.sampled_from(
            [
                *TEXT,
                *INERT,
                *TAGS,
                "<svg>",
                "<table>",
                "<td>",
                "<a href=x>",
                "</a>",
                "<noscript>",
                "</noscript>",
                "<title>",
                "<b inert>",
            ]
        )
    )
)
def test_any_markup_is_cleaned_alike_in_any_chunks(parts):
    html = "<html>" + "".join(parts)
    assert cleaned(html) == html
    assert "<script>" not in cleaned(
        html.replace("<title>", ""), REMOVALS, links=Links([]), scope="p, td"
    )


def test_leaving_a_with_ends_the_cleaning():
    chunks = (chunk for chunk in [b"<p>a</p>"] * 3)
    with clean(chunks) as cleaning:
        assert next(cleaning).startswith("<p>a")
    assert list(cleaning) == []


def test_a_dropped_cleaning_frees_its_memory_at_once():
    html = b"<p>a<script>" + b"x" * 100_000
    next(clean(html))
    gc.disable()
    tracemalloc.start()
    try:
        for _ in range(2):
            next(clean(html))
        assert tracemalloc.get_traced_memory()[0] < 50_000
    finally:
        tracemalloc.stop()
        gc.enable()
