"""Real Chromium. Every address in these pages belongs to a server that the test has started."""

import socket
import struct
from dataclasses import replace

import pytest

from page2md import FetchError, FetchProtectionError, LimitError, OptionError
from page2md.api.convert import Stream
from page2md.net.pages import Fetcher
from page2md.options import Options

BUILT_BY_SCRIPT = """<title>App</title><div id=root></div><script>
fetch("/data").then((answer) => answer.text()).then((text) => {
  root.innerHTML = `<h1>Built</h1><p>${text} <a href=next>Next</a>`;
});
</script>"""


@pytest.fixture(scope="module")
def browser(chromium):
    from page2md.net.browser.chromium import Browser

    shared = Browser()
    yield shared
    shared.close()


@pytest.fixture
def render(browser, allowing, monkeypatch):
    """Converts a URL with the module's one Chromium, which is slow to start."""
    monkeypatch.setattr(Fetcher, "_started_browser", lambda fetcher: browser)

    def render(url, *hosts, options=None, **settings):
        options = options or Options(content="all")
        fetcher = Fetcher(replace(allowing(*hosts, render="always", timeout=60), **settings))
        with fetcher, fetcher.open(url, options) as document:
            return Stream(document, options).page()

    return render


def test_auto_renders_a_page_built_by_its_scripts(chromium, site, fetch):
    site.page("/data", "From the server.")
    page = fetch(site.page("/app/", BUILT_BY_SCRIPT), render="auto", timeout=60)
    assert page.markdown == f"# Built\n\nFrom the server. [Next]({site.url}/app/next)\n"
    assert (page.via, page.title) == ("rendered", "App")
    assert {request.headers["User-Agent"] for request in site.requests} == {"page2md/0.2"}


def test_shadow_roots_are_included_and_what_styles_hide_is_not(site, render):
    html = """<meta charset=windows-1252>
    <style>.gone { display: none } .unseen { visibility: hidden } .seen { visibility: visible }
      .shown { display: block }</style>
    <p class=gone>Gone</p><p class=unseen>Unseen <span class=seen>Seen</span></p>
    <p hidden class=shown>Shown caf\xe9 &lt;b&gt; &amp;amp;</p><noscript>Enable scripts</noscript>
    <x-card><b slot=name>Slotted</b><i slot=none>Unslotted</i></x-card><x-closed></x-closed>
    <form><input name=childNodes><input name=attributes></form><pre>one\n  two</pre>
    <script>
      document.querySelector("x-card").attachShadow({mode: "open"}).innerHTML =
        "<p>Shadow <slot name=name></slot> <slot name=other>Fallback</slot>";
      document.querySelector("x-closed").attachShadow({mode: "closed"}).innerHTML = "Closed";
      const data = Object.assign(document.createElement("script"), {type: "text/plain"});
      data.text = "<" + "/script>Leaked";
      document.body.append(data);
    </script>"""
    url = site.page("/", html.encode("cp1252"))
    assert render(url).markdown == (
        "Seen\n\nShown café \\<b> \\&amp;\n\nShadow **Slotted** Fallback\n\n```\none\n  two\n```\n"
    )
    assert "Gone" in render(url, options=Options(content="all", include_hidden=True)).markdown


def reaching_for(site, other, udp_port):
    """A page that tries each way to reach `other`."""
    site.redirect("/bounce", f"{other.url}/redirect")
    for name in ("worker", "shared", "service"):
        site.page(f"/{name}.js", f"fetch('{other.url}/{name}')", type="text/javascript")
    return site.page(
        "/",
        f"""<link rel=stylesheet href={other.url}/style><link rel=preconnect href={other.url}>
        <p>Text<img src={other.url}/image><img src=/bounce><iframe src={other.url}/frame></iframe>
        <script src={other.url}/script></script>
        <script>
          fetch("{other.url}/fetch", {{mode: "no-cors"}});
          navigator.sendBeacon("{other.url}/beacon");
          new WebSocket("ws://{other.host}/socket");
          new Worker("/worker.js");
          new SharedWorker("/shared.js");
          navigator.serviceWorker.register("/service.js");
          open("{other.url}/popup");
          new WebTransport("https://127.0.0.1:{udp_port}/");
          const iceServers = [{{urls: "stun:127.0.0.1:{udp_port}"}}];
          const peer = new RTCPeerConnection({{iceServers}});
          peer.createDataChannel("");
          peer.setLocalDescription();
        </script>""",
    )


def test_a_page_gets_nothing_through_to_a_server_that_is_not_allowed(site, new_site, render):
    other = new_site()
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        udp.setblocking(False)
        url = reaching_for(site, other, udp.getsockname()[1])
        page = render(url)
        assert page.markdown.startswith("Text")
        assert [warning.code for warning in page.warnings] == ["request-refused"]
        assert other.connections == 0

        # The same page does get through once the server is allowed.
        render(url, other.host)
        ways = "style image redirect frame script fetch beacon socket worker shared service popup"
        assert set(other.paths) >= {f"/{way}" for way in ways.split()}
        with pytest.raises(BlockingIOError):
            udp.recv(1)


