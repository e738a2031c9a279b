"""End-to-end tests of the daily workflow in Chromium. The clock starts at 2026-03-18 09:00."""

import re

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.history import make_plan
from harness.screens import click_buttons, expect_rating, go_back, set_rating


def get_button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def get_heading(page, name):
    return page.get_by_role("heading", name=name)


def activate_by_keyboard(page, name):
    """Presses Tab until the button `name` has focus, asserts a focus outline, and presses Enter."""
    target = get_button(page, name)
    expect(target).to_be_enabled()
    for _ in range(120):
        page.keyboard.press("Tab")
        if target.evaluate("button => button === document.activeElement"):
            expect(target).to_have_css("outline-style", "solid")
            page.keyboard.press("Enter")
            return
    pytest.fail(f"Tab never reaches {name}")


@pytest.fixture
def server(off):
    off.load({"plans": [make_plan("2026-03-16")]})
    return off.serve()


@pytest.fixture
def home_page(page, server):
    page.goto(server.url)
    expect(get_heading(page, "Closed until 19:00")).to_be_visible()
    return page


def test_onboarding_check_in_and_pause_persist_across_restart(off, page):
    server = off.serve()
    page.goto(server.url)
    get_button(page, "Instagram").click()
    get_button(page, "Continue").click()
    page.get_by_role("button", name="Evening").click()
    click_buttons(page, "Start my plan", "Go on without blocking")
    expect(page.get_by_text("Nothing is blocked").first).to_be_visible()
    assert_accessible(page)
    click_buttons(page, "Say what it is for")
    page.get_by_role("textbox", name="Your reason").fill("眠い café 🌙 <b>")
    get_button(page, "Read two pages").click()
    click_buttons(page, "Save your words", "Rate how you have felt")
    set_rating(page, "Focus", 3)
    click_buttons(page, "Save my starting point")
    expect(get_heading(page, "Closed until 19:00")).to_be_visible()
    expect(page.get_by_text("When you have a minute")).to_have_count(0)

    get_button(page, "Check in").click()
    get_button(page, "Yes").click()
    set_rating(page, "Focus", 7)
    assert_accessible(page)
    get_button(page, "Save").click()
    expect(page.get_by_text("Checked in for today")).to_be_visible()

    get_button(page, "I feel an urge").click()
    expect(page.get_by_text("眠い café 🌙 <b>")).to_be_visible()
    get_button(page, "Walk away").click()
    expect(get_heading(page, "You walked away")).to_be_visible()
    assert_accessible(page)
    get_button(page, "Done").click()
    expect(get_heading(page, "1 day")).to_be_visible()

    page.goto("about:blank")
    server.restart()
    page.goto(server.url)
    expect(get_heading(page, "1 day")).to_be_visible()
    expect(page.get_by_text("Checked in for today")).to_be_visible()
    data = off.export()
    assert [(item["apps"], item["reason"]) for item in data["plans"]][-1:] == [(["instagram"], "眠い café 🌙 <b>")]
    assert data["baseline"] == {"focus": 3}
    assert [(item["day"], item["adherence"], item["ratings"]) for item in data["checkIns"]] == [
        ("2026-03-18", "yes", {"focus": 7})
    ]
    assert [item["outcome"] for item in data["urges"]] == ["resisted"]


def test_daily_workflow_is_keyboard_operable(off, page):
    page.goto(off.serve().url)
    activate_by_keyboard(page, "Reddit")
    for name, step in [("Continue", "When may they open?"), ("Start my plan", "Let Off hold you to it")]:
        activate_by_keyboard(page, name)
        expect(get_heading(page, step)).to_be_focused()
    activate_by_keyboard(page, "Go on without blocking")

    activate_by_keyboard(page, "Check in")
    expect(get_heading(page, "How was today?")).to_be_focused()
    page.keyboard.press("Escape")
    expect(get_button(page, "Check in")).to_be_focused()
    page.keyboard.press("Enter")
    activate_by_keyboard(page, "Partly")
    expect(get_button(page, "Partly")).to_be_focused()
    activate_by_keyboard(page, "Save")

    activate_by_keyboard(page, "I feel an urge")
    activate_by_keyboard(page, "Walk away")
    expect(get_heading(page, "You walked away")).to_be_focused()
    activate_by_keyboard(page, "Done")
    expect(get_button(page, "I feel an urge")).to_be_focused()
    assert [item["adherence"] for item in off.export()["checkIns"]] == ["partly"]


