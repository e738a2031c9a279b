"""Usage: PYTHONPATH=Tests/Support store_images.py

Draws the extension's icons from Off's own, and takes the stores' screenshots of the real extension.
"""

import base64
import contextlib
import tempfile
from pathlib import Path

from playwright.sync_api import Page, Playwright, expect, sync_playwright

from harness import ROOT
from harness.browser import launch_chromium
from harness.command import Off
from harness.guard import launch_guarded_browser
from harness.history import make_plan
from harness.sites import MockSites

STORE = ROOT / "Packaging/store"
ICON = (ROOT / "Sources/OffServer/Assets/icon.svg").read_text()
GREEN = "background: #1f5c45; color: #f7f3ea; font: 600 56px Georgia, serif"


def render_image(page: Page, file: Path, size: tuple[int, int], content: str, style: str = "") -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    centred = "margin: 0; height: 100vh; display: flex; align-items: center; justify-content: center"
    page.set_content(f'<body style="{centred}; {style}">{content}</body>')
    page.screenshot(path=file, omit_background=True)


def get_icon_svg(size: int) -> str:
    return ICON.replace("<svg ", f'<svg width="{size}" height="{size}" ')


def capture_screenshots(playwright: Playwright, directory: Path) -> bytes:
    """Saves a screenshot of the pause page, and returns one of the toolbar popup as PNG data."""
    youtube_rule = {"name": "YouTube", "apps": ["youtube"], "boundary": {"kind": "anytime"}, "dailyMinutes": 30}
    with Off(directory / "off", "2026-03-18 09:00", "UTC") as off, contextlib.closing(MockSites(directory)) as sites:
        off.load({"plans": [make_plan("2026-03-02", apps=["instagram"], otherRules=[youtube_rule])]})
        with launch_guarded_browser(playwright, off, sites) as guard:
            guard.pair(off.serve())
            guard.allow_private_windows()
            pause = guard.open("https://www.instagram.com/")
            pause.set_viewport_size({"width": 1280, "height": 800})
            expect(pause.get_by_text("You can take a pass in")).to_be_visible(timeout=15_000)
            pause.screenshot(path=STORE / "pause.png")
            site = guard.open("https://www.youtube.com/")
            site.get_by_role("heading").wait_for()
            guard.simulate_minutes(4)
            popup = guard.open_popup(site)
            popup.get_by_role("link", name="Open Off").wait_for()
            return popup.locator("body").screenshot()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as directory,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        page = browser.new_page()
        # The Chrome Web Store requires 16 pixels of transparent padding in the 128-pixel icon.
        for size, rendered in [(16, 16), (32, 32), (48, 48), (128, 96)]:
            render_image(page, ROOT / f"Extension/icons/{size}.png", (size, size), get_icon_svg(rendered))
        render_image(page, STORE / "tile.png", (440, 280), f"{get_icon_svg(130)}Off", GREEN)
        popup = base64.b64encode(capture_screenshots(playwright, Path(directory))).decode()
        caption = '<p style="width: 480px; margin-right: 90px">An honest count of your minutes.</p>'
        picture = f'<img style="border-radius: 16px" src="data:image/png;base64,{popup}">'
        render_image(page, STORE / "toolbar.png", (1280, 800), caption + picture, GREEN)


if __name__ == "__main__":
    main()
