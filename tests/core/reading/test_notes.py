import pytest

CASES = {
    "bare anchor": ("<p>a<sup><a href=#n>1</a></sup></p><a name=n></a><p>b<p>c", "a[^1]\n\nb\n\nc"),
    "coded id": (
        "<p>a<sup><a href=#%C3%A9>1</a></sup><p id=é>b <a href=#r>↩2</a>",
        "a[^1]\n\n[^1]: b",
    ),
    "kramdown": (
        "<p>a<sup id=fnref:x><a href=#fn:x class=footnote>1</a></sup></p><div class=footnotes>"
        "<ol><li id=fn:x><p>b&nbsp;<a href=#fnref:x>↩</a></li></ol></div>",
        "a[^1]\n\n[^1]: b",
    ),
    "sphinx": (
        "<p>a<a class=footnote-reference href=#f>[1]</a></p>"
        "<aside class=footnote id=f role=note><span class=label>[<a href=#r>1</a>]</span><p>b"
        "</aside>",
        "a[^1]\n\n[^1]: b",
    ),
    "term": (
        "<p>a<a class=footnote-reference href=#f>1</a></p><dl class=footnote>"
        "<dt class=label id=f><a href=#r>1</a><dd><p>b</dl>",
        "a[^1]\n\n[^1]: b",
    ),
    "docutils": (
        "<p>a<a class=footnote-reference href=#f>[1]</a></p><table class=footnote id=f><tr>"
        "<td class=label><a href=#r>[1]</a><td>b</table>",
        "a[^1]\n\n[^1]: b",
    ),
    "asciidoctor": (
        "<p>a<sup class=footnote>[<a href=#d>1</a>]</sup></p><div class=footnote id=d>"
        "<a href=#r>1</a>. b</div>",
        "a[^1]\n\n[^1]: b",
    ),
    "word": (
        "<p>a<a href=#_ftn1 name=_ftnref1>[1]</a></p><div><p><a href=#_ftnref1 name=_ftn1>[1]"
        "</a> b</div><p>c",
        "a[^1]\n\n[^1]: b\n\nc",
    ),
    "one number twice": (
        "<p>a<sup><a href=#x>1</a></sup> b<sup><a href=#y>1</a></sup><p id=x>c<p id=y>d",
        "a[^1] b[^2]\n\n[^1]: c\n\n[^2]: d",
    ),
    "no mark": ("<ol class=footnotes><li id=fn1>b <a href=#fnref1>↩</a></ol>", "1. b"),
    "another page": ("<p>a<sup><a href=/p#n>1</a></sup>", "a<sup>[1](/p#n)</sup>"),
    "notes in one paragraph": (
        "<p>a<sup><a href=#n1>1</a></sup><sup><a href=#n2>2</a></sup><p><a id=n1></a>1. b<br>"
        "<a id=n2></a>[2] c",
        "a[^1][^2]\n\n[^1]: b\n\n[^2]: c",
    ),
    "note that starts with a dot": (
        "<p>a<sup><a href=#n1>1</a></sup><p id=n1><a href=#r>1</a> .5 mg",
        "a[^1]\n\n[^1]: .5 mg",
    ),
    "note that starts with another number": (
        "<p>a<sup><a href=#n1>1</a></sup><p id=n1>1.5 mg",
        "a[^1]\n\n[^1]: 1.5 mg",
    ),
    "label that is a word": (
        "<p>a<sup><a href=#n1>1</a></sup><p id=n1><span class=label>Source</span> b",
        "a[^1]\n\n[^1]: Source b",
    ),
    "raised numbers, and an isotope": (
        "<p>a<sup><a href=#m>1</a></sup> b<sup><a href=#n>2</a></sup><p><a name=m>"
        "</a><sup>1</sup> c<br><a name=n></a><sup>14</sup>C",
        "a[^1] b[^2]\n\n[^1]: c\n\n[^2]: <sup>14</sup>C",
    ),
    "notes parted by two breaks": (
        "<p>a<sup><a href=#m>1</a></sup> b<sup><a href=#n>2</a></sup><p><a id=m>"
        "</a>[1] c<br><br><a id=n></a>[2] d",
        "a[^1] b[^2]\n\n[^1]: c\n\n[^2]: d",
    ),
    "notes on one line": (
        "<p>a<sup><a href=#m>1</a></sup> b<sup><a href=#n>2</a></sup><p><sup "
        "id=m>1</sup> c <sup id=n>2</sup> d",
        "a[^1] b[^2]\n\n[^1]: c\n\n[^2]: d",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown


def test_citations_off_drops_marks_and_notes(read):
    html = (
        "<p>a<sup><a href=#n>1</a></sup> b<sup>[citation needed]</sup> 2<sup>3</sup></p>"
        "<ol><li id=n>c</ol><p>d"
    )
    assert read(html, citations=False) == "a b 2<sup>3</sup>\n\nd"
