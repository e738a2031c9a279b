"""Browser tests of the plan, quiet time and pause screens. The clock starts at 2026-03-18 09:00."""

import re

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.screens import click_buttons, get_visible_text, go_back, serve_with_plan


class ActionCounter:
    """Counts each tap and each choice from a menu."""

    def __init__(self, page):
        self.page, self.actions = page, 0

    def click_buttons(self, *names):
        click_buttons(self.page, *names)
        self.actions += len(names)

    def select_menu_option(self, menu, option):
        self.page.get_by_role("combobox", name=menu).select_option(label=option)
        self.actions += 1


def query_gate(off, address):
    result = off.json("gate", address)
    return result["reason"], result["rule"]


def get_textbox(page, name):
    return page.get_by_role("textbox", name=name)


def get_rule_names(plan):
    return [plan["ruleName"], *(rule["name"] for rule in plan["otherRules"])]


@pytest.fixture
def sites(page):
    """Stubs all HTTPS requests, so that external navigations do not use the network."""
    page.route(
        re.compile("^https://"), lambda route: route.fulfill(body="<h1>Elsewhere</h1>", content_type="text/html")
    )


def test_five_rules_can_be_created_without_typing(off, page):
    page.goto(off.serve().url)
    user = ActionCounter(page)
    user.click_buttons("TikTok", "Continue", "My own plan", "Closed all day", "Start my plan")
    user.click_buttons("Go on without blocking", "See and change your plan")
    user.click_buttons("Add a rule", "Instagram", "Open only at set times")
    user.select_menu_option("Minutes a day", "20")
    user.click_buttons("Save the rule", "No short videos", "Save the rule")
    user.click_buttons("Add a rule", "YouTube", "Open all day")
    user.select_menu_option("Minutes a day", "45")
    user.click_buttons("Weekdays", "Save the rule")
    user.click_buttons("Add a rule", "Reddit", "Closed only at set times", "Weekdays", "Save the rule")
    expect(page.get_by_role("button", name="Edit Reddit")).to_be_visible()
    assert user.actions == 25

    assert query_gate(off, "tiktok.com") == ("outsideHours", "main")
    assert query_gate(off, "instagram.com") == ("outsideHours", "Instagram")
    assert query_gate(off, "youtube.com/shorts/a") == ("outsideHours", "No short videos")
    assert query_gate(off, "youtube.com/watch") == ("withinPlan", None)
    assert query_gate(off, "reddit.com") == ("outsideHours", "Reddit")
    saved = off.json("status")["plan"]
    assert [(rule.get("dailyMinutes"), rule["dailyPasses"]) for rule in [saved, *saved["otherRules"]]] == [
        (None, 3),
        (20, 3),
        (None, 3),
        (45, 3),
        (None, 3),
    ]
    off.set_clock("2026-03-18 19:30")
    assert [query_gate(off, app)[0] for app in ["instagram.com", "reddit.com"]] == ["withinPlan", "withinPlan"]
    off.set_clock("2026-03-21 10:00")
    assert [query_gate(off, app)[0] for app in ["youtube.com/watch", "reddit.com"]] == ["restDay", "restDay"]


def test_plan_screen_has_url_and_shows_effective_date(off, page):
    server = serve_with_plan(off, page, "/")
    click_buttons(page, "See and change your plan")
    expect(page).to_have_url(f"{server.url}/plan")
    page.reload()
    click_buttons(page, "Not in bed")
    expect(get_visible_text(page, "Now: Everything in your plan is closed 23:00")).to_be_visible()
    click_buttons(page, "Save the rule", "Edit Not in bed")
    page.get_by_role("combobox", name="Until, hour").select_option(label="06")
    expect(get_visible_text(page, re.compile("From tomorrow: .*06:00"))).to_be_visible()
    click_buttons(page, "Remove this rule")
    expect(page.get_by_role("alertdialog")).to_contain_text("It still holds today")
    page.get_by_role("alertdialog").get_by_role("button", name="Remove").click()
    expect(get_visible_text(page, "Removed: Not in bed")).to_be_visible()
    status = off.json("status")
    assert (get_rule_names(status["plan"]), get_rule_names(status["pendingPlan"])) == (["main", "Not in bed"], ["main"])
    expect(page.get_by_role("button", name="Back to Home")).to_have_text("Home")
    go_back(page)
    expect(page).to_have_url(f"{server.url}/")


@pytest.mark.parametrize("width", [320, 390, 1280])
def test_rule_time_pickers_are_not_truncated(off, page, width):
    page.set_viewport_size({"width": width, "height": 800})
    serve_with_plan(off, page, "/plan")
    click_buttons(page, "Not in bed")
    spare_width = page.get_by_role("combobox", name="Until, hour").evaluate("""(menu) => {
      const shown = menu.offsetWidth;
      menu.style.cssText = "position: fixed; max-width: none";
      return shown - menu.offsetWidth;
    }""")
    assert spare_width >= 0


