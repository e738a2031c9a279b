"""Helpers that configure and start Off, and navigate its screens."""

import json
import re
from typing import Any

from playwright.sync_api import Locator, Page, expect

from harness.command import Off
from harness.history import make_plan
from harness.server import Server


def write_configuration(off: Off, flags: dict[str, Any] | None = None, services: dict[str, Any] | None = None) -> None:
    off.data.mkdir(mode=0o700, exist_ok=True)
    (off.data / "config.json").write_text(json.dumps(flags or {}))
    (off.data / "services.json").write_text(json.dumps(services or {}))


def serve_with_plan(off: Off, page: Page, path: str) -> Server:
    off.load({"plans": [make_plan("2026-03-16")]})
    server = off.serve()
    page.goto(server.url + path)
    return server


def click_buttons(page: Page, *names: str) -> None:
    """Clicks, in order, the button whose accessible name starts with each of `names`."""
    for name in names:
        page.get_by_role("button", name=re.compile(f"^{re.escape(name)}\\b")).click()


def get_slider(page: Page, attribute: str) -> Locator:
    return page.get_by_role("slider", name=attribute)


def set_rating(page: Page, attribute: str, rating: int) -> None:
    get_slider(page, attribute).fill(str(rating))


def expect_rating(page: Page, attribute: str, rating: int) -> None:
    """Waits until the server has rendered `rating` for the slider `attribute`."""
    expect(get_slider(page, attribute)).to_have_attribute("aria-valuetext", f"{rating} of 10")


def go_back(page: Page) -> None:
    """Navigates back after 3 animation frames, because a screen pushes its history entry in its second frame."""
    page.evaluate("async () => { for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame) }")
    page.go_back()


def open_tab(page: Page, name: str) -> None:
    page.get_by_role("navigation", name="Main").get_by_role("button", name=name).click()


def get_visible_text(page: Page, text: str) -> Locator:
    """Returns a locator for visible `text`, excluding aria-live regions."""
    return page.get_by_text(text).locator("visible=true").and_(page.locator(":not([aria-live] *)"))
