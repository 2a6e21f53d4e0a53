"""Pages with the proportions of real ones, for `training.py`: much script, deep wrappers with many
classes, menus of links and icons, and a little prose. They are seeded, so each build counts alike.
"""

import json
import random

WORDS = """the of and to in a is that for it with as was on by tide harbour ferry engineers winter
    crossing council repair survey current 2026 14 Ada Marsh North don’t café, end. (aside) "quoted"
    well-known it's &amp; &nbsp; &#8217; — question? $5 Приливы 潮汐""".split()  # noqa: SIM905
OTHER_SCRIPTS = ["и в не на паром зимой гавань, мост.", "的 了 在 潮汐 渡轮 港口， 冬天。"]
CLASSES = """container row col-md-6 flex items-center text-sm menu-item nav-link site-header card
    card__title wp-block-group btn btn-primary icon active has-children px-4 widget sidebar footer
    entry-content post-meta share-buttons related elementor-widget css-1x9k2fq""".split()  # noqa: SIM905
ATTRIBUTES = [
    *['data-id="a81f3c"', 'data-testid="item"', 'role="presentation"', 'tabindex="-1"'],
    *['style="margin-top:0;color:#333"', 'aria-label="More about this"', "data-open"],
    *[
        'style="display: block; font-size: 14px; width: 100%"',
        "data-kind='a'",
        'aria-hidden="true"',
    ],
    *['id="block-17"', 'data-analytics-event="{&quot;kind&quot;:1}"'],
]
SCRIPT = 'for(var i=0;i<n.length;i++){t[i]=e("item",{key:"value",list:[1,2,3]})}' + "a.b(c);" * 60

# Each stands for a kind of markup that many pages have a little of. Words replace the %s.
RARER = [
    '<dl><dt id="f"><code>f</code>(<em>x</em>)<a class="headerlink" href="#f">¶</a><dd><p>%s</dl>',
    '<div class="admonition note"><p class="admonition-title">Note</p><p>%s</p></div>',
    '<p>%s<sup><a href="#fn1">1</a></sup></p><ol class="footnotes"><li id="fn1">See [a].</ol>',
    '<h3><button aria-expanded="false">Why?</button></h3><div class="faq" hidden><p>%s</div>',
    '<div class="modal" aria-hidden="true"><p>%s</div><span class="sr-only">Skip</span>',
    '<img src="data:," data-src="/a (1).png" alt="%s"><noscript><img src="/a.png"></noscript>',
    '<p><b>Note: </b><i>%s</i>* a_b <a href="../b?c=1&amp;d=2">www.example.com</a></p><hr>',
    '<iframe src="https://example.org/v" title="%s"></iframe><template><p>a</p></template>',
    '<div><template shadowrootmode="open"><p><slot></slot></p></template>%s</div>',
    '<details><summary>More</summary><ol start="3"><li>%s<li><p>b</ol></details>',
    '<table><tr><td><div><p>%s</div><td><ul><li><a href="/">a</a></ul></table>',
    '<div class="hidden md:block"><label>%s</label><button>Close</button></div>',
    '<!--$?--><template id="B:0"></template>…<!--/$--><div hidden id="S:0"><p>%s</p></div>',
]


