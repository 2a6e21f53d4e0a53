"""`page2md mcp`, called over stdio by the SDK's own client."""

import asyncio
import json
import re

import pytest

LONG = "".join(f"<p>Paragraph {number}, café" for number in range(100))


def texts(result):
    return [block.text for block in result.content]


async def read_all(client, tool, arguments):
    pages = []
    while True:
        result = await client.call_tool(tool, {**arguments, "max_chars": 500})
        assert not result.is_error, texts(result)
        page, *notes = texts(result)
        pages.append(page)
        if not notes:
            return pages
        tool, arguments = "next_page", {"cursor": re.search(r'cursor "(.+)"', notes[-1])[1]}


async def converts(client, site):
    url = site.page("/a/", "<title>Tides</title><p>High <a href=noon>water</a>")
    [markdown] = texts(await client.call_tool("convert_url", {"url": url}))
    assert markdown.startswith("---\n")
    assert markdown.endswith("# Tides\n\nHigh [water](/a/noon)\n")

    arguments = {"html": "<p><a href=b>Link</a><aside>Ad", "base_url": url, "exclude": "aside"}
    assert texts(await client.call_tool("convert_html", arguments)) == ["[Link](/a/b)\n"]
    arguments["compact"] = False
    assert texts(await client.call_tool("convert_html", arguments)) == [f"[Link]({url}b)\n"]

    for page in ({"url": url}, {"html": "<a href=noon>water</a>", "base_url": url}):
        [facts] = texts(await client.call_tool("inspect_page", {**page, "want": ["links"]}))
        assert [link["url"] for link in json.loads(facts)["links"]] == [f"{url}noon"]


async def reads_a_part(client, site):
    url = site.page("/guide", "<h1>Guide</h1><h2 id=a>One</h2><p>First.<h2>Two</h2><p>Second.")
    [outline] = texts(await client.call_tool("outline_page", {"url": url, "content": "all"}))
    assert re.findall(r"#\S+", outline) == ["#guide", "#a", "#two"]
    arguments = {"url": f"{url}#a", "content": "all", "front_matter": False}
    assert texts(await client.call_tool("convert_url", arguments)) == ["## One\n\nFirst.\n"]


async def pages_long_results(client, site):
    url = site.page("/long", LONG)
    pages = await read_all(client, "convert_url", {"url": url, "front_matter": False})
    assert "".join(pages) == "\n".join(f"Paragraph {number}, café\n" for number in range(100))
    assert len(pages) > 1
    assert max(map(len, pages)) <= 500
    assert site.paths.count("/long") == 1

    html = "".join(f"<a href=/{number}>Link</a>" for number in range(30))
    pages = await read_all(client, "inspect_page", {"html": html})
    assert len(pages) > 1
    assert len(json.loads("".join(pages))["links"]) == 30


async def names_causes_and_keeps_its_guard(client, site, other, secret):
    loosening = {"allow_hosts": [other.host], "allow_host": other.host, "render": "always"}
    for tool, arguments, cause in [
        ("convert_url", {"url": f"{site.url}/gone"}, "/gone: the server answered 404"),
        ("convert_url", {"url": other.url, **loosening}, "is a loopback address"),
        ("inspect_page", {"url": other.url, **loosening}, "is a loopback address"),
        ("convert_url", {"url": secret.as_uri()}, "only http and https"),
        ("inspect_page", {"url": str(secret)}, "not a valid URL"),
        ("convert_html", {"html": "<p>x", "select": "p:has(a)"}, ":has"),
        ("inspect_page", {"html": "<p>x", "want": ["gossip"]}, "gossip"),
        ("inspect_page", {}, "either url or html"),
        ("next_page", {"cursor": str(secret)}, "cursor is unknown"),
    ]:
        result = await client.call_tool(tool, arguments)
        assert result.is_error
        assert cause in texts(result)[0]
    assert other.connections == 0
    for tool in ("convert_html", "inspect_page"):
        assert "Confidential" not in str(await client.call_tool(tool, {"html": str(secret)}))


def test_the_sdks_client_calls_each_tool(site, new_site, network, tmp_path):
    mcp = pytest.importorskip("mcp", reason="needs the mcp extra")
    other = new_site()
    secret = tmp_path / "secret.html"
    secret.write_text("<title>Confidential</title><p>Confidential")
    [python, *arguments], environment = network.command("mcp", "--allow-host", site.host)
    server = mcp.StdioServerParameters(command=python, args=arguments, env=environment)

    async def session():  # one for all, since the SDK takes seconds to start
        async with mcp.Client(server) as client:
            tools = [tool.name for tool in (await client.list_tools()).tools]
            assert tools == [
                "convert_url",
                "convert_html",
                "outline_page",
                "inspect_page",
                "next_page",
            ]
            await converts(client, site)
            await reads_a_part(client, site)
            await pages_long_results(client, site)
            await names_causes_and_keeps_its_guard(client, site, other, secret)

    asyncio.run(session())


def test_without_the_extra_the_command_says_what_to_install(network):
    code = "sys.modules['mcp'] = None; from page2md.cli.app import main; main()"
    done = network.run("mcp", code=code)
    assert done.returncode == 2
    assert "pip install '.[mcp]'" in done.stderr
