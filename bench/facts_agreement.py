"""Facts against the same facts computed on html5-parser's tree, and `clean` against its input.

The tree's side shares no code with page2md. Needs the html5 extra.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import html5_parser
from ada_url import join_url
from lxml.etree import strip_tags, tostring
from measure import read_pages

import page2md
from page2md.facts import Facts

PICK = {"times": "time[datetime]", "menu": "nav li > a", "addresses": "address", "main": "main p"}
XPATHS = {
    "times": "//time[@datetime]",
    "menu": "//a[parent::li[ancestor::nav]]",
    "addresses": "//address",
    "main": "//p[ancestor::main]",
}
LEAST_AGREEMENT = 0.99
# html5-parser reads noscript as a browser does with scripts off; page2md, with scripts on.
_NOSCRIPT = re.compile(
    r"(<!--.*?-->|<script\b.*?</script)|(<noscript\b[^>]*>).*?</noscript\s*>", re.I | re.S
)
_C1_CONTROL = re.compile("[\x7f-\x9f]")  # html5-parser makes these U+FFFD, and browsers do not
_REACT_CALL = re.compile(r'\$R([CRS])\("([^"]+)","([^"]+)"')
_LABEL_TEXT = ".//text()[not(ancestor::select or ancestor::textarea or ancestor::datalist)]"
_BUTTON_TYPES = ("submit", "reset", "button", "image")

Node = Any


class Tree:
    """Each kind of fact as docs/facts.md defines it, by XPath."""

    def __init__(self, html: str, url: str) -> None:
        html = _NOSCRIPT.sub(lambda match: match[1] or f"{match[2]}</noscript>", html)
        self.root = html5_parser.parse(html, sanitize_names=False)
        self.served_ids = self._ids()
        for script in self.root.xpath("//script[contains(., '$R')]"):
            for call in _REACT_CALL.findall(script.text):
                self._move(*call)
        for node in self.root.iter("script", "style"):
            node.text = None
        self.labels = {label.get("for"): label for label in self.root.xpath("//label[@for]")[::-1]}
        self.base = self.url = join_url(url, url)
        for href in self.root.xpath("(//base/@href)[1]"):
            self.base = self.absolute(href)

    def _move(self, function: str, first: str, second: str) -> None:
        """What React's $RS(segment, place) and $RC(boundary, segment) do in a browser."""
        names = (second, first) if function == "S" else (first, second)
        found = [node for name in names for node in self.root.xpath("(//*[@id=$n])[1]", n=name)]
        if len(found) < 2:
            return
        place, segment = found
        depth = 0
        if function != "S":
            place.tail = None
            for node in list(place.itersiblings()):
                marker = "" if isinstance(node.tag, str) else node.text
                depth += (marker in ("$", "$?", "$!", "$~", "&")) - (marker in ("/$", "/&"))
                if depth < 0:
                    break
                node.getparent().remove(node)
        segment.tail = place.tail
        place.getparent().replace(place, segment)
        segment.tag = "moved"
        strip_tags(segment.getparent(), "moved")

    def absolute(self, url: str) -> str:
        try:
            return join_url(self.base, url)
        except ValueError:
            return url.strip()

    def links(self) -> list[Any]:
        groups: dict[str, list[Node]] = {}
        for node in self.root.xpath("//*[self::a or self::area][@href]"):
            groups.setdefault(self.absolute(node.get("href")), []).append(node)
        links = [
            (
                url,
                next(filter(None, map(text_of, nodes)), ""),
                self._kind(nodes[0].get("href"), url),
                len(nodes),
                *map(nodes[0].get, ("rel", "target", "aria-label")),
            )
            for url, nodes in groups.items()
        ]
        return sorted(links, key=lambda link: -link[3])

    def _kind(self, href: str, url: str) -> str:
        if href.strip().startswith("#") and url.split("#")[0] == self.url.split("#")[0]:
            return "anchor"
        if not url.startswith(("http://", "https://")):
            return "special"
        return "internal" if _site(url) == _site(self.url) else "external"

    def images(self) -> list[Any]:
        images: dict[str, Any] = {}
        for node in self.root.iter("img"):
            lazy = [node.get(name, "") for name in ("data-src", "data-lazy-src", "data-original")]
            written = [url.strip() for url in [*lazy, node.get("src", "")] if "{" not in url]
            written += _srcset(node.get("data-srcset", ""))[-1:]
            written += _srcset(node.get("srcset", ""))[-1:]
            for url in [url for url in written if url and not url.startswith("data:")][:1]:
                sources = dict.fromkeys(map(self.absolute, _srcset(node.get("srcset", ""))))
                alt, loading = node.get("alt"), node.get("loading")
                details = (alt and words(alt), _pixels(node, "width"), _pixels(node, "height"))
                image = (self.absolute(url), *details, loading and loading.lower(), [*sources][:20])
                images.setdefault(image[0], image)
        return [*images.values()][:2000]

    def headings(self) -> list[Any]:
        nodes = list(self.root.iter("h1", "h2", "h3", "h4", "h5", "h6"))
        counts = Counter(node.tag for node in nodes)
        return [dict(counts), *[(int(node.tag[1]), text_of(node)) for node in nodes[:200]]]

    def ids(self) -> list[Any]:
        return self.served_ids

    def _ids(self) -> list[Any]:
        names = [
            name
            for node in self.root.xpath("//*[@id or @name]")
            for name in (node.get("id"), node.tag == "a" and node.get("name"))
        ]
        return [*dict.fromkeys(filter(None, names))][:5000]

    def meta(self) -> list[Any]:
        metas = self.root.xpath("//meta[@content][not(ancestor::template)]")
        named: dict[str, str] = {}
        properties: dict[str, str] = {}
        for node in metas:
            content = words(node.get("content"))
            name, key = (node.get(each, "").strip().lower() for each in ("name", "property"))
            if key:
                properties.setdefault(key, content)
            if content:
                named = {name: content, key: content} | named
        titles = self.root.xpath("//title[not(ancestor::svg or ancestor::template)]")
        canonical = [
            node.get("href").strip()
            for node in self.root.xpath("//link[normalize-space(@href)]")
            if "canonical" in node.get("rel", "").lower().split()
        ]
        return [
            (titles and text_of(titles[0])) or None,
            words(self.root.get("lang") or self.root.get("xml:lang") or "") or None,
            *map(named.get, ("description", "robots", "viewport", "generator")),
            self.absolute(canonical[0]) if canonical else None,
            self.absolute(named["og:image"]) if "og:image" in named else None,
            *[*properties.items()][:50],
        ]

    def forms(self) -> Iterator[Any]:
        for form in self.root.xpath("//form")[:200]:
            action, method = form.get("action", "").strip(), form.get("method", "").lower()
            yield (
                self.absolute(action) if action else self.url,
                method if method in ("post", "dialog") else "get",
                form.get("id"),
                form.get("name"),
            )
            buttons = []
            for node in form.iter("input", "select", "textarea", "button"):
                kind = node.get("type", "").strip().lower() or "text"
                spoken = words(node.get("aria-label", ""))
                if node.tag == "button":
                    buttons.append(text_of(node) or spoken)
                elif node.tag == "input" and kind in _BUTTON_TYPES:
                    shown = node.get("alt" if kind == "image" else "value", "")
                    buttons.append(words(shown) or spoken)
                else:
                    details = map(node.get, ("name", "id", "autocomplete", "placeholder"))
                    label = self._label(node, kind) or spoken or None
                    yield node.tag, kind, *details, node.get("required") is not None, label
            yield buttons

    def _label(self, field: Node, kind: str) -> str:
        labels = [self.labels[name]] if (name := field.get("id")) and name in self.labels else []
        if kind != "hidden":
            labels += field.xpath("ancestor::label[not(string(@for))][1]")
        texts = [words("".join(label.xpath(_LABEL_TEXT)))[:2000] for label in labels]
        return next(filter(None, texts), "")

    def selected(self) -> list[Any]:
        return [
            (key, node.tag, sorted(node.attrib.values()), text_of(node))
            for key, path in XPATHS.items()
            for node in self.root.xpath(path)[:200]
        ]


