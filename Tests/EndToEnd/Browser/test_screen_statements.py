"""Tests that screen text is consistent with the records."""

from datetime import date

from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.history import make_plan, make_trial, make_usage, make_watched_days
from harness.screens import click_buttons, get_visible_text, open_tab


def test_plan_shows_a_trials_rule_as_part_of_the_trial(off, page):
    off.load({"plans": [make_plan("2026-03-02")], "trials": [make_trial(date(2026, 3, 17))]})
    page.goto(off.serve().url)
    click_buttons(page, "See and change your plan")
    expect(get_visible_text(page, "Closed on stricter days")).to_be_visible()
    expect(page.get_by_text("A waiting change removes this rule")).to_have_count(0)
    assert_accessible(page)


def test_use_gives_the_day_count_of_the_previous_average(off, page):
    records = {"watched": make_watched_days(date(2026, 2, 11), 36), "usage": [make_usage("2026-02-12", "19:00", 60)]}
    off.load({"plans": [make_plan("2026-02-11")]} | records)
    page.goto(off.serve().url)
    open_tab(page, "Progress")
    click_buttons(page, "Use")
    expect(get_visible_text(page, "a day, over 6 of the 30 days before")).to_be_visible()


def test_day_summary_shows_the_mood(off, page):
    off.load({"plans": [make_plan("2026-03-02")]})
    off.run("check-in", "--kept", "yes", "--mood", "4")
    page.goto(off.serve().url)
    expect(get_visible_text(page, "Mood: good")).to_be_visible()


def test_search_on_the_pause_records_no_urge(off, page):
    off.load({"plans": [make_plan("2026-03-02", apps=["youtube"], feedsOnly=["youtube"])]})
    page.route("https://www.youtube.com/**", lambda route: route.fulfill(body="Results"))
    page.goto(off.serve().url + "/pause?to=https://www.youtube.com/")
    expect(
        get_visible_text(page, "YouTube\N{RIGHT SINGLE QUOTATION MARK}s home page is closed until 19:00.")
    ).to_be_visible()
    page.get_by_role("textbox", name="Search YouTube").fill("knots")
    click_buttons(page, "Search")
    expect(page).to_have_url("https://www.youtube.com/results?search_query=knots")
    assert off.export()["urges"] == []
