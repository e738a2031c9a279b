"""Runs the extension in Chromium, with every host name resolved to a `MockSites` server.

The extension uses Off's clock, so tests advance that clock instead of sleeping.
"""

import contextlib
import json
from typing import Any

from playwright.sync_api import Page, Playwright, expect

from harness.browser import CHROMIUM, CHROMIUM_ARGUMENTS
from harness.command import Off
from harness.server import Server, wait_until
from harness.sites import MockSites

HEARTBEAT_SECONDS = 30


class GuardedBrowser:
    # The pairing page. It stays open as the context for extension API calls.
    options: Page

    def __init__(
        self,
        playwright: Playwright,
        off: Off,
        sites: MockSites,
        granted_sites: tuple[str, ...] = (),
    ) -> None:
        """`granted_sites` are added to the manifest's host permissions, because tests cannot accept the permission
        prompt."""
        self._playwright, self._off, self._sites = playwright, off, sites
        self._directory = off.directory / "extension"
        off.run("extension", "--output", self._directory)
        manifest = json.loads((self._directory / "manifest.json").read_text())
        manifest["host_permissions"] += [f"*://*.{site}/*" for site in granted_sites]
        (self._directory / "manifest.json").write_text(json.dumps(manifest))
        self._launch()

    def _launch(self) -> None:
        self.context = self._playwright.chromium.launch_persistent_context(
            self._off.directory / "profile",
            executable_path=CHROMIUM,
            headless=False,
            timezone_id=self._off.zone,
            locale="en-GB",
            ignore_default_args=["--disable-extensions"],
            args=[
                *CHROMIUM_ARGUMENTS,
                "--headless=new",
                f"--load-extension={self._directory}",
                f"--host-resolver-rules=MAP * 127.0.0.1:{self._sites.port}, EXCLUDE 127.0.0.1",
                "--ignore-certificate-errors",
                "--autoplay-policy=no-user-gesture-required",
            ],
        )
        self.context.set_default_timeout(15_000)
        worker = next(iter(self.context.service_workers), None) or self.context.wait_for_event("serviceworker")
        self.origin = worker.url.removesuffix("/background/main.js")
        self._wait_for_pairing_page()
        self.open_options()

    def _wait_for_pairing_page(self) -> None:
        """Waits for the pairing page that the extension opens at launch, which could otherwise replace a test's tab."""

        def is_open() -> bool:
            self.context.pages[0].wait_for_timeout(20)
            return any(page.url == f"{self.origin}/pages/pair.html" for page in self.context.pages)

        wait_until(is_open, interval=0)

    def open_options(self) -> None:
        self.options = self.open(f"{self.origin}/pages/pair.html")
        self.refresh()

    def close(self) -> None:
        self.context.close()

    def restart(self) -> None:
        self.close()
        self._launch()

    def pair(self, server: Server) -> None:
        """Pairs the extension with `server` by submitting a pairing code."""
        self.submit_code(server, self._off.json("devices", "pair", "--scope", "guard")["code"])
        expect(self.options.get_by_role("heading")).to_have_text("The extension is on")

    def submit_code(self, server: Server, code: str) -> None:
        self.options.bring_to_front()
        self.options.evaluate("document.querySelector('details').setAttribute('open', '')")
        self.options.get_by_label("Pairing code").fill(code)
        self.options.get_by_label("Off’s address").fill(server.url)
        self.options.get_by_role("button", name="Pair").click()

    def open(self, address: str, page: Page | None = None) -> Page:
        """Opens `address` in `page` or a new tab. For HTTP URLs, returns without waiting for the navigation."""
        page = page or self.context.new_page()
        if address.startswith("http"):
            page.evaluate("address => { setTimeout(() => location.assign(address)) }", address)
        else:
            page.goto(address)
        return page

    def open_popup(self, site: Page) -> Page:
        """Opens the toolbar popup in a background tab, with `site` as the active tab."""
        popup = self.open(f"{self.origin}/pages/popup.html")
        site.bring_to_front()
        popup.reload()
        return popup

    def allow_private_windows(self) -> None:
        """Enables incognito access, which reloads the extension."""
        page = self.open("chrome://extensions")
        page.evaluate("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
        with self.context.expect_event("serviceworker"):
            switch = {"extensionId": self.origin.removeprefix("chrome-extension://"), "incognitoAccess": True}
            page.evaluate("change => chrome.developerPrivate.updateExtensionConfiguration(change)", switch)
        self.open_options()

    def open_private_window(self, address: str) -> Page:
        """Opens `address` in an incognito window. Subsequent calls target the incognito service worker."""
        with self.context.expect_page() as opened:
            self.evaluate_script("chrome.windows.create({incognito: true})")
        self.options = self.open(f"{self.origin}/pages/pair.html", opened.value)
        with self.context.expect_page() as opened:
            self.evaluate_script("url => chrome.tabs.create({url})", address)
        return opened.value

    def evaluate_script(self, script: str, argument: object = None) -> Any:
        return self.options.evaluate(script, argument)

    def refresh(self) -> None:
        """Triggers the heartbeat handler and waits for it to finish."""
        self.evaluate_script("chrome.runtime.sendMessage('refresh')")

    def simulate_minutes(self, minutes: float) -> None:
        """Advances the clocks by `minutes`, with a refresh every HEARTBEAT_SECONDS."""
        self.refresh()
        for _ in range(round(minutes * 60 / HEARTBEAT_SECONDS)):
            self.advance_clocks(seconds=HEARTBEAT_SECONDS)
            self.refresh()
        self.refresh()

    def advance_clocks(self, seconds: float) -> None:
        """Advances Off's and the extension's clocks by `seconds` without firing timers."""
        self._off.advance_clock(seconds=seconds)
        now = self._off.now.timestamp() * 1000
        self.evaluate_script("now => chrome.storage.local.set({clockOffset: Math.round(now - Date.now())})", now)

    def wait_until(self, script: str) -> Any:
        return wait_until(lambda: self.evaluate_script(script))

    def get_badge_text(self) -> str:
        return str(self.evaluate_script("chrome.action.getBadgeText({})"))


def launch_guarded_browser(
    playwright: Playwright, off: Off, sites: MockSites, granted_sites: tuple[str, ...] = ()
) -> contextlib.closing[GuardedBrowser]:
    return contextlib.closing(GuardedBrowser(playwright, off, sites, granted_sites))
