"""The Progress screen, with no data, three days and years."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.history import generate_history, make_check_in, make_plan, make_usage, make_watched_days
from harness.screens import click_buttons, get_visible_text, go_back, open_tab
from harness.weeks import NOTE, make_two_week_backup

TODAY = date(2026, 3, 18)


def open_progress(page, server):
    page.goto(f"{server.url.rstrip('/')}/progress")
    expect(page.get_by_role("heading", name="Progress", level=1)).to_be_visible()


def get_button(page, name):
    return page.get_by_role("button", name=name)


@pytest.mark.parametrize(
    ("backup", "expected_text"),
    [
        ({"plans": [make_plan("2026-03-18")]}, "once Off has measured a whole day"),
        (generate_history(3, TODAY), "Too early to tell. Off needs ratings from 5 more kept days"),
    ],
    ids=["no data", "three days"],
)
def test_progress_shows_empty_states(off, page, backup, expected_text):
    off.load(backup)
    open_progress(page, off.serve())
    expect(page.get_by_text(expected_text)).to_be_visible()
    assert_accessible(page)


def test_demo_charts_have_text_alternatives_at_320_pixels(off, new_page):
    page = new_page(320, 700)
    open_progress(page, off.serve(command="demo"))
    charts = {
        "Streak": [r"^Share of days kept: November \d+%"],
        "See what this rests on": [r"^Focus: higher\. \+\d\.\d points, plausibly \+\d\.\d to", r"^Patience: unclear\."],
        "Scores": [r"^Focus went from a baseline of 3 to \d\.\d out of 10"],
        "Urges": [r"^Mean urge level\. Week of 26 Jan: \d\.\d\.", r"^Pauses by weekday: Monday \d+"],
        "Use": [r"^Minutes on each day\. The most was", r"^Minutes in each hour"],
    }
    for section, alternatives in charts.items():
        click_buttons(page, section)
        for alternative in alternatives:
            expect(page.get_by_role("img", name=re.compile(alternative)).first).to_be_visible()
        widest = page.evaluate(
            "Math.max(...[...document.querySelectorAll('main *')].map(e => e.getBoundingClientRect().right))"
        )
        assert 300 < widest <= 320
        assert_accessible(page)
        go_back(page)


def test_progress_summary_fits_phone_viewport(off, page):
    open_progress(page, off.serve(command="demo"))
    expect(page.get_by_role("heading", name=re.compile(r"^\d+ h.* won back$"))).to_be_in_viewport(ratio=1)
    expect(get_visible_text(page, "14 days of your browser\N{RIGHT SINGLE QUOTATION MARK}s history")).to_be_visible()
    expect(get_button(page, "See what this rests on")).to_be_in_viewport(ratio=1)
    click_buttons(page, "Use")
    expect(get_visible_text(page, "The dashed line is your limit, lately 45 minutes a day.")).to_be_visible()


def test_home_confirms_measured_days_and_check_in_shows_effective_state(off, page):
    records = {"usage": [make_usage("2026-03-18", "07:00", 40)], "watched": make_watched_days(date(2026, 3, 8), 11)}
    off.load({"plans": [make_plan("2026-03-07")], "checkIns": [make_check_in("2026-03-07")]} | records)
    page.goto(off.serve().url)
    expect(get_visible_text(page, "Nothing is blocked")).to_be_visible()
    click_buttons(page, "Confirm 10 days")
    expect(page.get_by_role("heading", name="11 days, 1 in reserve")).to_be_visible()

    click_buttons(page, "Check in", "Yes")
    expect(
        get_visible_text(page, "Off measured 40 minutes, all beyond your plan. A yes counts as partly kept.")
    ).to_be_visible()
    page.get_by_role("switch", name="The measurement is wrong").click()
    expect(get_visible_text(page, "A yes counts as kept.")).to_be_visible()
    click_buttons(page, "Save")
    expect(page.get_by_role("heading", name="12 days, 1 in reserve")).to_be_visible()

    open_tab(page, "Progress")
    page.get_by_role("combobox", name="Before your plan").select_option(label="1 h")
    expect(page.get_by_role("heading", name="10 hours won back")).to_be_visible()
    assert_accessible(page)


def test_editing_day_from_calendar_updates_rate(off, page):
    off.load(make_two_week_backup())
    open_progress(page, off.serve())
    click_buttons(page, "Streak")
    expect(page.get_by_text("82% kept · 1 day unknown")).to_be_visible()
    get_button(page, "Tuesday 10 March: Kept").click()
    expect(page.get_by_text(NOTE)).to_be_visible()

    get_button(page, "Thursday 12 March: Partly kept").click()
    get_button(page, "Edit Thursday 12 March").click()
    page.get_by_role("button", name="Yes", exact=True).click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("86% kept · 1 day unknown")).to_be_visible()


def test_calendar_pages_by_year_and_shows_old_pauses(off, page):
    off.load(generate_history(800, TODAY, intervals=0))
    open_progress(page, off.serve())
    click_buttons(page, "Streak")
    expect(get_button(page, "Later month")).to_be_disabled()
    for name, month in [
        ("Earlier year", "March 2025"),
        ("Earlier year", "March 2024"),
        ("Earlier month", "February 2024"),
    ]:
        get_button(page, name).click()
        expect(page.get_by_role("heading", name=month)).to_be_visible()
    get_button(page, "Thursday 29 February").click()
    expect(page.get_by_text(re.compile(r"walked away from \d of 3 urges"))).to_be_visible()
    expect(page.get_by_role("heading", name="Pauses")).to_be_visible()
