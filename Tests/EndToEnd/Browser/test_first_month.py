"""Tests of a new user's first weeks. The clock starts at 2026-03-18 09:00."""

from playwright.sync_api import expect

from harness.history import make_plan
from harness.screens import click_buttons, get_visible_text, go_back, serve_with_plan


def get_adherence_by_day(off):
    return {item["day"]: item.get("adherence") for item in off.export()["checkIns"]}


def test_custom_plan_editor_scrolls_into_viewport(off, page):
    page.goto(off.serve().url)
    click_buttons(page, "Reddit", "Continue", "My own plan")
    expect(page.get_by_role("button", name="Closed all day")).to_be_in_viewport()
    click_buttons(page, "Choose a preset instead")
    expect(page.get_by_role("button", name="Evenings only")).to_have_attribute("aria-pressed", "true")


def test_home_warning_persists_while_no_guard_is_installed(off, page):
    serve_with_plan(off, page, "/")
    click_buttons(page, "Nothing is blocked")
    expect(page.get_by_role("heading", name="Browser extension")).to_be_visible()
    go_back(page)
    off.set_clock("2026-04-23 09:00")
    expect(get_visible_text(page, "Thursday 23 April").first).to_be_visible()
    expect(get_visible_text(page, "Nothing is blocked")).to_be_visible()


def test_backfilling_missed_day_restores_streak(off, page):
    off.load({"plans": [make_plan("2026-03-14")]})
    for day in ["2026-03-14", "2026-03-16", "2026-03-17"]:
        off.run("check-in", "--kept", "yes", "--day", day)
    page.goto(off.serve().url)
    expect(page.get_by_role("heading", name="2 days")).to_be_visible()
    click_buttons(page, "How did Sunday go", "Yes", "Save")
    expect(page.get_by_role("heading", name="4 days")).to_be_visible()
    expect(get_visible_text(page, "How did")).to_be_hidden()


def test_saving_one_day_preserves_draft_of_another(off, page):
    serve_with_plan(off, page, "/")
    click_buttons(page, "Check in", "Yes")
    page.get_by_role("combobox", name="Day").select_option(label="Tue 17 Mar")
    expect(page.get_by_role("heading", name="How was yesterday?")).to_be_visible()
    click_buttons(page, "Partly", "Save")
    expect(get_visible_text(page, "Your answers for Wednesday 18 March are not yet")).to_be_visible()
    assert get_adherence_by_day(off) == {"2026-03-17": "partly"}
    click_buttons(page, "Save")
    expect(get_visible_text(page, "Checked in for today")).to_be_visible()
    assert get_adherence_by_day(off) == {"2026-03-17": "partly", "2026-03-18": "yes"}


def test_rest_day_changed_to_plan_day_requests_adherence(off, page):
    off.load({"plans": [make_plan("2026-03-16", days=["sun"])]})
    off.run("check-in", "--focus", "6")
    page.goto(off.serve().url)
    expect(get_visible_text(page, "Checked in for today")).to_be_visible()
    off.run("plan", "set", "--days", "all")
    click_buttons(page, "Check in", "Yes", "Save")
    expect(get_visible_text(page, "Checked in for today")).to_be_visible()
    assert [(item["adherence"], item["ratings"]) for item in off.export()["checkIns"]] == [("yes", {"focus": 6})]


def test_pause_allows_access_when_window_opens(off, page):
    serve_with_plan(off, page, "/pause?to=https://instagram.com/")
    expect(get_visible_text(page, "Instagram is closed until 19:00")).to_be_visible()
    off.set_clock("2026-03-18 19:00")
    expect(page.get_by_role("button", name="Go on to Instagram")).to_be_visible()
    expect(page.get_by_role("button", name="10 minutes")).to_be_hidden()


def test_long_reason_keeps_walk_away_button_in_viewport(off, new_page):
    off.load({"plans": [make_plan("2026-03-16", reason="I want my mornings back. " * 80)]})
    page = new_page(320, 640)
    page.goto(off.serve().url + "/pause?to=https://instagram.com/")
    expect(page.get_by_role("button", name="Walk away")).to_be_in_viewport(ratio=1)
