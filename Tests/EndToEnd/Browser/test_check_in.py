"""Tests of the check-in form and the journal. The clock starts at 2026-03-18 09:00."""

from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.history import make_plan
from harness.screens import click_buttons, expect_rating, get_slider, get_visible_text, serve_with_plan

FORM = "/check-in?day=2026-03-18"


def test_check_in_form_fits_phone_viewport(off, page):
    use = {"day": "2026-03-18", "app": "reddit", "source": "extension"}
    use |= {"start": "2026-03-18T07:00:00Z", "end": "2026-03-18T07:52:00Z"}
    off.load({"plans": [make_plan("2026-03-16")], "usage": [use]})
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(off.serve().url + FORM)
    buttons = [page.get_by_role("button", name=name, exact=True) for name in ["Yes", "Great", "Took over", "Save"]]
    parts = [
        get_visible_text(page, "Off measured"),
        buttons[0],
        get_slider(page, "Clarity"),
        get_slider(page, "Patience"),
        *buttons[1:],
    ]
    boxes = [part.bounding_box() for part in parts]
    edges = [edge for box in boxes for edge in (box["y"], box["y"] + box["height"])]
    assert [0, *edges, 844] == sorted([0, *edges, 844])


def test_keyboard_sets_ratings_and_leaves_others_unset(off, page):
    serve_with_plan(off, page, "/")
    click_buttons(page, "Check in")
    expect(page.get_by_role("heading", name="How was today?")).to_be_focused()
    keys = "Tab Tab Enter Tab Tab Tab 7 Tab Tab 0 Tab ArrowRight ArrowRight Tab 4 Backspace Tab 5 Home Tab Tab Space"
    for key in keys.split():
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Bad")).to_have_attribute("aria-pressed", "true")
    expect(get_slider(page, "Patience")).to_have_attribute("aria-valuetext", "Not rated")
    assert_accessible(page)
    for key in ["Tab"] * 10 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_text("Checked in for today")).to_be_visible()
    data = off.export()
    assert data["checkIns"][0]["ratings"] == {"clarity": 7, "energy": 10, "drive": 2}
    assert [mood["value"] for mood in data["moods"]] == [2]


def test_click_on_slider_track_sets_rating(off, page):
    serve_with_plan(off, page, FORM)
    box = get_slider(page, "Focus").bounding_box()
    get_slider(page, "Focus").click()
    expect_rating(page, "Focus", 5)
    get_slider(page, "Drive").dispatch_event("pointerdown")
    get_slider(page, "Drive").dispatch_event("click", {"detail": 1, "clientX": box["x"] + box["width"] - 12})
    expect_rating(page, "Drive", 10)


def test_journal_supports_paging_search_and_live_updates(off, page):
    off.load({"checkIns": [{"day": "2025-12-24", "note": "<b>Snow</b> walk", "updatedAt": "2025-12-24T20:00:00Z"}]})
    off.run("check-in", "--mood", 4, "--note", "Walked to the café")
    serve_with_plan(off, page, "/")
    click_buttons(page, "Journal")
    expect(get_visible_text(page, "Mood: good")).to_be_visible()
    click_buttons(page, "Earlier month")
    expect(get_visible_text(page, "<b>Snow</b> walk")).to_be_visible()

    page.get_by_role("textbox", name="Search your notes").fill("WALK")
    expect(get_visible_text(page, "2 notes found")).to_be_visible()
    assert_accessible(page)
    click_buttons(page, "Edit Wednesday", "Yes", "Great")
    page.get_by_role("textbox", name="Note for").fill("Walked home")
    click_buttons(page, "Save")
    expect(get_visible_text(page, "Mood: great")).to_be_visible()
    off.run("check-in", "--edit", "--note", "Stayed in")
    expect(get_visible_text(page, "1 note found")).to_be_visible()
