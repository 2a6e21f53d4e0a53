"""The servers and the fence of the network's tests, and a small site to crawl."""

import runpy
from pathlib import Path

import pytest

from page2md.batch.crawling.site import crawl as crawl_site
from page2md.net import politeness

shared = runpy.run_path(str(Path(__file__).parents[2] / "net" / "conftest.py"))
network, new_site, site, proxy = (shared[name] for name in ("network", "new_site", "site", "proxy"))


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(politeness, "RETRY_PAUSES", (0, 0))


@pytest.fixture
def page(site):
    """Serves a page with these links. Its title and text are its path, unless `text` is given."""

    def page(path, *links, text=None, head="", **reply):
        anchors = "".join(f"<li><a href='{link}'>Link</a>" for link in links)
        text = text or path
        html = f"<title>{text}</title>{head}<nav>{anchors}</nav><main><p>About {text}.</main>"
        return site.page(path, html, **reply)

    return page


@pytest.fixture
def crawl(site):
    """The paths of a crawl's records, with "!" after those that failed."""

    def crawl(path, **options):
        options = {"allow_hosts": ["127.0.0.1"], "content": "landmark", **options}
        return [
            record["url"].removeprefix(site.url) + "!" * (record["status"] == "error")
            for record in crawl_site(site.url + path, **options)
        ]

    return crawl


@pytest.fixture
def sitemap(site):
    """Serves a sitemap. An entry is a path, or a path and its lastmod."""

    def sitemap(path, *entries, kind="url"):
        pairs = [(entry, "") if isinstance(entry, str) else entry for entry in entries]
        body = "".join(
            f"<{kind}><loc>{site.url}{path}</loc><lastmod>{date}</lastmod></{kind}>"
            for path, date in pairs
        )
        root = "urlset" if kind == "url" else "sitemapindex"
        return site.page(path, f"<{root}>{body}</{root}>", type="application/xml")

    return sitemap
