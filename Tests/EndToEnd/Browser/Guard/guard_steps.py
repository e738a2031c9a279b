"""Shared actions and assertions for the extension tests."""

import re

from playwright.sync_api import expect

ANYTIME = {"kind": "anytime"}


def expect_pause(page, address=None):
    """Waits until `page` shows a pause that Off has recorded, for `address` if given."""
    expect_plain_pause(page)
    expect(page.get_by_role("link", name="Help me through it")).to_be_visible()
    if address:
        assert page.url.partition("/pages/pause.html#")[2] == address


def expect_plain_pause(page):
    """Waits until `page` shows the pause content that needs no server."""
    expect(page).to_have_url(re.compile(r"^chrome-extension://\w+/pages/pause\.html#"))
    expect(page.get_by_text("I want my mornings back")).to_be_visible()


def make_rule(name, **fields):
    """Returns an `otherRules` entry that is always closed. `fields` override the defaults."""
    return {"name": name, "boundary": {"kind": "never"}} | fields


def expect_feed(page, address):
    expect(page).to_have_url(address)
    expect(page.get_by_role("heading", name="The feed")).to_be_visible()


def open_feed(guard, address, page=None):
    page = guard.open(address, page)
    expect_feed(page, address)
    guard.refresh()
    assert page.url == address
    return page


def take_pass(guard, page):
    expect(page.get_by_text("You can take a pass in")).to_be_visible()
    guard.advance_clocks(seconds=10)
    page.get_by_role("button", name="5 minutes", exact=True).click()


def get_usage_minutes(off):
    return sum(row["minutes"] for row in off.json("usage")["days"])


def get_outcomes(off):
    return [urge["outcome"] for urge in off.export()["urges"]]


def make_usage(start, end, app="reddit"):
    """Returns a usage record from `start` to `end` (HH:MM, UTC) on 2026-03-18."""
    day = "2026-03-18"
    return {"day": day, "app": app, "start": f"{day}T{start}:00Z", "end": f"{day}T{end}:00Z", "source": "extension"}


class Stopwatch:
    """Measures elapsed minutes on Off's clock, including real time between clock adjustments."""

    def __init__(self, off):
        self._off, self._start = off, off.now

    @property
    def minutes(self):
        return (self._off.now - self._start).total_seconds() / 60