def words(text: str) -> str:
    return " ".join(text.split())


def text_of(node: Node) -> str:
    return words(tostring(node, method="text", encoding=str, with_tail=False))[:2000]


def _site(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _srcset(value: str) -> list[str]:
    urls = re.findall(r"[\s,]*(\S*[^\s,])(?:,+(?=\s|$)|\s[^,]*|$)", value, re.ASCII)
    return [url for url in urls if not url.startswith("data:")]


def _pixels(node: Node, name: str) -> int | None:
    match = re.fullmatch(r"\s*\+?(\d+)[^%]*", node.get(name, ""))
    return int(match[1]) if match else None


def _values(item: object, names: str) -> tuple[Any, ...]:
    return tuple(getattr(item, name) for name in names.split())


def _forms(facts: Any) -> Iterator[Any]:
    for form in facts.forms:
        yield _values(form, "action method id name")
        for field in form.fields:
            yield _values(field, "tag type name id autocomplete placeholder required label")
        yield form.buttons


OURS: dict[str, Callable[[Any], Any]] = {
    "links": lambda facts: [
        _values(link, "url text kind count rel target aria_label") for link in facts.links
    ],
    "images": lambda facts: [
        _values(image, "url alt width height loading sources") for image in facts.images
    ],
    "headings": lambda facts: [
        {name: count for name, count in facts.heading_counts.items() if count},
        *[_values(heading, "level text") for heading in facts.headings],
    ],
    "ids": lambda facts: facts.ids,
    "meta": lambda facts: [
        *_values(facts.meta, "title language description robots viewport generator"),
        *_values(facts.meta, "canonical og_image"),
        *facts.meta.properties.items(),
    ],
    "forms": _forms,
    "selected": lambda facts: [
        (key, element.tag, sorted(element.attributes.values()), element.text)
        for key, elements in facts.selected.items()
        for element in elements
    ],
}


def differences(facts: Facts, tree: Tree) -> Iterator[tuple[str, str]]:
    """For each kind that differs in any field or in its order, the first difference."""
    for kind, ours in OURS.items():
        for one, other in zip_longest(ours(facts), getattr(tree, kind)()):
            if one != other:
                yield kind, f"\n    page2md {one!r:.300}\n    tree    {other!r:.300}"
                break


def _markdown(html: bytes) -> list[str]:
    return [page2md.convert(html, content=content).markdown for content in ("main", "all")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of pages, such as WCXB's dev split")
    parser.add_argument("--every", type=int, default=1, help="take only every nth page")
    arguments = parser.parse_args()
    pages = read_pages(arguments.pages, arguments.every)
    misses: Counter[str] = Counter()
    pages_missed = unchanged = 0
    for number, page in enumerate(pages):
        html = _C1_CONTROL.sub("\ufffd", page.html.decode(errors="replace"))
        facts = page2md.inspect(html, OURS.keys() - {"selected"}, base_url=page.url, pick=PICK)
        found = dict(differences(facts, Tree(html, page.url)))
        pages_missed += bool(found)
        cleaned = "".join(page2md.clean(page.html)).encode()
        unchanged += cleaned == page.html
        if cleaned != page.html and _markdown(cleaned) != _markdown(page.html):
            found["clean"] = "the Markdown differs"
        misses.update(found.keys())
        for kind, difference in found.items():
            print(f"page {number * arguments.every} ({page.url}), {kind}: {difference}")
    for kind, missed in {
        **{kind: misses[kind] for kind in (*OURS, "clean")},
        "all seven": pages_missed,
    }.items():
        print(f"{kind}: {len(pages) - missed} of {len(pages)} ({1 - missed / len(pages):.1%})")
    print(f"clean gave the very same bytes for {unchanged}")
    worst = max(misses[kind] for kind in OURS) / len(pages)
    sys.exit(1 - worst < LEAST_AGREEMENT or misses["clean"] > 0)


if __name__ == "__main__":
    main()
