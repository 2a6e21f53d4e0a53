"""Crawls of small sites, through `page2md.crawl`."""

import gzip
import sqlite3
from collections import Counter

import pytest

import page2md
from page2md import OptionError, convert_many
from page2md.batch.crawling.frontier import Frontier
from page2md.batch.crawling.site import crawl as crawl_site


def canonical(url):
    return f"<link rel=canonical href='{url}'>"


def refresh(content):
    return f"<meta http-equiv=Refresh content='{content}'>"


def requested(site):
    return [path for path in site.paths if not path.endswith(("robots.txt", "sitemap.xml"))]


def test_records_are_those_of_a_batch(site, page):
    url, options = page("/", "a"), {"allow_hosts": [site.host]}
    for more in ({}, {"want": ["links"]}):
        [crawled], [listed] = (
            crawl_site(url, **options, **more),
            convert_many(url, **options, **more),
        )
        for record in (crawled, listed):
            del record["captured_at"]
            record["metadata"].pop("captured_at", None)
        assert crawled == listed


def test_links_are_followed_breadth_first_within_the_folder(site, new_site, page, crawl):
    other = new_site()
    page("/docs/", "a", "b", "/blog/", "/docs2", other.url + "/docs/c", "mailto:a@a.test")
    page("/docs/a", "deep/", "b"), page("/docs/b", "./"), page("/docs/deep/", "../a")
    assert crawl("/docs/") == requested(site) == ["/docs/", "/docs/a", "/docs/b", "/docs/deep/"]
    assert other.connections == 0