class PageMaker:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._lexicon = self._chance.choice([WORDS] * 8 + [text.split() for text in OTHER_SCRIPTS])
        self._indent = self._chance.choice(["", "", "\n", "\n\t\t\t", "\n" + " " * 20, "\r\n  "])
        self._classes = [self._some(CLASSES, 1, 2) + f" boxItem-{n}" * (n % 3) for n in range(150)]

    def page(self) -> str:
        title = self._words(6)
        part = self._chance.choice([self._block] * 4 + [self._post, self._offer])
        blocks = self._byline() + "".join(part() for _ in range(self._chance.randint(10, 60)))
        cards = "".join(self._card() for _ in range(self._chance.randint(3, 25)))
        return (
            f"<!DOCTYPE html>\n<html lang=en>\n<head>{self._head(title)}</head><body>"
            + self._tag("header", self._tag("nav", self._menu(2)))
            + self._wrapped(self._tag("main", f"<article><h1>{title}</h1>{blocks}</article>"))
            + self._tag("aside", cards)
            + self._tag("footer", self._menu(1) + self._form())
            + f"<!-- {title} --><script>{SCRIPT * 60}</script></body></html>"
        )

    def _head(self, title: str) -> str:
        article = {"@type": "Article", "headline": title, "author": {"name": "Ada Marsh"}}
        dated = {**article, "datePublished": "2026-03-05T09:00:00Z"}
        data = json.dumps(self._chance.choice([dated, article, {"@type": "WebSite"}]))
        names = ["description", "viewport", "robots", "twitter:card", "og:title", "og:image"]
        return (
            f'<meta charset="utf-8"><title>{title} | Estuary Post</title>'
            + "".join(self._meta(name) for name in names * 3)
            + "".join(f'<link rel="stylesheet" href="{self._url()}">\n' for _ in range(20))
            + f'<script type="application/ld+json">{data}</script>'
            + f"<style>{'.card>a{margin:0 auto;color:#333}' * 600}</style>"
            + f'<script src="{self._url()}" defer></script><script>{SCRIPT * 4}</script>' * 12
        )

    def _meta(self, name: str) -> str:
        return (
            f'<meta {"property" if ":" in name else "name"}="{name}" content="{self._words(8)}" />'
        )

    def _byline(self) -> str:
        marked = '<span class="author">Ada Marsh</span> <time datetime="2026-03-05">5 March</time>'
        return f"<p>{self._chance.choice([marked, 'By Ada Marsh, March 5, 2026', ''])}</p>"

    def _post(self) -> str:
        name = f"tern{self._chance.randrange(9)}"
        who = f'<a class="username" href="/user/{name}">{name}</a><div>Posts: 412</div>'
        said = f"<time>2 Mar 2026, 9:41</time></div><div class=text>{self._prose(3)}</div>"
        return f'<div class="post"><div class="by">{who}</div><div>{said}{self._link()}</div>'

    def _offer(self) -> str:
        price = f'<span class="price">${self._chance.randrange(200)}.99</span>'
        return f'<div class="item">{self._image()}<h3>{self._link()}</h3><p>{price}</p></div>'

    def _menu(self, depth: int) -> str:
        items = [
            self._tag("li", self._link() + (self._menu(depth - 1) if depth and number % 2 else ""))
            for number in range(self._chance.randint(3, 8))
        ]
        menu = self._tag("ul", "".join(items))
        return f"<div hidden>{menu}</div>" if self._chance.random() < 0.1 else self._wrapped(menu)

    def _card(self) -> str:
        button = self._tag("button", self._icon() + self._tag("span", "Share"))
        parts = [self._image(), self._tag("h3", self._link()), self._prose(1), button]
        return self._wrapped("".join(map(self._wrapped, parts)))

    def _block(self) -> str:
        kind = self._chance.randrange(30)
        if kind < 5:
            return self._tag("h2", self._words(5))
        if kind < 8:
            return f"<ul>{''.join(f'<li>{self._prose(1)}</li>' for _ in range(4))}</ul>"
        if kind < 10:
            return self._tag("figure", f"{self._image()}<figcaption>{self._words(9)}</figcaption>")
        if kind == 10:
            row = "".join(self._tag("td", self._words(2)) for _ in range(3))
            return f"<table><tr><th>A<th>B<th>C{f'<tr>{row}</tr>' * 5}</table>"
        if kind == 11:
            line = '<span class="k">if</span> a &lt; <span class="n">b_c</span>:\n'
            return f'<pre><code class="language-python">{line * 8}</code></pre>'
        if kind > 23:
            return self._chance.choice(RARER) % self._words(20)
        if kind == 12:
            return f"<blockquote><p>{self._prose(2)}<br>{self._words(2)}</p></blockquote>"
        return f"<p>{self._prose(self._chance.randint(1, 4))}</p>{self._indent}"

    def _prose(self, sentences: int) -> str:
        styles = ["", "", "", "", "strong", "em", "code", "span", "a"]
        parts = []
        for style in self._chance.choices(styles, k=sentences):
            styled = f"<{style}>{self._words(2)}</{style}>" if style else ""
            parts.append(f"{self._words(14)} {self._link() if style == 'a' else styled}.")
        return " ".join(parts)

    def _form(self) -> str:
        options = "".join(f'<option value="{n}">{self._words(1)}</option>' for n in range(12))
        fields = f'<label>Email</label><input type="email" name="to"><select>{options}</select>'
        return self._tag("form", fields)

    def _link(self) -> str:
        text = self._words(3)
        if self._chance.random() < 0.3:
            text = self._tag("span", text) + self._icon()
        return self._tag("a", text, f' href="{self._url()}"')

    def _image(self) -> str:
        sources = f'src="{self._url()}.jpg" srcset="{self._url()} 300w, {self._url()} 900w"'
        return f'<img {sources} alt="{self._words(4)}" width="640" height="480" loading="lazy">'

    def _icon(self) -> str:
        path = f'<path fill="none" d="{"M12 2.5l3.1 6.3" * self._chance.randint(2, 40)}"/>'
        svg = f'<svg viewBox="0 0 24 24"><g>{path * 2}</g></svg>'
        hidden = svg.replace(">", ' aria-hidden="true">', 1)
        return self._chance.choice([svg, hidden, '<i class="fa fa-angle-down"></i>'])

    def _url(self) -> str:
        start = self._chance.choice(["/", "/", "https://example.com/", "https://example.org/", "#"])
        return start + "/".join(self._chance.choices(CLASSES, k=3))

    def _wrapped(self, content: str) -> str:
        for _ in range(self._chance.randrange(4)):
            content = self._tag("div", content)
        return content + "<!-- end -->" * (self._chance.random() < 0.3)

    def _tag(self, name: str, content: str, attributes: str = "") -> str:
        if self._chance.random() < 0.8:
            attributes += f' class="{self._chance.choice(self._classes)}"'
        if self._chance.random() < 0.3:
            attributes += " " + self._some(ATTRIBUTES, 1, 3)
        return f"<{name}{attributes}>{self._indent}{content}</{name}>{self._indent}"

    def _words(self, count: int) -> str:
        """Common words come first in the list, and are chosen more often."""
        weights = [1 / rank**1.5 for rank in range(2, len(self._lexicon) + 2)]
        return " ".join(self._chance.choices(self._lexicon, weights, k=count)).capitalize()

    def _some(self, choices: list[str], fewest: int, most: int) -> str:
        return " ".join(self._chance.sample(choices, self._chance.randint(fewest, most)))
