"""Tests that unsaved form input is restored and does not remain in browser storage."""

import pytest
from playwright.sync_api import expect

from harness.screens import click_buttons, go_back, serve_with_plan, set_rating

READ_STORAGE_SCRIPT = "JSON.stringify([sessionStorage, localStorage])"


def get_note_field(page):
    return page.get_by_role("textbox", name="Note")


def expect_selected(page, name):
    expect(page.get_by_role("button", name=name, exact=True)).to_have_attribute("aria-pressed", "true")


def fill_form(page, text="Private"):
    click_buttons(page, "Partly")
    get_note_field(page).fill(text)
    expect(page.get_by_text(f"{len(text)} of ")).to_be_visible()


def kill_server(server, page):
    server.kill()
    expect(page.get_by_text("Off is not answering")).to_be_visible()


def get_saved_check_ins(off):
    return [(item["day"], item["adherence"], item["ratings"], item["note"]) for item in off.export()["checkIns"]]


@pytest.fixture
def server(off, page):
    server = serve_with_plan(off, page, "/")
    click_buttons(page, "Check in")
    expect(page).to_have_url(f"{server.url}/check-in?day=2026-03-18")
    return server


def test_draft_survives_reload_escape_and_back_until_cancelled(server, page):
    fill_form(page)
    page.reload()
    expect(get_note_field(page)).to_have_value("Private")
    for leave in [lambda: page.keyboard.press("Escape"), lambda: go_back(page)]:
        leave()
        expect(get_note_field(page)).to_be_hidden()
        click_buttons(page, "Check in")
        expect(get_note_field(page)).to_have_value("Private")
        expect_selected(page, "Partly")
    assert page.evaluate(READ_STORAGE_SCRIPT) == "[{},{}]"
    click_buttons(page, "Cancel", "Check in")
    expect(get_note_field(page)).to_have_value("")


def test_draft_is_scoped_to_day_and_browser_across_restart(server, page, new_page):
    page.get_by_role("combobox", name="Day").select_option(label="Tue 17 Mar")
    fill_form(page)
    other = new_page()
    other.goto(f"{server.url}/check-in?day=2026-03-17")
    expect(get_note_field(other)).to_have_value("")
    page.keyboard.press("Escape")
    expect(get_note_field(page)).to_be_hidden()
    with page.expect_event("load"):
        server.restart()

    click_buttons(page, "Check in")
    expect(page.get_by_text("Your answers for Tuesday 17 March are not saved yet")).to_be_visible()
    expect(get_note_field(page)).to_have_value("")
    page.get_by_role("combobox", name="Day").select_option(label="Tue 17 Mar")
    expect(get_note_field(page)).to_have_value("Private")


def test_offline_input_and_save_are_applied_once(server, page, off):
    fill_form(page, "Before")
    kill_server(server, page)
    set_rating(page, "Focus", 7)
    click_buttons(page, "Good", "Good", "Save")
    set_rating(page, "Energy", 3)
    get_note_field(page).fill("Before and after")
    click_buttons(page, "Save")
    off.run("check-in", "--kept", "partly", "--drive", 2)
    off.set_clock("2026-03-19 09:00")
    server.start()
    expect(get_note_field(page)).to_be_hidden()
    expect(page.get_by_role("navigation", name="Main")).to_be_visible()
    assert get_saved_check_ins(off) == [
        ("2026-03-18", "partly", {"drive": 2, "energy": 3, "focus": 7}, "Before and after")
    ]
    assert [mood["value"] for mood in off.export()["moods"]] == [4]
    assert page.evaluate(READ_STORAGE_SCRIPT) == "[{},{}]"


def test_offline_note_does_not_overwrite_unseen_note(server, page, off):
    kill_server(server, page)
    off.run("check-in", "--kept", "yes", "--note", "From the command")
    get_note_field(page).fill("Mine")
    click_buttons(page, "Save")
    server.start()
    expect(page.get_by_role("button", name="Replace it")).to_be_visible()
    expect(get_note_field(page)).to_have_value("Mine")
    assert get_saved_check_ins(off) == [("2026-03-18", "yes", {}, "From the command")]


def test_draft_survives_reload_while_server_is_down(server, page):
    fill_form(page)
    kill_server(server, page)
    address = page.url
    page.goto("about:blank")
    server.start()
    page.goto(address)
    expect(get_note_field(page)).to_have_value("Private")
    assert page.evaluate(READ_STORAGE_SCRIPT) == "[{},{}]"


@pytest.mark.parametrize("is_restarted", [False, True])
def test_reload_restores_form_text_but_not_secrets(off, page, is_restarted):
    server = serve_with_plan(off, page, "/settings")
    page.add_init_script("window.carried = JSON.stringify(sessionStorage)")
    click_buttons(page, "Reminders")
    page.get_by_role("switch", name="Phone, through ntfy").click()
    expect(page.get_by_label("Topic address")).to_be_visible()
    if is_restarted:
        kill_server(server, page)
    page.get_by_label("Topic address").fill("https://ntfy.test/secret-topic")
    page.get_by_label("Access token").fill("secret-token")
    page.get_by_label("In your own words").fill("Feet up")
    with page.expect_event("load"):
        server.start() if is_restarted else page.reload()
    stored_state = page.evaluate("window.carried")
    assert "Feet up" in stored_state and "secret" not in stored_state
    click_buttons(page, "Reminders")
    expect(page.get_by_label("In your own words")).to_have_value("Feet up")
    assert page.evaluate(READ_STORAGE_SCRIPT) == "[{},{}]"


def test_navigating_away_leaves_browser_storage_empty(server, page):
    fill_form(page)
    page.goto(f"{server.url}/icon.svg")
    assert page.evaluate(READ_STORAGE_SCRIPT) == "[{},{}]"


def test_undelivered_click_is_reported(off, page):
    server = serve_with_plan(off, page, "/settings")
    click_buttons(page, "Breaks")
    expect(page).to_have_title("Breaks · Off")
    kill_server(server, page)
    click_buttons(page, "Add the break")
    server.start()
    expect(page.get_by_text("your last tap did not arrive")).to_be_visible()
    assert off.export()["breaks"] == []


def test_draft_is_not_displayed_or_stored_while_locked(server, page, off):
    fill_form(page)
    kill_server(server, page)
    click_buttons(page, "Save")
    off.run("passcode", "set", input="2468\n")
    server.start()
    page.get_by_label("Passcode").fill("0000")
    click_buttons(page, "Unlock")
    expect(page.get_by_role("alert")).to_be_visible()
    assert "Private" not in page.content() + page.evaluate(READ_STORAGE_SCRIPT)
    assert get_saved_check_ins(off) == []

    page.get_by_label("Passcode").fill("2468")
    click_buttons(page, "Unlock")
    expect(page.get_by_text("Checked in for today")).to_be_visible()
    assert get_saved_check_ins(off) == [("2026-03-18", "partly", {}, "Private")]


@pytest.mark.parametrize("is_running", [True, False])
def test_erase_discards_drafts(server, page, off, is_running):
    fill_form(page)
    if is_running:
        off.run("erase", "--yes")
    else:
        kill_server(server, page)
        click_buttons(page, "Save")
        off.run("erase", "--yes")
        server.start()
    expect(get_note_field(page)).to_have_value("")
    page.reload()
    expect(get_note_field(page)).to_have_value("")
    assert page.evaluate(READ_STORAGE_SCRIPT) == "[{},{}]"
    assert off.export()["checkIns"] == []
