import dataclasses
import json
import pickle

import pytest

import page2md
from page2md import OptionError, inspect
from page2md.facts import (
    Head,
    Links,
    MarkHidden,
    Scope,
    Text,
    hidden_from_readers,
    hides_content,
    read_structured_data,
)

URL = "https://www.example.com/a/page"
PAGE = """<!doctype html><html lang=de><head><meta charset=utf-8><title> T&amp;é </title>
<meta name=Description content="About  it"><meta property=OG:Image content=/i.png>
<meta property=og:image content=/second.png><link rel=canonical href=/c>
<link rel="preload" as=style href=p.css><link rel=stylesheet href=s.css type=text/css>
<script src=/b.js></script><script src=/d.js defer></script><style id=x>a{color:red}</style>
<script type=application/ld+json>{"@graph":[{"@type":"Article","author":{"@id":"#p"},
"datePublished":"2020-01-02"},{"@id":"#p","name":"Zoë"}]}</script></head>
<body onload="go()"><nav><a href=/>Home</a></nav><main><h1 id=top>Hé<b>ad</b></h1>
<p class="wp-a wp-b" style="color:blue">One<br>two <a name=n href="javascript:x()">js</a></p>
<img src=a.png alt="" width=10 height=5% srcset="a,1.png 1x, data:x,y 2x,b.png 3x">
<form method=POST><label>Land <select name=l><option>DE</select></label>
<input id=e type=EMAIL required>
<button formaction=/other>Send</button></form><label for=e>Mail</label>
<iframe src=/f></iframe><video src=v.mp4><track src=t.vtt></video><script> run() </script>
<noscript><a href=/never>x</a><img src=never.png></noscript></main>"""


def facts_of(html, *want, **options):
    return inspect(html, want, base_url=URL, **options)


def test_only_what_is_asked_for_is_there():
    assert facts_of(PAGE, "ids", "hydration").to_dict() == {
        "hydration": None,
        "ids": ["x", "top", "n", "e"],
    }


def test_chunks_and_the_entry_point_change_nothing():
    whole = facts_of(PAGE, "all")
    assert facts_of([bytes([byte]) for byte in PAGE.encode()], "all") == whole
    assert page2md.convert(PAGE, base_url=URL, want=["all"], select="h1").facts == whole
    assert pickle.loads(pickle.dumps(whole)) == whole
    assert json.loads(json.dumps(whole.to_dict())) == whole.to_dict()


@pytest.mark.parametrize(
    ("href", "url", "kind", "is_resource"),
    [
        ("B", "https://www.example.com/a/B", "internal", False),
        ("HTTP://Example.com", "http://example.com/", "internal", False),
        (
            "//example.com.evil.org/x.PDF?a#b",
            "https://example.com.evil.org/x.PDF?a#b",
            "external",
            True,
        ),
        ("https://example.com/a/../b", "https://example.com/b", "internal", False),
        ("https://x.zip", "https://x.zip/", "external", False),
        (" #team", URL + "#team", "anchor", False),
        ("mailto:a@b.zip", "mailto:a@b.zip", "special", False),
        ("http://[bad", "http://[bad", "external", False),
    ],
)
def test_link_kinds(href, url, kind, is_resource):
    [link] = facts_of(f'<a href="{href}">x</a>', "links").links
    assert (link.url, link.kind, link.resource) == (url, kind, is_resource)


def test_one_link_has_one_spelling_without_a_base():
    html = "<a href=https://a.org/a/../b></a><a href=https://A.org:443/./b></a>"
    assert [(link.url, link.count) for link in inspect(html).links] == [("https://a.org/b", 2)]


def test_a_page_with_facts_is_plain_data():
    pydantic, orjson = pytest.importorskip("pydantic"), pytest.importorskip("orjson")
    page = page2md.convert(PAGE, base_url=URL, want=["all"])
    adapter = pydantic.TypeAdapter(page2md.Page)
    assert adapter.validate_json(orjson.dumps(page)) == pickle.loads(pickle.dumps(page)) == page
    assert "Link" in adapter.json_schema()["$defs"]
    assert dataclasses.asdict(page)["facts"]["ids"] == page.facts.ids
    assert isinstance(page.facts.structured_data, page2md.facts.results.JsonLd)


