"""Tests of the iPhone blocking screens in the gallery, with a Screen Time mock."""

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.screens import click_buttons


@pytest.fixture
def preview(new_off, new_page):
    server = new_off(now=None).serve(command="demo")
    page = new_page(390, 844)
    if page.goto(f"{server.url}/gallery").status == 404:
        pytest.skip("only a development build has the gallery")

    def open_preview(name):
        page.goto(page.get_by_role("link", name=name).get_attribute("href"))
        return page

    return open_preview


def test_iphone_onboarding_shields_selected_apps(preview):
    page = preview("New on an iPhone")
    expect(page.get_by_text("Restore a backup")).to_be_visible()
    expect(page.get_by_text("Bring your history")).to_have_count(0)
    click_buttons(page, "Instagram", "Continue")
    click_buttons(page, "Start my plan", "Allow Screen Time")
    expect(page.get_by_text("It stays open until you pick it.")).to_be_visible()
    click_buttons(page, "Pick Instagram")
    expect(page.get_by_text("It follows your plan.")).to_be_visible()
    assert_accessible(page)
    click_buttons(page, "Done")

    page.get_by_text("Settings", exact=True).click()
    page.get_by_text("Covers 1 of 1 in your plan").click()
    expect(page.get_by_text("iOS has not called yet", exact=True)).to_be_visible()


def test_feed_rule_warns_until_entire_app_is_shielded(preview):
    page = preview("The last step")
    click_buttons(page, "Allow Screen Time", "Pick YouTube")
    expect(page.get_by_text("Feeds stay open: YouTube")).to_be_visible()
    page.get_by_text("Shield all of YouTube").click()
    expect(page.get_by_text("Feeds stay open: YouTube")).to_have_count(0)
    assert_accessible(page)
