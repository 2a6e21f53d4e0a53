import tracemalloc

import pytest

import page2md
from page2md.css import (
    Color,
    Source,
    color_distance,
    colors_in,
    parse_color,
    read_declarations,
    read_styles,
    sources_of,
    to_hex,
)


@pytest.mark.parametrize(
    ("value", "color"),
    [
        ("#F008", Color(255, 0, 0, 0.533)),
        (" RebeccaPurple ", Color(102, 51, 153)),
        ("rgb(300 50% 0 / 50%)", Color(255, 128, 0, 0.5)),
        ("hsla(120, 100%, 25%, 1)", Color(0, 128, 0)),
        ("oklch(62.8% 0.2577 29.23)", Color(255, 0, 0)),
        ("oklab(0.452 -0.0325 -0.3115)", Color(0, 0, 255)),
        *[
            (bad, None)
            for bad in (
                "",
                "currentcolor",
                "color-mix(in srgb, red, blue)",
                "color()",
                "#12",
                "red 1",
            )
        ],
    ],
)
def test_parse_color(value, color):
    assert parse_color(value) == color


def test_color_functions():
    value = "url(red.png), linear-gradient(red, #00f), var(--a, green) 'blue'"
    assert [to_hex(color) for color in colors_in(value)] == ["#ff0000", "#0000ff"]
    assert color_distance("black", "white") == pytest.approx(100, abs=0.01)
    assert color_distance("red", "blue") == pytest.approx(176.3, abs=0.1)


def test_declarations():
    css = """\ufeff/* a{b:c} */ @layer x { @media print { a { COLOR: red !important;
    b:hover { content: "};" } } } }
    @keyframes k { to { top: 0 } } p { *zoom: 1; top: 1px"""
    assert [
        (each.selector, each.property, each.value, each.important, each.at_rules)
        for each in read_declarations(css)
    ] == [
        ("a", "color", "red", True, ("@layer x", "@media print")),
        ("b:hover", "content", '"};"', False, ("@layer x", "@media print")),
        ("p", "top", "1px", False, ()),
    ]


def test_variables_and_colors():
    found = read_styles(
        [
            {
                "css": "a{color:var(--a,green);border:1px solid rgb(var(--rgb)/.5);"
                "fill:tan;grid-area:red}",
                "origin": "one",
            },
            ":root{--a:var(--b);--b:red;--rgb:0 0 255}"
            " @media print{:root{--b:black}} .dark{--b:white}",
        ]
    )
    assert [(each.hex, each.alpha, each.variable, each.origin) for each in found.colors] == [
        ("#ff0000", 1, "--a", "one"),
        ("#0000ff", 0.5, "--rgb", "one"),
        ("#d2b48c", 1, None, "one"),
    ]
    variable = found.variables["--b"]
    assert (len(variable.definitions), variable.uses, variable.color) == (3, 1, "#ff0000")


def test_fonts_faces_and_imports():
    found = read_styles(
        [
            Source("""@import "a.css"; @import url(b.css) print; html{--f:"A, B",serif;--w:700}
    @font-face{font-weight:700;font-family:"A"}
    @font-face{font-family:B C;src:url(b);font-display:swap}
    a{font:var(--w) 1em/2 var(--f)} b{font:bold large Times New Roman}
    i{font:menu;font-family:inherit}""")
        ]
    )
    assert [(each.stack, each.variable) for each in found.fonts] == [
        (["A, B", "serif"], "--f"),
        (["Times New Roman"], None),
    ]
    assert [(each.family, each.weight, each.display, each.src) for each in found.font_faces] == [
        ("A", "700", None, None),
        ("B C", None, "swap", "url(b)"),
    ]
    assert found.imports == ["a.css", "b.css"]


def test_a_pages_own_css():
    styles = page2md.inspect(
        "<style id=s>a{color:red}</style><p id=x style=color:red>", ["styles"]
    ).styles
    assert [(each.selector, each.origin) for each in read_styles(sources_of(styles)).colors] == [
        ("a", "inline#s"),
        ("p#x", "attribute"),
    ]


@pytest.mark.parametrize(
    "bad",
    [
        "a{" * 3000,
        "a{color:" + "f(" * 3000,
        "a{top:" + "9" * 5000 + ";color:oklch(1e999 1e999 1e999)}",
        ":root{--a:var(--a);color:var(--a)}",
        ":root{"
        + "".join(f"--v{n}:var(--v{n + 1},) var(--v{n + 1},);" for n in range(30))
        + "color:var(--v0)}",
    ],
    ids=len,
)
def test_bad_css_costs_only_itself(bad):
    assert [each.hex for each in read_styles(["b{color:red}" + bad]).colors] == ["#ff0000"]


def test_a_sheet_is_cut_only_at_its_own_braces_and_semicolons():
    css = r"""a[b="{"]{background:url(x;}'.png);--m:{top:0;left:0};content:"\";}";/*;}*/top:f(;})}
    .c\{{left:0}}@font-face{font-family:F"""
    assert [(each.selector, each.property) for each in read_declarations(css)] == [
        *[('a[b="{"]', name) for name in ("background", "--m", "content", "top")],
        (r".c\{", "left"),
        (None, "font-family"),
    ]
    assert read_styles(css).font_faces[0].family == "F"


LONG = "x " * 900


def test_a_long_variable_is_resolved_once_for_all_its_uses():
    uses = "".join(f".c{n}{{color:var(--a)}}" for n in range(2000))
    found = read_styles(f":root{{--a:{LONG} red}}{uses}")
    assert (len(found.colors), found.truncated) == (2000, [])


@pytest.mark.parametrize(
    ("value", "rule"),
    [
        (LONG + "red", ".c{n}{{--own:1;color:var(--a)}}"),
        (LONG + "red", ".c{{color:var(--a,{n})}}"),
        (f'"{LONG * 5}"', ".c{n}{{font-family:var(--a)}}"),
    ],
    ids=["scopes", "spellings", "fonts"],
)
def test_what_variables_expand_to_is_bounded(value, rule):
    uses = "".join(rule.format(n=n) for n in range(1000))
    found = read_styles(f":root{{--a:{value}}}{uses}b{{color:blue}}")
    assert found.truncated == ["variables"]
    assert 10 < len(found.colors + found.fonts) < 250
    assert found.colors[-1].hex == "#0000ff"


@pytest.mark.parametrize(
    ("css", "truncated"),
    [
        ("@layer x{" + "a b>c{margin:0 1px;top:0}" * 4000 + "}", []),
        ("a{margin:" + "0 " * 50_000 + "}", ["css"]),
        ("a{src:url(" + "0" * 100_000 + ")}", []),
    ],
    ids=["rules", "declaration", "url"],
)
def test_a_large_sheet_is_not_parsed_whole(css, truncated):
    tracemalloc.start()
    try:
        found = read_styles(css + "b{color:red}")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (len(found.colors), found.truncated) == (1, truncated)
    assert peak < 15 * len(css)