def test_links_are_counted_sorted_and_filtered():
    html = """<a href=/1 rel=me target=_top aria-label=L>one</a><a href=/2><img></a>
    <a href=/f download>f</a>
    <a href=../2> two&nbsp; <script>no</script>too</a><a href=//x.org>x</a>"""
    assert facts_of(html, Links(["internal"], resources=False)).to_dict()["links"] == [
        {
            "url": "https://www.example.com/2",
            "text": "two too",
            "kind": "internal",
            "resource": False,
            "count": 2,
        },
        {
            "url": "https://www.example.com/1",
            "text": "one",
            "kind": "internal",
            "resource": False,
            "count": 1,
            "rel": "me",
            "target": "_top",
            "aria_label": "L",
        },
    ]


def test_a_misnested_link_counts_as_in_a_browser():
    links = facts_of("<a href=1><div><p>one<a href=2>two</a></div>", "links").links
    assert [(link.text, link.count) for link in links] == [("one", 3), ("two", 1)]


def test_without_a_base_links_stay_as_written():
    links = inspect("<a href=x>1</a><a href=#y>2</a><a href=//z.org/>3</a>", ["links"]).links
    assert [(link.url, link.kind) for link in links] == [
        ("x", "internal"),
        ("#y", "anchor"),
        ("//z.org/", "external"),
    ]


def test_images():
    [image] = facts_of(PAGE, "images").images
    assert (image.alt, image.width, image.height, image.srcset) == ("", 10, None, True)
    assert image.sources == ["https://www.example.com/a/a,1.png", "https://www.example.com/a/b.png"]
    [lazy] = facts_of("<img src=data:,x data-src=/l.png><img src=data:,y>", "images").images
    assert (lazy.url, lazy.alt) == ("https://www.example.com/l.png", None)


def test_resources():
    found = facts_of(PAGE, "resources").resources
    assert [(each.attributes, each.in_head, each.blocking) for each in found.scripts] == [
        (["src"], True, True),
        (["src", "defer"], True, False),
    ]
    assert [(each.rel, each.type) for each in found.links][1:] == [
        ("preload", None),
        ("stylesheet", "text/css"),
    ]
    assert found.frames == ["https://www.example.com/f"]
    assert [url[-5:] for url in found.media] == ["v.mp4", "t.vtt"]


def test_meta_and_front_matter():
    meta = facts_of(PAGE, "meta").meta
    assert (meta.title, meta.description, meta.language) == ("T&é", "About it", "de")
    assert (meta.canonical, meta.og_image) == (
        "https://www.example.com/c",
        "https://www.example.com/i.png",
    )
    assert meta.properties == {"og:image": "/i.png"}
    assert facts_of("<svg><title>Icon</title></svg>", "meta").meta.title is None
    metadata = page2md.convert(PAGE).metadata
    assert (metadata["author"], metadata["published"]) == ("Zoë", "2020-01-02")


def test_text():
    assert facts_of(PAGE, "text").text.content == "Home Héad One two js Land DE Send Mail"
    cut = facts_of("<p>é1<p>é2", Text(4))
    assert (cut.text.length, cut.text.content, cut.truncated) == (5, "é1 é", ["text"])


def test_styles_and_inline_code():
    found = facts_of(PAGE, "styles", "inline_code").to_dict()
    assert found["styles"] == {
        "blocks": [{"css": "a{color:red}", "id": "x"}],
        "attributes": [{"css": "color:blue", "element": "p.wp-a.wp-b"}],
        "stylesheets": ["https://www.example.com/a/p.css", "https://www.example.com/a/s.css"],
    }
    assert found["inline_code"] == {
        "scripts": [" run() "],
        "event_handlers": [{"attribute": "onload", "code": "go()"}],
        "javascript_urls": ["javascript:x()"],
        "style_elements": ["a{color:red}"],
        "style_attributes": ["color:blue"],
        "form_actions": [URL, "https://www.example.com/other"],
    }


def test_forms():
    [form] = facts_of(PAGE, "forms").forms
    assert (form.action, form.method, form.buttons) == (URL, "post", ["Send"])
    assert [(each.tag, each.type, each.required, each.label) for each in form.fields] == [
        ("select", "text", False, "Land"),
        ("input", "email", True, "Mail"),
    ]


def test_pick_and_class_prefixes():
    assert inspect(PAGE, pick={"h": "main > h1"}, class_prefixes=["wp-", "p-"]).to_dict() == {
        "class_prefixes": {"wp-": 1, "p-": 0},
        "selected": {"h": [{"tag": "h1", "attributes": {"id": "top"}, "text": "Héad"}]},
    }


