"""Starting, following, stopping and reading a trial."""

from datetime import date

from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.history import make_plan, make_rated_trial_backup, make_trial
from harness.screens import click_buttons, get_visible_text, open_tab


def test_trial_setup_shows_statistical_power_and_starts_trial(off, page):
    off.load({"plans": [make_plan("2026-03-02")]})
    page.goto(off.serve().url)
    open_tab(page, "Progress")
    click_buttons(page, "Find out with a trial")
    expect(get_visible_text(page, "finds that about 3 times in 4")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    click_buttons(page, "Start tomorrow")
    expect(page.get_by_role("heading", name="Your trial has not begun yet")).to_be_visible()
    assert off.json("trial")["trial"]["from"] == "2026-03-19"


def test_trial_setup_accepts_custom_length_measure_and_rule(off, page):
    off.load({"plans": [make_plan("2026-03-02")]})
    page.goto(off.serve().url)
    open_tab(page, "Progress")
    click_buttons(page, "Find out with a trial", "12 weeks", "Choose another rule")
    page.get_by_role("combobox", name="What to compare").select_option(label="Focus")
    page.get_by_role("switch", name="Everything in your plan").click()
    click_buttons(page, "Start tomorrow")
    expect(get_visible_text(page, "Choose at least one app or site.")).to_be_visible()
    click_buttons(page, "TikTok", "Start tomorrow")
    expect(get_visible_text(page, "On stricter days, TikTok is closed.")).to_be_visible()
    expect(page.get_by_role("heading", name="Your trial", level=1)).to_be_visible()
    [record] = off.export()["trials"]
    assert (record["weeks"], record["measure"], record["rule"]["apps"]) == (12, "focus", ["tiktok"])


def test_home_shows_trial_day_and_stop_applies_tomorrow(off, page):
    off.load({"plans": [make_plan("2026-03-02")], "trials": [make_trial(date(2026, 3, 17))]})
    page.goto(off.serve().url)
    expect(page.get_by_role("heading", name="Closed today")).to_be_visible()
    expect(get_visible_text(page, "This is day 2 of 56 in your trial.")).to_be_visible()
    expect(page.get_by_text("Tomorrow is a")).to_have_count(0)
    click_buttons(page, "Today is a stricter day", "Stop the trial")
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(get_visible_text(page, "A trial that was stopped gives no verdict")).to_be_visible()
    assert off.export()["trials"][0]["stoppedFrom"] == "2026-03-19"


def test_trial_result_offers_to_keep_rule(off, page):
    off.load(make_rated_trial_backup(date(2026, 1, 20)))
    page.goto(off.serve().url)
    click_buttons(page, "Your trial is over")
    expect(page.get_by_role("img", name="Wellbeing on stricter days: +2.0 points")).to_be_visible()
    assert_accessible(page)
    click_buttons(page, "Keep the rule in my plan", "Save the rule")
    expect(get_visible_text(page, "Your plan now closes all that this rule did.")).to_be_visible()