def test_links_count_whatever_is_converted(page, crawl):
    page("/", "a", head="<link rel=next href=b>"), page("/a"), page("/b")
    assert crawl("/", select="p", exclude="nav", links=False) == ["/", "/b", "/a"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_page_comes_once_and_is_asked_for_once(jobs, site, page, crawl):
    site.protocol = "HTTP/1.1"
    spellings = ["a#x", "a?utm_source=1", "%61", "old", "soon", "d/", "d/index.html", "index.html"]
    page("/", "a", *spellings, "moved", "b")
    page("/a"), page("/b"), page("/d/"), page("/c")
    site.redirect("/old", "/a#y"), site.redirect("/moved", "/b", 301)
    page("/soon", head=refresh("3; url=c"))
    assert crawl("/", jobs=jobs) == ["/", "/a", "/d/", "/b", "/c"]
    assert set(Counter(site.paths).values()) == {1}
    assert site.connections == 1


def test_index_html_is_tried_if_its_folder_is_not_served(site, page, crawl):
    page("/", "d/", "d/index.html"), page("/d/index.html")
    assert crawl("/") == ["/", "/d/index.html"]


def test_the_same_html_at_nearly_the_same_address_comes_once(site, page, crawl):
    page("/", "a", "a/", "a.html", "a?session=1", "a?page=2", "b", "a.md", "notes.md", "a.txt")
    for path in ("/a", "/a/", "/a.html", "/a?session=1", "/b"):
        page(path, text="Tides")
    page("/a?page=2", text="More tides")
    site.page("/a.md", "# Tides", type="text/markdown")
    site.page("/notes.md", "# Notes", type="text/markdown")
    site.page("/a.txt", "Tides", type="text/plain")
    assert crawl("/") == ["/", "/a", "/a?page=2", "/b", "/notes.md"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_links_of_a_markdown_page_are_followed(encoding, site, page, crawl):
    markdown = (
        f"- [a](a#top)\n    - [b](b.md)\n\n[c], <{site.url}/d>, {site.url}/e. [f](<f g>)\n"
        "<a class=x href='h'>h</a> [i](i?a&amp;copy=1) ![no](no) `[no](no)`\n\n"
        f"    [no](no)\n\n```\n{site.url}/no\n```\n\n[c]: c\n"
    )
    site.page("/llms.txt", markdown.encode(encoding), type="text/plain")
    site.page("/b.md", "[deeper](z)", type="text/markdown")
    pages = ["/d", "/e", "/f%20g", "/h", "/i?a&copy=1", "/c", "/z"]
    for path in ["/a", "/no", *pages]:
        page(path)
    assert crawl("/llms.txt") == ["/llms.txt", "/a", "/b.md", *pages]


def test_a_markdown_page_with_too_many_links_says_so(site, page, monkeypatch):
    monkeypatch.setattr("page2md.batch.crawling.markdown_leads.MAX_LEADS", 1)
    page("/a"), page("/b")
    url = site.page("/index.md", "[a](a) [b](b)", type="text/markdown")
    start, only = page2md.crawl(url, allow_hosts=["127.0.0.1"])
    assert (start["warnings"][0]["code"], only["title"]) == ("too-many-links", "/a")


def test_markdown_and_html_are_one_page_in_either_order_but_only_by_a_title(site, page, crawl):
    page("/", "a.md", "a.html", "a?page=2", "b.md", "b/index.md")
    page("/a.html", text="Tides"), page("/a?page=2", text="Tides")
    for path, text in {"/a.md": "# Tides", "/b.md": "One", "/b/index.md": "Two"}.items():
        site.page(path, text, type="text/markdown")
    assert crawl("/") == ["/", "/a.md", "/a?page=2", "/b.md", "/b/index.md"]


def test_a_crawl_that_finds_no_page_says_why(site, page):
    [record] = page2md.crawl(page("/", "a"), match="b", allow_hosts=["127.0.0.1"])
    assert (record["url"], record["status"]) == (site.url + "/", "error")
    assert record["error"].startswith("found no page: skipped")


def test_a_frontier_that_cannot_be_opened_gives_the_cause(tmp_path):
    with pytest.raises(sqlite3.OperationalError, match="unable to open"):
        Frontier(tmp_path / "missing" / "frontier", 0)


@pytest.mark.parametrize("links", [("a", "print"), ("print", "a"), ("print",)])
@pytest.mark.parametrize("front_matter", [False, True])
def test_a_copy_gives_way_to_its_canonical_page(links, front_matter, page, crawl):
    page("/", *links), page("/a", text="Tides"), page("/more")
    page("/print", "more", text="Tides", head=canonical("/a"))
    assert crawl("/", front_matter=front_matter) == ["/", "/a", "/more"]


def test_copies_of_a_page_on_another_site_come_once(page, crawl):
    page("/", "a", "b")
    for path in ("/a", "/b"):
        page(path, text="Tides", head=canonical("https://elsewhere.test/tides"))
    assert crawl("/") == ["/", "/a"]


def test_a_wrong_canonical_link_loses_no_page(site, page, crawl):
    page("/", "a", "b", "t", "t?page=2")
    page("/a", head=canonical("/")), page("/b", head=canonical("/gone"))
    for path in ("/t", "/t?page=2"):
        site.page(path, f"<title>Thread</title>{canonical('/t')}<p>The posts of {path}")
    assert sorted(crawl("/")) == ["/", "/a", "/b", "/t", "/t?page=2"]


def test_a_page_that_refreshes_late_or_to_itself_is_kept(page, crawl):
    (
        page("/", "a", head=refresh("900; url=/out")),
        page("/a", head=refresh("0; url=a")),
        page("/out"),
    )
    assert crawl("/") == ["/", "/a", "/out"]


def test_the_start_may_move(site, new_site, page, crawl):
    page("/docs/", head=refresh("0;URL=v2/")), page("/docs/v2/", "../v1/", "/"), page("/docs/v1/")
    assert crawl("/docs/") == ["/docs/v2/", "/docs/v1/"]
    old = new_site().redirect("/docs/", site.url + "/docs/v2/")
    assert len(list(crawl_site(old, allow_hosts=["127.0.0.1"]))) == 2


def test_dead_links_and_other_files_are_skipped_and_failures_are_records(site, page, crawl):
    page("/docs/", "gone", "report", "a.png", "private", "out", "broken", "locked")
    site.page("/robots.txt", "User-agent: *\nDisallow: /docs/private")
    site.page("/docs/report", b"%PDF", type="application/pdf")
    site.redirect("/docs/out", "/elsewhere")
    page("/docs/broken", status=500), page("/docs/locked", status=401)
    assert crawl("/docs/") == ["/docs/", "/docs/broken!", "/docs/locked!"]
    assert not {"/docs/a.png", "/docs/private", "/elsewhere"} & set(site.paths)


def test_a_crawl_stops_when_the_whole_site_fails_but_not_for_a_broken_part(site, page, crawl):
    names = [f"/{number}" for number in range(25)]
    page("/", *names, "last"), page("/last")
    for name in names:
        page(name, status=500)
    assert crawl("/")[-1] == "/last"
    site.route("/0", lambda request: (page("/", status=401), request.reply(status=401)))
    with pytest.warns(UserWarning, match="no longer serves its pages: .* 401"):
        assert len(crawl("/")) == 11


def test_a_start_that_fails_is_an_error_record(site, page, crawl):
    site.page("/report", b"%PDF", type="application/pdf")
    assert (crawl("/gone"), crawl("/report")) == (["/gone!"], ["/report!"])
    site.connections = 0
    [record] = crawl_site(site.url)
    assert ("loopback" in record["error"], site.connections) == (True, 0)


def test_globs_narrow_the_crawl(site, page, crawl):
    page("/", "api/a", "api/old/b", "blog/c", "api/moved")
    page("/api/a"), page("/api/old/b"), page("/blog/c"), site.redirect("/api/moved", "/api/old/b")
    assert crawl("/", match="/api/*", skip=["old"]) == ["/api/a"]
    assert requested(site) == ["/", "/api/a", "/api/moved"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_depth_and_max_pages_end_a_calendar(jobs, site, page, crawl):
    for month in range(50):
        page(f"/?m={month}", f"?m={month + 1}", f"?m={month + 2}")
    with pytest.warns(UserWarning, match="stopped at 4 pages; raise `max_pages`"):
        assert (
            crawl("/?m=0", max_pages=4, jobs=jobs)
            == requested(site)
            == [f"/?m={month}" for month in range(4)]
        )
    assert len(crawl("/?m=0", depth=2)) == 5


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_site_of_exactly_max_pages_is_whole(page, crawl):
    page("/", "a", "index.html"), page("/a", "./")
    assert crawl("/", max_pages=2) == ["/", "/a"]


def test_endless_copies_and_refreshes_end(site, page, crawl):
    page("/", "a?0", "r0")
    for step in range(99):
        page(f"/a?{step}", f"a?{step + 1}", text="Tides", head=canonical("/a?0"))
        page(f"/r{step}", head=refresh(f"0; url=r{step + 1}"))
    assert crawl("/") == ["/", "/a?0"]
    assert len(site.paths) < 30


def test_sitemaps_add_the_pages_that_no_link_leads_to(site, page, sitemap, crawl):
    page("/docs/", "a"), page("/docs/a"), page("/docs/b", "c"), page("/docs/c"), page("/blog")
    page("/docs/d"), page("/docs/e")
    site.page("/robots.txt", f"Sitemap: {site.url}/index.xml")
    sitemap("/index.xml", "/index.xml", "/part.xml.gz", kind="sitemap")
    part = "".join(f"<url><loc>{site.url}{path}</loc></url>" for path in ("/docs/b", "/blog"))
    packed = gzip.compress(f"<urlset>{part}</urlset>".encode())
    site.page("/part.xml.gz", packed, type="application/gzip")
    sitemap("/sitemap.xml", "/docs/a", "/docs/d"), sitemap("/docs/sitemap.xml", "/docs/e")
    assert sorted(crawl("/docs/")) == ["/docs/", *(f"/docs/{name}" for name in "abcde")]
    assert crawl("/docs/", depth=1) == ["/docs/", "/docs/a"]


def test_a_trap_does_not_crowd_out_the_pages_of_the_sitemap(page, sitemap, crawl):
    page("/", "m0"), page("/unlinked"), sitemap("/sitemap.xml", "/unlinked")
    for month in range(20):
        page(f"/m{month}", f"m{2 * month + 1}", f"m{2 * month + 2}")
    with pytest.warns(UserWarning, match="stopped at 4 pages"):
        assert crawl("/", max_pages=4) == ["/", "/m0", "/unlinked", "/m1"]


def test_a_page_that_is_served_at_every_path_below_it_comes_once(site, page, crawl):
    page("/", "a/")
    for depth in range(1, 9):
        page("/a/" + "b/" * (depth - 1), "b/", text="Tides")
    assert crawl("/") == ["/", "/a/"]
    assert len(requested(site)) < 6


def test_pages_named_like_a_folder_s_own_are_kept_unless_they_are_the_same(page, crawl):
    page("/", "Index.html", "default.html", "d/", "d/default.htm")
    page("/Index.html"), page("/default.html")
    page("/d/", text="Tides"), page("/d/default.htm", text="Tides")
    assert crawl("/") == ["/", "/Index.html", "/default.html", "/d/"]


def test_a_sitemap_that_fails_is_reported(site, page, crawl):
    page("/"), site.page("/sitemap.xml", status=503)
    with pytest.warns(UserWarning, match=r"cannot read the sitemap .*/sitemap\.xml: .* 503"):
        assert crawl("/") == ["/"]


def test_a_crawl_from_a_sitemap_stays_in_its_folder(site, page, sitemap, crawl):
    sitemap("/docs/all.xml", "/docs/a", "/blog"), page("/docs/a", "b"), page("/docs/b")
    assert crawl("/docs/all.xml") == ["/docs/a", "/docs/b"]
    assert crawl("/docs/all.xml", depth=0) == ["/docs/a"]


@pytest.mark.parametrize("kind", ["application/rss+xml", "text/html", None])
def test_a_feed_that_is_kept_apart_gives_the_folder_of_its_pages(kind, site, page, crawl):
    items = "".join(
        f"<item><link>{page(f'/blog/{year}/post', '/', '..')}</link></item>" for year in (25, 26)
    )
    site.page("/feed/", f"<rss><channel>{items}</channel></rss>", type=kind)
    page("/"), page("/blog/")
    assert crawl("/feed/") == ["/blog/25/post", "/blog/26/post", "/blog/"]


def test_headers_and_a_password_serve_the_start_s_origin_alone(site, new_site, page, proxy):
    other = new_site()
    page("/", "a"), page("/a"), site.page("/robots.txt", f"Sitemap: {other.url}/map.xml")
    other.page("/map.xml", "<urlset/>")
    options = {"headers": {"X-Token": "SECRET"}, "proxy": proxy.url, "allow_hosts": ["127.0.0.1"]}
    records = list(crawl_site(f"http://ann:SECRET@{site.host}/", **options))
    assert (len(records), "SECRET" in str(records)) == (2, False)
    assert all(each.headers["X-Token"] and each.headers["Authorization"] for each in site.requests)
    assert not any(
        each.headers["X-Token"] or each.headers["Authorization"] for each in other.requests
    )
    assert len(proxy.targets) == len(site.requests) + len(other.requests) == 6


def test_links_that_scripts_make_are_followed(chromium, site, page, crawl):
    script = "<body><script>document.body.innerHTML = '<p>Built <a href=a>here</a>'</script>"
    site.page("/docs/", script), site.redirect("/docs", "/docs/"), page("/docs/a", "/")
    assert crawl("/docs", render="always", timeout=60) == ["/docs/", "/docs/a"]


@pytest.mark.parametrize(
    "options",
    [{"depth": -1}, {"max_pages": 0}, {"jobs": 0}, {"match": [1]}, {"base_url": "http://a/"}],
)
def test_a_bad_option_is_named_before_any_request(options, site, crawl):
    with pytest.raises(OptionError, match=next(iter(options))):
        crawl("/", **options)
    assert site.connections == 0