def test_back_navigation_preserves_onboarding_input(off, page):
    page.goto(off.serve().url)
    get_button(page, "TikTok").click()
    get_button(page, "Continue").click()
    expect(get_heading(page, "When may they open?")).to_be_visible()
    go_back(page)
    expect(get_button(page, "TikTok")).to_have_attribute("aria-pressed", "true")


def test_dismissed_home_suggestion_persists_across_restart(home_page, server):
    click_buttons(home_page, "Do not offer this again")
    expect(home_page.get_by_text("Rate how you have felt")).to_have_count(0)
    home_page.goto("about:blank")
    server.restart()
    home_page.goto(server.url)
    expect(get_button(home_page, "Check in")).to_be_visible()
    expect(home_page.get_by_text("Rate how you have felt")).to_have_count(0)


def test_back_navigation_closes_modal_then_leaves_app(home_page):
    get_button(home_page, "Check in").click()
    expect(get_heading(home_page, "How was today?")).to_be_visible()
    go_back(home_page)
    get_button(home_page, "Check in").click()
    get_button(home_page, "Cancel").click()
    expect(get_button(home_page, "Check in")).to_be_visible()
    home_page.wait_for_function("() => !history.state?.depth")
    go_back(home_page)
    expect(home_page).to_have_url("about:blank")


def test_tab_survives_reload_and_back_pops_screen(home_page, server):
    get_button(home_page, "Settings").click()
    expect(home_page).to_have_url(f"{server.url}/settings")
    home_page.get_by_role("button", name="Breaks").click()
    expect(home_page).to_have_title("Breaks · Off")
    go_back(home_page)
    expect(home_page).to_have_title("Settings · Off")
    home_page.reload()
    expect(get_heading(home_page, "Settings")).to_be_visible()


def test_back_navigation_restores_scroll_position(home_page):
    get_button(home_page, "Settings").click()
    about = home_page.get_by_role("button", name="About")
    about.scroll_into_view_if_needed()
    bounding_box = about.bounding_box()
    about.click()
    get_button(home_page, "Back to Settings").click()
    expect(about).to_be_focused()
    expect(home_page.get_by_role("heading", name="Settings")).not_to_be_in_viewport()
    assert about.bounding_box() == bounding_box


def test_reloading_pause_does_not_duplicate_record(home_page, off, server):
    get_button(home_page, "I feel an urge").click()
    expect(home_page).to_have_url(re.compile("/pause"))
    home_page.reload()
    get_button(home_page, "Walk away").click()
    get_button(home_page, "Done").click()
    expect(home_page).to_have_url(f"{server.url}/")
    assert [item["outcome"] for item in off.export()["urges"]] == ["resisted"]


def test_double_click_triggers_one_action(home_page, off):
    get_button(home_page, "I feel an urge").dblclick(delay=80)
    get_button(home_page, "Walk away").dblclick(delay=80)
    expect(get_heading(home_page, "You walked away")).to_be_visible()
    get_button(home_page, "Done").click()
    get_button(home_page, "Settings").click()
    home_page.get_by_role("button", name="Breaks").click()
    get_button(home_page, "Add the break").dblclick()
    expect(get_button(home_page, "Remove")).to_have_count(1)
    data = off.export()
    assert (len(data["urges"]), len(data["breaks"])) == (1, 1)


def test_save_with_lost_response_is_retried_and_applied_once(home_page, off):
    get_button(home_page, "Settings").click()
    home_page.get_by_role("button", name="Breaks").click()
    expect(get_button(home_page, "Add the break")).to_be_visible()
    home_page.route("**/tab/events*", lambda route: (route.fetch(), route.abort()), times=2)
    with home_page.expect_response("**/tab/events*"):
        get_button(home_page, "Add the break").click()
    expect(get_button(home_page, "Remove")).to_have_count(1)
    assert len(off.export()["breaks"]) == 1


