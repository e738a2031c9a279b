import json
import zipfile

from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.exports import write_chromium_history, write_youtube_html
from harness.history import generate_history, make_plan


def get_button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def select_file(page, file, title="Choose a file"):
    with page.expect_file_chooser() as chooser:
        get_button(page, title).click()
    chooser.value.set_files(file)


def open_data(off, page):
    off.load({"plans": [make_plan("2026-03-10")]})
    page.goto(off.serve().url.rstrip("/") + "/settings")
    page.get_by_text("Your data").first.click()
    expect(get_button(page, "Choose a file")).to_be_visible()


def test_csv_import_prompts_for_encoding(off, page, tmp_path):
    file = tmp_path / "diary.csv"
    file.write_bytes("full_date,time,mood\n2026-03-02,20:00,眠い\n".encode("shift_jis"))
    open_data(off, page)
    select_file(page, file)
    expect(page.get_by_text("is not valid UTF-8 text")).to_be_visible()
    expect(get_button(page, "See what it adds")).to_be_disabled()
    assert_accessible(page)
    picker = page.get_by_role("combobox", name="Language and encoding")
    picker.select_option(label=picker.get_by_text("Japanese").text_content())
    get_button(page, "See what it adds").click()
    get_button(page, "眠い 2").click()
    get_button(page, "See what it adds").click()
    get_button(page, "Import").click()
    get_button(page, "Undo diary.csv").wait_for()
    assert [mood["value"] for mood in off.export()["moods"]] == [2]


def test_daylio_import_prompts_previews_saves_and_undoes(off, page, tmp_path):
    daylio_file = tmp_path / "diary.csv"
    daylio_file.write_text("full_date,time,mood\n2026-03-02,20:00,<b>tired\n2026-03-03,20:00,rad\nsoon,20:00,bad\n")
    open_data(off, page)
    assert_accessible(page)

    select_file(page, daylio_file)
    expect(get_button(page, "See what it adds")).to_be_disabled()
    get_button(page, "<b>tired 2").click()
    assert_accessible(page)
    get_button(page, "See what it adds").click()
    expect(page.get_by_text("Row 4: “soon” is not a date")).to_be_visible()
    assert off.export()["moods"] == []

    get_button(page, "Import").click()
    get_button(page, "Undo diary.csv").wait_for()
    assert [mood["value"] for mood in off.export()["moods"]] == [2, 5]

    get_button(page, "Undo diary.csv").click()
    get_button(page, "Undo the import").click()
    expect(get_button(page, "Undo diary.csv")).to_have_count(0)
    assert off.export()["moods"] == []


def test_ambiguous_time_zone_prompts_and_reparses_upload(off, page, tmp_path):
    open_data(off, page)
    select_file(page, write_youtube_html(tmp_path / "watch-history.html", 1, off.now.timestamp() - 86_400, zone="IST"))
    expect(get_button(page, "See what it adds")).to_be_disabled()
    page.get_by_role("button", name="Kolkata").click()
    assert_accessible(page)
    get_button(page, "See what it adds").click()
    get_button(page, "Import").click()
    get_button(page, "Undo watch-history.html").wait_for()
    assert [use["app"] for use in off.export()["usage"]] == ["youtube"]


def test_invalid_file_shows_error_and_cancelled_import_saves_nothing(off, page, tmp_path):
    (tmp_path / "cut.json").write_text('{"format": "off-backup", "version": 1, "plans": [')
    with zipfile.ZipFile(tmp_path / "loop.zip", "w") as archive:
        archive.writestr("Habits.csv", "Position,Name\n001,Walk\n002,No scrolling\n")
        archive.writestr("001 Walk/Checkmarks.csv", "")
        archive.writestr("002 No scrolling/Checkmarks.csv", "2026-03-09,2\n")
    open_data(off, page)

    select_file(page, tmp_path / "cut.json")
    expect(page.get_by_text("The file is cut short").first).to_be_visible()
    select_file(page, tmp_path / "loop.zip")
    page.get_by_role("button", name="No scrolling").click()
    get_button(page, "See what it adds").click()
    expect(page.get_by_text("Adds 1 day.").first).to_be_visible()
    get_button(page, "Cancel").click()
    expect(get_button(page, "Choose a file")).to_be_visible()
    assert off.export()["checkIns"] == []


def test_exported_backup_imports_on_new_installation(new_off, off, page, tmp_path):
    off.load(generate_history(5, today=off.now.date(), intervals=2))
    open_data(off, page)
    with page.expect_download() as download:
        get_button(page, "Export a backup").click()
    download.value.save_as(tmp_path / "backup.json")
    assert json.loads((tmp_path / "backup.json").read_text()) == off.export()

    other = new_off()
    page.goto(other.serve().url)
    select_file(page, tmp_path / "backup.json", "Import a file")
    get_button(page, "Import").click()
    expect(page.get_by_text("Closed until 19:00").first).to_be_visible()
    assert other.export() == off.export()


def test_onboarding_imports_browser_history_and_suggests_plan(off, page):
    last_night = off.now.timestamp() - 10 * 3600
    visits = [("https://www.tiktok.com/foryou", last_night - 86_400 * day, 3600) for day in range(3)]
    write_chromium_history(off.home / ".config/chromium/Default/History", visits)
    page.goto(off.serve().url)

    get_button(page, "Look at my history").click()
    expect(page.get_by_text("That is 1 h a day, over 3 days.")).to_be_in_viewport()
    expect(page.get_by_text("A plan that fits")).to_be_in_viewport()
    assert_accessible(page)
    assert off.export()["usage"] == []

    get_button(page, "Keep history and plan").click()
    get_button(page, "Done").wait_for()
    assert len(off.export()["usage"]) == 3
    get_button(page, "Continue").click()
    expect(page.get_by_role("button", name="Better sleep")).to_have_attribute("aria-pressed", "true")
