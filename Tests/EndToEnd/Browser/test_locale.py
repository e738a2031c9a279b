"""Times and dates follow each browser's own locale."""

import re

from playwright.sync_api import expect

from harness.screens import click_buttons, get_visible_text, open_tab


def test_time_format_follows_each_browser_locale(off, new_page):
    url = off.serve(command="demo").url
    american, british = new_page(320, 700, locale="en-US"), new_page()
    for page in (american, british):
        page.goto(url)
    expect(american.get_by_role("heading", name="Closed until 7:00 PM")).to_be_visible()
    expect(get_visible_text(american, "Wednesday, March 18").first).to_be_visible()
    expect(british.get_by_role("heading", name="Closed until 19:00")).to_be_visible()

    for tab, section in [("Home", "See and change your plan"), ("Progress", "Urges"), ("Settings", "Day start")]:
        open_tab(american, tab)
        click_buttons(american, section)
        expect(american.get_by_role("button", name=tab).first).to_be_visible()
        expect(get_visible_text(american, re.compile(r"\d\s[AP]M")).first).to_be_visible()
        assert not re.findall(r"\b\d\d:\d\d\b(?!\s[AP]M)", american.locator("#root").inner_text())