def test_scope():
    html = (
        "<h1 id=a>out</h1><article><h2>in</h2><article>1</article></article><h3>out</h3><article>2"
    )
    found = facts_of(html, "headings", "text", "ids", Scope("article"))
    assert ([each.text for each in found.headings], found.text.content, found.ids) == (
        ["in"],
        "in 1 2",
        ["a"],
    )
    assert (found.heading_counts["h1"], found.heading_counts["h2"]) == (0, 1)
    unmatched = facts_of(html, "headings", scope="main")
    assert (len(unmatched.headings), unmatched.warnings[0].code) == (3, "no-scope-match")


def test_hidden_marks():
    html = """<div hidden class=popup><a href=/1></a><a href=/2></a></div><a href=/2></a>
    <main aria-hidden=true><a href=/3></a></main><template><a href=/4></a></template>"""

    def hidden(setting):
        return [link.url[-1] for link in facts_of(html, "links", setting).links if link.hidden]

    assert hidden("mark_hidden") == ["1", "4"]
    assert hidden(
        MarkHidden(lambda tag, attributes, by_markup: by_markup and "class" not in attributes)
    ) == ["4"]


def test_the_exported_hidden_rules():
    assert hides_content("DIV", {"style": 'content:"x"; DISPLAY: none'})
    assert hides_content("dialog", {}) and not hides_content("dialog", {"open": None})
    assert not hides_content("p", {"class": "hidden", "title": '" hidden "'})
    assert hidden_from_readers("p", {"inert": ""}) and not hidden_from_readers("p", {"hidden": ""})
    assert not hidden_from_readers("div", {"aria-hidden": "true", "role": "main"})


def test_positions():
    html = f"""<body class=modal><div class=cart-drawer><img src=0></div>
    <nav>{"x" * 300}</nav><img src=1><img src=2>
    <p>{"x" * 1600}<img src=3><div class=swiper-wrapper><img src=4></div>
    <div style="position: fixed"><img src=5></div>
    <div class="has-modal drawer-content"><img src=6>"""

    def positions(page):
        return [image.position for image in facts_of(page, "images", "positions").images]

    assert positions(html) == [
        "hidden",
        "first-screen",
        "unknown",
        "below",
        "unknown",
        "unknown",
        "below",
    ]
    assert "below" not in positions(html + "x" * 5000)


@pytest.mark.parametrize(
    ("html", "framework", "size"),
    [
        ('<script id=__NEXT_DATA__ type=application/json>"é"</script>', "next-pages", 3),
        (
            "<script>(self.__next_f=[])</script><script>self.__next_f.push(1)</script>",
            "next-app",
            39,
        ),
        ("<script id=__NUXT_DATA__ type=application/json>[]</script>", "nuxt", 2),
        ("<script>window.__NUXT__ = 1</script>", "nuxt", 19),
        ("<script>__sveltekit_a1 = {}</script>", "sveltekit", 19),
        ("<script>window.__reactRouterContext={}</script>", "remix", 30),
        (
            "<app-root ng-version=17></app-root><script id=ng-state type=a/b>{}</script>",
            "angular",
            2,
        ),
        ('<astro-island client=only props="{&quot;}"></astro-island>', "astro", 8),
        (f"<script>{' ' * 1000}window.__NUXT__ = 1</script>", None, None),
    ],
)
def test_hydration(html, framework, size):
    found = facts_of(html, "hydration").hydration
    assert (found and found.framework, found and found.payload_bytes) == (framework, size)
    assert not (found and any(island.server_rendered for island in found.islands))


@pytest.mark.parametrize(
    "bad", ["{", "", "NaN", "[1e999]", "[" * 101 + "]" * 101, "[" * 100_000], ids=len
)
def test_bad_json_ld_is_reported(bad):
    found = read_structured_data(['[{"a":"\\ud800"},{"@graph":{"b":1}}]', bad, "<!--{}-->"])
    assert found.items == [{"a": "\ufffd"}, {"b": 1}, {}]
    assert [block.position for block in found.invalid] == [1]


@pytest.mark.parametrize(
    ("element", "count", "want", "name", "kept"),
    [
        ("<h2>{n}</h2>", 201, "headings", "headings", 200),
        ("<b id={n}></b>", 5001, "ids", "ids", 5000),
        ("<img src={n}>", 2001, "images", "images", 2000),
        ("<a href={n}" + "x" * 50_000 + "></a>", 45, "links", "links", 41),
        ("<form></form>", 201, "forms", "forms", 200),
    ],
    ids=lambda value: str(value)[:12],
)
def test_caps_are_reported(element, count, want, name, kept):
    found = facts_of("".join(element.format(n=n) for n in range(count)), want).to_dict()
    assert (len(found[name]), found["truncated"]) == (kept, [name])