def test_stale_update_does_not_overwrite_typed_text(home_page, off):
    get_button(home_page, "Check in").click()
    get_button(home_page, "Yes").click()
    note = home_page.get_by_role("textbox", name="Note")
    note.press_sequentially("A walk")
    expect(home_page.get_by_text("6 of ")).to_be_visible()

    held_routes = []
    home_page.route("**/tab/events*", lambda route: held_routes.append(route), times=1)
    home_page.keyboard.press("Home")
    home_page.keyboard.type("Tea. ")
    # This screen displays the plan, so changing it pushes an update with the stale note.
    off.run("plan", "set", "--preset", "evening", "--apps", "instagram,youtube,reddit,tumblr")
    expect(home_page.get_by_text("Tumblr")).to_be_visible()
    home_page.keyboard.type("Then ")
    held_routes[0].continue_()
    expect(home_page.get_by_text("16 of ")).to_be_visible()
    expect(note).to_have_value("Tea. Then A walk")
    expect(note).to_be_focused()


def test_update_does_not_interrupt_ime_composition(home_page):
    get_button(home_page, "Check in").click()
    note = home_page.get_by_role("textbox", name="Note")
    note.focus()
    keyboard = home_page.context.new_cdp_session(home_page)
    keyboard.send("Input.imeSetComposition", {"text": "ねむい", "selectionStart": 3, "selectionEnd": 3})
    get_button(home_page, "Yes").dispatch_event("click")
    expect(get_button(home_page, "Yes")).to_have_attribute("aria-pressed", "true")
    expect(note).to_have_value("ねむい")
    keyboard.send("Input.insertText", {"text": "眠い"})
    expect(home_page.get_by_text("2 of ")).to_be_visible()
    expect(note).to_have_value("眠い")


def test_concurrent_tabs_share_data_and_detect_save_conflict(home_page, new_page, server, off):
    other = new_page()
    other.goto(server.url)
    get_button(other, "Check in").click()
    get_button(other, "No").click()
    get_button(home_page, "Check in").click()
    get_button(home_page, "Yes").click()
    get_button(home_page, "Save").click()
    expect(home_page.get_by_text("Checked in for today")).to_be_visible()

    get_button(other, "Save").click()
    expect(get_button(other, "Replace it")).to_be_visible()
    assert [item["adherence"] for item in off.export()["checkIns"]] == ["yes"]
    get_button(other, "Replace it").click()
    expect(home_page.get_by_role("button", name=re.compile("^Wednesday: (?!Kept)"))).to_be_visible()
    assert [item["adherence"] for item in off.export()["checkIns"]] == ["no"]


def test_edit_merges_external_changes_and_prompts_on_field_conflict(home_page, off):
    off.run("check-in", "--kept", "yes")
    home_page.get_by_role("button", name="Edit today").click()
    set_rating(home_page, "Focus", 4)
    expect_rating(home_page, "Focus", 4)
    off.run("check-in", "--edit", "--energy", 9, "--note", "From the command")
    expect_rating(home_page, "Energy", 9)
    get_button(home_page, "Save").click()
    expect(home_page.get_by_text("Checked in for today")).to_be_visible()
    [saved] = off.export()["checkIns"]
    assert (saved["ratings"], saved["note"]) == ({"energy": 9, "focus": 4}, "From the command")

    home_page.get_by_role("button", name="Edit today").click()
    set_rating(home_page, "Focus", 5)
    expect_rating(home_page, "Focus", 5)
    off.run("check-in", "--edit", "--focus", 8, "--drive", 2)
    get_button(home_page, "Save").click()
    expect(home_page.get_by_text("was saved somewhere else").first).to_be_visible()
    expect(home_page.get_by_text("Focus 8", exact=True)).to_be_visible()
    get_button(home_page, "Replace it").click()
    expect(home_page.get_by_text("Checked in for today")).to_be_visible()
    assert off.export()["checkIns"][0]["ratings"] == {"drive": 2, "energy": 9, "focus": 5}


def test_viewing_day_does_not_create_draft(home_page, off):
    off.run("check-in", "--kept", "yes")
    home_page.get_by_role("button", name="Edit today").click()
    home_page.get_by_role("combobox", name="Day").select_option(label="Tue 17 Mar")
    expect(get_heading(home_page, "How was yesterday?")).to_be_visible()
    off.run("check-in", "--edit", "--energy", 9)
    get_button(home_page, "No").click()
    get_button(home_page, "Save").click()
    expect(home_page.get_by_text("Checked in for today")).to_be_visible()


