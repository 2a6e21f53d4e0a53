"""One page in the browser: loaded behind a guarded proxy, left to settle, then written down."""

import asyncio
import hashlib
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

from ada_url import URL
from playwright import async_api as playwright

from page2md.errors import FetchError, FetchProtectionError, PageWarning
from page2md.guard import parse_url, port_of
from page2md.net.browser.proxy import GuardedProxy
from page2md.net.files import TEMPORARY, writing_to
from page2md.net.http.answers import check_status, require_html, require_whole, timed_out
from page2md.net.http.credentials import Credentials
from page2md.net.settings import FetchSettings, without_password
from page2md.page import Provenance, timestamp
from page2md.transfer.atomic import replacing
from page2md.transfer.body import too_large
from page2md.transfer.headers import XML_TYPES, is_xhtml, parse_content_type, robots_rules

MAX_SETTLING = 5.0  # seconds; a page that polls or animates never comes to rest
MAX_PICTURE_HEIGHT = 16_384  # pixels; past this Chromium's memory soars

_VIEWPORT: playwright.ViewportSize = {"width": 1280, "height": 800}
_SNAPSHOT = files(__package__).joinpath("snapshot.js").read_text(encoding="utf-8")
_HALF_A_SECOND_UNCHANGED = """() => new Promise((done) => {
  let timer = setTimeout(done, 500);
  new MutationObserver(() => { clearTimeout(timer); timer = setTimeout(done, 500); })
    .observe(document, {childList: true, characterData: true, subtree: true});
})"""


class Tab:
    def __init__(self, url: str, settings: FetchSettings) -> None:
        self._url = parse_url(url)
        self._settings = settings
        # The last top-level navigation, by a redirect or a script, is the page that we convert.
        self._navigation: playwright.Request | None = None
        self._response: playwright.Response | None = None

    async def render(self, chromium: playwright.Browser, html: IO[bytes] | None) -> Provenance:
        with GuardedProxy(self._settings) as proxy:
            try:
                async with await self._new_context(chromium, proxy) as context:
                    page = await context.new_page()
                    async with asyncio.timeout(self._settings.timeout):
                        return await self._capture(page, proxy, html)
            except TimeoutError:
                raise timed_out(self._settings.timeout) from None
            except playwright.Error as error:
                self._check_navigation(proxy)
                raise FetchError(f"the browser failed: {cause_of(error)}") from error

    async def _new_context(
        self, chromium: playwright.Browser, proxy: GuardedProxy
    ) -> playwright.BrowserContext:
        login: playwright.HttpCredentials = {
            "username": unquote(self._url.username),
            "password": unquote(self._url.password),
            "origin": self._url.origin,
        }
        context = await chromium.new_context(
            # Without this "bypass", Chromium reaches loopback and link-local addresses directly.
            proxy={"server": proxy.url, "bypass": "<-loopback>"},
            http_credentials=login if login["username"] or login["password"] else None,
            user_agent=self._settings.user_agent,
            viewport=_VIEWPORT,
            accept_downloads=False,
        )
        context.set_default_timeout(0)  # there is one deadline over all steps
        return context

    async def _capture(
        self, page: playwright.Page, proxy: GuardedProxy, html: IO[bytes] | None
    ) -> Provenance:
        page.on("request", lambda request: self._on_request(page, request))
        page.on("response", self._on_response)
        await _add_headers(page, Credentials.of(self._url, self._settings))
        await page.goto(without_password(self._url.href), wait_until="domcontentloaded")
        self._check_navigation(proxy)
        await self._settle(page)
        # A script that starts a download, say, leaves its page in place.
        if self._navigation and self._navigation.failure != "net::ERR_ABORTED":
            self._check_navigation(proxy)
        final = parse_url(without_password(page.url))
        await self._refuse_other_xml()
        if html is not None:
            await self._write_snapshot(page, html)
        return Provenance(
            id=without_password(self._url.href),
            url=final.href,
            via="rendered",
            captured_at=timestamp(),
            screenshot=await self._save_picture(page, final),
            robots=await self._robots_rules(),
            warnings=_refusals(proxy),
        )

    async def _refuse_other_xml(self) -> None:
        response = self._response
        if response and _media_type(response) in XML_TYPES and not is_xhtml(await response.body()):
            require_html(_media_type(response))

    async def _robots_rules(self) -> str | None:
        if not self._response:
            return None
        tags = await self._response.header_values("x-robots-tag")
        return robots_rules(tags, self._response.headers.get("tdm-reservation", ""))

    def _on_request(self, page: playwright.Page, request: playwright.Request) -> None:
        with suppress(playwright.Error):  # a pop-up's first request has no frame yet
            if request.is_navigation_request() and request.frame == page.main_frame:
                self._navigation, self._response = request, None

    def _on_response(self, response: playwright.Response) -> None:
        if response.request == self._navigation:
            self._response = response

    def _check_navigation(self, proxy: GuardedProxy) -> None:
        """Hold the browser's page to the rules of a plain fetch."""
        if self._response and not 300 <= self._response.status < 400:
            headers = self._response.headers
            check_status(self._response.status, headers.get("retry-after", ""))
            require_whole(self._response.status, headers.get("content-range", ""))
            if (media_type := _media_type(self._response)) not in XML_TYPES:
                require_html(media_type)
        if self._navigation:
            url = parse_url(self._navigation.url)
            failure = proxy.failures.get((url.hostname.strip("[]"), port_of(url)))
            if failure and not self._response:
                raise failure
            if cause := self._navigation.failure:
                raise FetchError(f"the browser could not load the page: {cause}")

    async def _settle(self, page: playwright.Page) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(min(MAX_SETTLING, self._settings.timeout / 3)):
                settled = None
                while settled != self._navigation:
                    settled = self._navigation
                    await page.wait_for_load_state("networkidle")
                    with suppress(playwright.Error):  # a script moved on to another page
                        await page.evaluate(_HALF_A_SECOND_UNCHANGED)

    async def _write_snapshot(self, page: playwright.Page, html: IO[bytes]) -> None:
        parts = await page.evaluate_handle(_SNAPSHOT)
        size = 0
        while part := await parts.evaluate("(parts) => parts.shift()"):
            with writing_to(TEMPORARY):
                size += html.write(str(part).encode(errors="replace"))
            if size > self._settings.max_bytes:
                raise too_large(self._settings.max_bytes)

    async def _save_picture(self, page: playwright.Page, url: URL) -> str | None:
        if (folder := self._settings.screenshots) is None:
            return None
        picture = await page.screenshot(
            full_page=True,
            clip={"x": 0, "y": 0, "width": _VIEWPORT["width"], "height": MAX_PICTURE_HEIGHT},
        )
        path = Path(folder, picture_name(url))
        with writing_to(f"the folder {folder}"), replacing(path) as file:
            file.write(picture)
        return str(path)