def test_code_is_whole_or_absent():
    found = facts_of(f"<script>{'é' * (1 << 20)}x</script><script>b</script>", "inline_code")
    assert (found.inline_code.scripts, found.truncated) == (["b"], ["inline_code.scripts"])


def test_json_ld_that_would_parse_into_too_much_is_left_out():
    blocks = ["[" + "{}," * 100_000 + "{}]", "bad", '{"a":1}']
    html = "".join(f"<script type=application/ld+json>{block}</script>" for block in blocks)
    found = facts_of(html, "structured_data")
    assert (found.structured_data.items, found.truncated) == ([{"a": 1}], ["structured_data"])
    assert found.structured_data.invalid[0].position == 1


def test_head_weights():
    html = """<meta http-equiv=Content-Security-Policy content=x><meta charset=utf-8>
    <meta name=viewport><base><title>é</title>
    <link rel=preconnect><script async src=a></script><style>@import "a"</style>
    <script>1</script><link rel=stylesheet><link rel=preload><script type=module></script>
    <link rel=prefetch><script type=application/json></script><body><meta name=late>"""
    elements = facts_of(html, "head").head.elements
    assert [each.weight for each in elements] == [
        -30,
        -20,
        -15,
        -10,
        10,
        20,
        30,
        40,
        50,
        60,
        70,
        80,
        90,
        100,
    ]
    assert (elements[4].text, elements[4].size) == ("é", 2)


GOOD_HEAD = "<title>t</title><meta name=description content=d>"


@pytest.mark.parametrize(
    ("rule", "html", "element"),
    [
        ("render-blocking-script", "<script src=a defer></script><script src=b></script>", 3),
        ("charset-not-early", "<base><meta charset=utf-8>", 3),
        ("too-many-preloads", "<link rel=preload as=image>" * 7, None),
        ("too-many-preconnects", "<link rel=preconnect>" * 5, None),
        ("preload-font-crossorigin", "<link rel=preload as=font>", 2),
        ("preload-missing-as", "<link rel=preload>", 2),
        (
            "preconnect-missing-crossorigin",
            "<link rel=preconnect href=//a><link href=//a/f crossorigin>",
            2,
        ),
        (
            "redundant-dns-prefetch",
            "<link rel=preconnect href=//a><link rel=dns-prefetch href=//a>",
            3,
        ),
        ("inline-style-size", f"<style>{' ' * 14337}</style>", 2),
        ("inline-script-size", f"<script>{' ' * 2049}</script>", 2),
        ("non-absolute-canonical", "<link rel=canonical href=/a>", 2),
        ("non-absolute-og-url", "<meta property=og:url content=/a>", 2),
        ("og-image-missing-dimensions", "<meta property=og:image content=https://a/b>", 2),
        ("viewport-user-scalable", "<meta name=viewport content='maximum-scale=1.0'>", 2),
        ("robots-conflict", "<meta name=robots content=index,noindex>", 2),
        ("empty-title", "<title> </title>", 2),
        (
            "deprecated-twitter-meta",
            "<meta name=twitter:title content=a><meta property=og:title content=a>",
            2,
        ),
    ],
    ids=lambda value: str(value)[:32],
)
def test_head_rules(rule, html, element):
    [issue] = facts_of(GOOD_HEAD + html, "head").head.issues
    assert (issue.rule, issue.element) == (rule, element)
    assert facts_of(GOOD_HEAD + html, Head({rule: "off"})).head.issues == []


def test_head_rules_can_be_tuned():
    rules = {"too-many-preloads": ["info", {"max": 0}], "missing-title": "info"}
    issues = facts_of("<link rel=preload as=image>", Head(rules)).head.issues
    assert [(each.rule, each.severity) for each in issues] == [
        ("too-many-preloads", "info"),
        ("missing-title", "info"),
        ("missing-description", "warn"),
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: inspect("", ["link"]), "'link'"),
        (lambda: inspect("", ["pick"]), "Pick"),
        (lambda: inspect("", scope="a + b"), "scope"),
        (lambda: inspect("", pick={"a": "p:last-child"}), "last-child"),
        (lambda: Links(["inner"]), "'inner'"),
        (lambda: Text(-1), "-1"),
        (lambda: Head({"nope": "off"}), "'nope'"),
        (lambda: Head({"too-many-preloads": ("warn", {"most": 1})}), "max"),
    ],
)
def test_bad_settings_name_their_cause(call, cause):
    with pytest.raises(OptionError, match=cause):
        call()