def test_draft_keeps_its_day_after_restart_on_next_day(home_page, server, off):
    get_button(home_page, "Check in").click()
    home_page.get_by_role("combobox", name="Day").select_option(label="Tue 17 Mar")
    expect(home_page).to_have_url(f"{server.url}/check-in?day=2026-03-17")
    get_button(home_page, "No").click()
    expect(get_button(home_page, "No")).to_have_attribute("aria-pressed", "true")
    server.kill()
    off.set_clock("2026-03-19 09:00")
    server.start()
    expect(get_heading(home_page, "How was Tuesday")).to_be_visible()
    expect(get_button(home_page, "No")).to_have_attribute("aria-pressed", "true")


def test_home_shows_check_in_from_command(home_page, off):
    off.run("check-in", "--kept", "yes")
    expect(home_page.get_by_text("Checked in for today")).to_be_visible()


def test_hidden_tab_closes_stream_and_updates_when_visible(home_page, off):
    def set_hidden(is_hidden):
        home_page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )

    with home_page.expect_event("requestfailed", lambda request: "/tab/stream" in request.url):
        set_hidden(True)
    off.run("check-in", "--kept", "yes")
    set_hidden(False)
    expect(home_page.get_by_text("Checked in for today")).to_be_visible()


def test_form_input_survives_server_restart(home_page, server, off):
    get_button(home_page, "Check in").click()
    get_button(home_page, "Partly").click()
    set_rating(home_page, "Energy", 4)
    expect_rating(home_page, "Energy", 4)
    note = home_page.get_by_role("textbox", name="Note")
    note.fill("Before")
    server.kill()
    expect(home_page.get_by_text("Off is not answering")).to_be_visible()
    note.press_sequentially(" and after")
    expect(note).to_have_value("Before and after")

    server.start()
    expect(home_page.get_by_text("Off has reconnected")).to_be_visible()
    expect(note).to_have_value("Before and after")
    expect_rating(home_page, "Energy", 4)
    get_button(home_page, "Save").click()
    expect(home_page.get_by_text("Checked in for today")).to_be_visible()
    assert [(item["adherence"], item["ratings"], item["note"]) for item in off.export()["checkIns"]] == [
        ("partly", {"energy": 4}, "Before and after")
    ]


def test_validation_error_is_announced_and_preserves_input(home_page, off):
    get_button(home_page, "Check in").click()
    get_button(home_page, "Yes").click()
    note = home_page.get_by_role("textbox", name="Note")
    note.fill("x" * 5000)
    get_button(home_page, "Save").click()
    expect(home_page.locator("dialog [aria-live]")).to_contain_text("note")
    expect(note).to_have_value("x" * 5000)
    assert off.export()["checkIns"] == []


def test_home_updates_with_clock_and_check_in_uses_new_day(home_page, off):
    off.set_clock("2026-03-18 19:00")
    expect(get_heading(home_page, "Open until 21:00")).to_be_visible()
    off.set_clock("2026-03-18 23:50")
    expect(get_heading(home_page, "Closed until")).to_be_visible()
    off.set_clock("2026-03-19 08:00")
    expect(home_page.get_by_text("Thursday 19 March").first).to_be_visible()
    get_button(home_page, "Check in").click()
    get_button(home_page, "Yes").click()
    get_button(home_page, "Save").click()
    expect(home_page.get_by_text("Checked in for today")).to_be_visible()
    assert [item["day"] for item in off.export()["checkIns"]] == ["2026-03-19"]


def test_looser_plan_is_deferred_and_can_be_cancelled(home_page, off):
    get_button(home_page, "Settings").click()
    home_page.get_by_role("button", name="Change the plan").click()
    home_page.get_by_role("button", name="Edit Instagram").click()
    get_button(home_page, "Reddit").click()
    get_button(home_page, "Save the rule").click()
    expect(home_page.get_by_text("A change starts tomorrow")).to_be_visible()
    assert off.json("status")["pendingPlan"]["apps"] == ["instagram", "youtube"]
    get_button(home_page, "Cancel the change").click()
    expect(home_page.get_by_text("A change starts tomorrow")).to_be_hidden()
    assert off.json("status")["pendingPlan"] is None


def test_home_is_server_rendered_without_external_requests(page, server):
    assert "Closed until 19:00" in server.get("/").text
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto(server.url)
    assert len(addresses) > 1
    assert [address for address in addresses if not address.startswith(server.url)] == []
