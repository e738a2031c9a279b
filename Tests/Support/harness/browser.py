"""Launches Chromium and runs the axe accessibility check."""

import functools
import os
import shutil
from typing import Any

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, Page, Playwright

CHROMIUM = (
    os.environ.get("OFF_CHROMIUM")
    or shutil.which("chromium")
    or "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
)
CHROMIUM_ARGUMENTS = ["--no-sandbox", "--no-proxy-server"]


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_ARGUMENTS)


@functools.cache
def _get_axe() -> Any:
    return Axe()


def assert_accessible(page: Page) -> None:
    """Fails on any violation of WCAG 2.2 AA or of axe's best practices, in light and in dark."""
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    all_rules = {"type": "tag", "values": tags}
    colours = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
    was_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    errors = []
    # The second pass checks only colour rules, and restores the original colour scheme.
    for dark, rule_filter in [(not was_dark, all_rules), (was_dark, colours)]:
        page.emulate_media(color_scheme="dark" if dark else "light")
        # Finish all animations, because axe computes wrong contrast ratios during a transition.
        page.evaluate("document.getAnimations().forEach(a => { try { a.finish() } catch {} })")
        options = {"runOnly": rule_filter, "resultTypes": ["violations"]}
        for violation in _get_axe().run(page, options=options).response["violations"]:
            errors += [
                f"{'dark' if dark else 'light'}, {violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
                for node in violation["nodes"][:3]
            ]
    assert not errors, "\n".join(errors)