def test_rule_editor_validates_input_and_saves_every_option(off, page):
    serve_with_plan(off, page, "/plan")
    click_buttons(page, "Add a rule", "Save the rule")
    expect(get_visible_text(page, "Choose at least one app or site.")).to_be_visible()
    get_textbox(page, "Other sites").fill("a.example nonsense")
    click_buttons(page, "Save the rule")
    expect(get_visible_text(page, "“nonsense” is not a site")).to_be_visible()
    expect(get_textbox(page, "Other sites")).to_have_value("a.example nonsense")
    get_textbox(page, "Other sites").fill("a.example, https://b.example/story/1")
    click_buttons(page, "Save the rule")
    expect(get_visible_text(page, "Do you mean all of b.example, or only b.example/story/1?")).to_be_in_viewport()
    assert_accessible(page)
    click_buttons(page, "The whole site", "YouTube", "Open from a set time", "More options")
    for switch in ["Close only YouTube", "Strict", "Pause first", "Hide YouTube"]:
        page.get_by_role("switch", name=switch).click()
    get_textbox(page, "Exceptions").fill("c.example/help")
    click_buttons(page, "Save the rule")
    expect(get_visible_text(page, "The exception “c.example/help” is not part")).to_be_visible()
    get_textbox(page, "Exceptions").fill("a.example/help")
    get_textbox(page, "Name").fill("Main")
    click_buttons(page, "Save the rule")
    expect(get_visible_text(page, "There is already a rule called “Main”")).to_be_visible()
    assert len(off.export()["plans"]) == 1

    get_textbox(page, "Name").fill("<b>News</b>")
    click_buttons(page, "Save the rule")
    expect(page.get_by_role("heading", name="<b>News</b>", level=2)).to_be_visible()
    [rule] = off.json("status")["plan"]["otherRules"]
    assert (rule["sites"], rule["except"], rule["feedsOnly"]) == (
        ["a.example", "b.example"],
        ["a.example/help"],
        ["youtube"],
    )
    assert rule["strict"] and rule["pauseFirst"] and rule["hideSuggestions"]


def test_quiet_time_starts_extends_and_ends_only_in_first_minute(off, page):
    server = serve_with_plan(off, page, "/")
    click_buttons(page, "Quiet time")
    expect(page.get_by_role("button", name="90 minutes")).to_be_in_viewport()
    click_buttons(page, "90 minutes")
    expect(page.get_by_role("heading", name="Quiet until 10:30")).to_be_visible()
    click_buttons(page, "End it")
    expect(page.get_by_role("heading", name="Closed until 19:00")).to_be_visible()
    click_buttons(page, "Quiet time", "1 hour", "Add 30 min")
    expect(page.get_by_role("heading", name="Quiet until 10:30")).to_be_visible()
    assert_accessible(page)
    off.set_clock("2026-03-18 09:02")
    expect(page.get_by_role("button", name="End it")).to_be_hidden()
    page.goto(f"{server.url}/pause?to=https://reddit.com/")
    expect(get_visible_text(page, "There is no pass during a quiet time.")).to_be_visible()


def test_clock_rollback_is_detected_and_can_be_confirmed(off, page):
    serve_with_plan(off, page, "/")
    off.set_clock("2026-03-25 09:00")
    off.run("check-in", "--kept", "yes")
    off.set_clock("2026-03-18 09:00")
    click_buttons(page, "The clock is right now")
    expect(page.get_by_role("heading", name="Is the clock right?")).to_be_hidden()


def test_pause_shows_rule_remaining_passes_and_allowed_links(off, page, sites):
    off.run("plan", "set", "--apps", "youtube", "--feeds-only", "youtube", "--never", "--passes", 1)
    off.run("plan", "set", "--rule", "No X", "--apps", "x", "--closed", "08:00-17:00", "--strict")
    server = off.serve()
    page.goto(f"{server.url}/pause?to=https://x.com/")
    expect(get_visible_text(page, "X is closed until 17:00. That is your rule “No X”.")).to_be_visible()
    expect(get_visible_text(page, "You made the rule “No X” strict")).to_be_visible()
    expect(get_textbox(page, "Search X")).to_be_hidden()

    feed = f"{server.url}/pause?to=https://www.youtube.com/"
    page.goto(feed)
    expect(get_visible_text(page, "This is your last pass today.")).to_be_visible()
    get_textbox(page, "Search YouTube").fill("knots & rope")
    page.keyboard.press("Enter")
    expect(page).to_have_url("https://www.youtube.com/results?search_query=knots%20%26%20rope")
    page.goto(feed)
    off.set_clock("2026-03-18 09:01")
    click_buttons(page, "5 minutes")
    expect(page).to_have_url("https://www.youtube.com/")
    off.set_clock("2026-03-18 09:30")
    page.goto(feed)
    expect(get_visible_text(page, re.compile("You have used today.s passes"))).to_be_visible()


def test_confirming_pause_first_records_went_on_outcome(off, page, sites):
    off.run("plan", "set", "--apps", "reddit", "--anytime", "--pause-first")
    page.goto(f"{off.serve().url}/pause?to=https://reddit.com/r/swift")
    expect(page.get_by_role("button", name="Go on")).to_be_disabled()
    expect(page).to_have_url(re.compile("id="))
    pause = page.url
    off.set_clock("2026-03-18 09:01")
    click_buttons(page, "Go on")
    expect(page).to_have_url("https://reddit.com/r/swift")
    page.goto(pause)
    expect(page.get_by_role("heading", name="You paused first")).to_be_visible()
    assert [urge["outcome"] for urge in off.export()["urges"]] == ["wentOn"]
