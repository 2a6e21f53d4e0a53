"""One Chromium, started at first need and shared by any threads that render."""

import asyncio
import os
import shutil
import threading
from collections.abc import Coroutine
from contextlib import suppress
from typing import IO, Any, TypeVar

from page2md.errors import FetchError, OptionError, missing_extra

try:
    from playwright import async_api as playwright
except ImportError as error:
    raise missing_extra("browser", "rendering a page") from error

from page2md.net.browser.tab import Tab, cause_of
from page2md.net.settings import FetchSettings
from page2md.page import Provenance

T = TypeVar("T")

CHROMIUM_VARIABLE = "PAGE2MD_CHROMIUM"
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")

# Each tab brings a guarded proxy. These close every other way out.
_FLAGS = (
    "--proxy-server=socks5://nowhere.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",  # its name in the headless shell
    "--autofill-server-url=about:blank",  # or Google is told of each form, through the tab's proxy
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
)


class Browser:
    """Playwright runs in an event loop on a thread of our own, where any call can be timed out."""

    def __init__(self) -> None:
        self._program = _find_chromium()
        self._driver: playwright.Playwright | None = None
        self._chromium: playwright.Browser | None = None
        self._starting = asyncio.Lock()
        self._tabs: set[asyncio.Task[Provenance]] = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def render(self, url: str, settings: FetchSettings, html: IO[bytes] | None) -> Provenance:
        """Load `url`, write what it shows to `html`, and take its picture if `settings` ask."""
        return self._run(self._render(url, settings, html))

    def close(self) -> None:
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # after Ctrl-C

    async def _render(
        self, url: str, settings: FetchSettings, html: IO[bytes] | None
    ) -> Provenance:
        tab = asyncio.create_task(Tab(url, settings).render(await self._started(), html))
        self._tabs.add(tab)
        tab.add_done_callback(self._tabs.discard)
        return await tab

    async def _started(self) -> playwright.Browser:
        async with self._starting:
            if self._chromium is None or not self._chromium.is_connected():
                self._driver = self._driver or await playwright.async_playwright().start()
                try:
                    self._chromium = await self._driver.chromium.launch(
                        executable_path=self._program,
                        args=_FLAGS,
                        # Chromium cannot start its sandbox as root.
                        chromium_sandbox=not hasattr(os, "geteuid") or os.geteuid() != 0,
                    )
                except playwright.Error as error:
                    raise FetchError(f"cannot start {self._program}: {cause_of(error)}") from error
            return self._chromium

    async def _stop(self) -> None:
        # Ctrl-C reaches Playwright's own process too, and its calls then fail with bare Exception.
        with suppress(Exception):
            async with self._starting:
                for tab in self._tabs:
                    tab.cancel()
                await asyncio.gather(*self._tabs, return_exceptions=True)
                if self._driver:
                    await self._driver.stop()  # it closes Chromium


def _find_chromium() -> str:
    if named := os.environ.get(CHROMIUM_VARIABLE):
        if program := shutil.which(named):
            return program
        raise OptionError(f"{CHROMIUM_VARIABLE} names {named!r}, which is not a program")
    if program := next(filter(None, map(shutil.which, _PROGRAMS)), None):
        return program
    raise OptionError(
        f"rendering a page needs Chromium: put it on PATH, or name it in {CHROMIUM_VARIABLE}"
    )
