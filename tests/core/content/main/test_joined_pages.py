import gzip
import json
import re
from collections import Counter

import lxml.html

import page2md


def kept_words(html):
    return Counter(re.findall(r"\w+", page2md.convert(html, links=False, images=False).markdown))


def documentation_pages(split):
    for path in sorted(split.glob("ground-truth/*.json")):
        kind = json.loads(path.read_bytes()).get("_internal", {}).get("page_type")
        if (kind.get("primary") if isinstance(kind, dict) else kind) == "documentation":
            html = gzip.decompress((split / "html" / f"{path.stem}.html.gz").read_bytes())
            yield html.decode(errors="replace")


def content_of(html):
    """What the page's main element holds, or else its body."""
    page = lxml.html.document_fromstring(html.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    (root, *_) = page.xpath("//main | //*[@role='main']") or [page.body]
    root.tag = "div"
    root.attrib.clear()
    return lxml.html.tostring(root, encoding="unicode", with_tail=False)


def test_manuals_joined_into_one_page_keep_what_they_keep_apart(shared):
    contents = [content_of(html) for html in documentation_pages(shared / "data/wcxb/dev")]
    apart = sum((kept_words(f"<main>{content}</main>") for content in contents), Counter())
    joined = kept_words(f"<main>{''.join(contents)}</main>")
    assert len(contents) == 91
    assert (joined & apart).total() / apart.total() >= 0.98