def test_the_browser_looks_names_up_through_the_guard_alone(site, render, network):
    network.names["site.test"] = ["127.0.0.1"]
    site.page("/", "<p>Named<form><input name=email><input type=password></form>")
    assert render(f"http://site.test:{site.port}/").markdown == "Named\n"
    assert set(network.looked_up) == {"site.test"}


def test_the_page_itself_passes_the_guard_wherever_it_leads(site, new_site, render):
    other = new_site()
    for url in (
        other.url,
        site.redirect("/moved", other.url),
        site.page("/script", f"<script>setTimeout(() => location = '{other.url}', 50)</script>"),
    ):
        with pytest.raises(FetchProtectionError, match="allow_hosts"):
            render(url)
    assert other.connections == 0


def test_the_last_page_that_a_script_leads_to_is_converted(site, render):
    site.page("/file", b"PK", type="application/zip")
    final = site.page("/final", "<p>Arrived<script>onload = () => location = '/file'</script>")
    page = render(site.page("/", "<script>location = '/final'</script>"))
    assert (page.markdown, page.url) == ("Arrived\n", final)
    assert "/file" in site.paths


def test_the_rules_of_a_plain_fetch_hold(site, render):
    with pytest.raises(FetchError, match="answered 404"):
        render(site.page("/gone", "<p>Not found", status=404))
    with pytest.raises(FetchError, match="'application/zip', which is not HTML"):
        render(site.page("/zip", b"PK", type="application/zip"))
    with pytest.raises(FetchProtectionError, match="sent Markdown"):
        render(site.page("/copy", "# Copy", type="text/markdown"))
    with pytest.raises(LimitError, match="`max_bytes`"):
        render(site.page("/big", "<script>document.write('x'.repeat(999))</script>"), max_bytes=500)
    with pytest.raises(FetchError, match="timed out after 1 s"):
        render(site.page("/spin", "<script>onload = () => { for (;;); }</script>"), timeout=1)


def test_a_password_in_the_url_is_used_and_not_shown(site, render):
    def protected(request):
        if request.headers["Authorization"] == "Basic YW5uOnNlY3JldA==":
            request.reply("<p>Inside")
        else:
            request.reply(status=401, WWW_Authenticate="Basic realm=x")

    url = site.route("/", protected)
    page = render(f"http://ann:secret@{site.host}/")
    assert (page.markdown, page.url) == ("Inside\n", url)


@pytest.mark.parametrize(("mode", "via"), [("always", "rendered"), ("never", "html")])
def test_a_picture_is_saved_and_named_in_the_front_matter(mode, via, site, render, tmp_path):
    url = site.page("/a%2F..%2Fb", "<body style='margin: 0; height: 1000px'>Pictured")
    page = render(url, options=Options(front_matter=True), render=mode, screenshots=tmp_path / "p")
    [picture] = (tmp_path / "p").iterdir()
    assert (page.via, page.metadata["screenshot"]) == (via, str(picture))
    assert picture.name in page.markdown
    assert struct.unpack(">4s12xII", picture.read_bytes()[:24]) == (b"\x89PNG", 1280, 1000)


def test_a_missing_chromium_is_named(chromium, site, fetch, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("PAGE2MD_CHROMIUM", raising=False)
    with pytest.raises(OptionError, match="put it on PATH, or name it in PAGE2MD_CHROMIUM"):
        fetch(site.url, render="always")
    monkeypatch.setenv("PAGE2MD_CHROMIUM", "/no/such/program")
    with pytest.raises(OptionError, match="/no/such/program"):
        fetch(site.url, render="always")


def test_headers_reach_only_their_origin_and_all_passes_the_proxy(site, new_site, proxy, render):
    other = new_site()
    site.redirect("/bounce", f"{other.url}/bounced")
    html = f"<p>Text<img src=/own><img src=/bounce><img src={other.url}/image>"
    url = site.redirect("/old", site.page("/", html, X_Robots_Tag="noai"))
    headers = {"X-Token": "SECRET", "Cookie": "id=SECRET"}
    assert render(url, other.host, headers=headers, proxy=proxy.url).markdown.startswith("Text")
    assert set(site.paths) >= {"/old", "/", "/own", "/bounce"}
    assert all(each.headers[name] == headers[name] for each in site.requests for name in headers)
    assert set(other.paths) == {"/bounced", "/image"}
    assert not any("SECRET" in str(request.headers) for request in other.requests)
    assert len(proxy.targets) == site.connections + other.connections