async def _add_headers(page: playwright.Page, credentials: Credentials) -> None:
    """Playwright's own ways to add a header follow redirects, to any origin. This one does not."""
    if not credentials.headers:
        return
    session = await page.context.new_cdp_session(page)

    async def go_on(paused: dict[str, Any]) -> None:
        request = paused["request"]
        pairs = [*request["headers"].items()]
        pairs += credentials.headers_for(parse_url(request["url"])).items()
        headers = {name.lower(): {"name": name, "value": value} for name, value in pairs}
        changes = {"requestId": paused["requestId"], "headers": [*headers.values()]}
        with suppress(playwright.Error):  # the page has given the request up
            await session.send("Fetch.continueRequest", changes)

    session.on("Fetch.requestPaused", go_on)
    patterns = [{"urlPattern": f"{origin}/*"} for origin in credentials.origins]
    await session.send("Fetch.enable", {"patterns": patterns})


def _media_type(response: playwright.Response) -> str:
    header = response.headers.get("content-type", "")
    return parse_content_type(header.replace("\n", ",")).media_type


def picture_name(url: URL) -> str:
    """Readable, safe on any file system, and different for each URL."""
    words = re.sub(r"[^a-zA-Z0-9]+", "-", url.host + url.pathname)[:80].strip("-")
    return f"{words}-{hashlib.sha256(url.href.encode()).hexdigest()[:12]}.png"


def cause_of(error: playwright.Error) -> str:
    """Playwright's first line, which a page's script may have worded, made safe to print."""
    return ascii(error.message.partition("\n")[0][:200])[1:-1]


def _refusals(proxy: GuardedProxy) -> tuple[PageWarning, ...]:
    for failure in list(proxy.failures.values()):
        if isinstance(failure, FetchProtectionError):
            return (PageWarning("request-refused", f"a request of the page was {failure}"),)
    return ()
