"""Browser tests of sync setup, restore, recovery and erase."""

import os
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.disk_failures import checkpoint_database
from harness.history import generate_history

PASSPHRASE = "otter lantern maple drum"


@pytest.fixture
def off(off):
    off.load(generate_history(20, date(2026, 3, 18)))
    off.env["OFF_SYNC_PASSPHRASE"] = PASSPHRASE
    return off


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def open_setting(page, server, row):
    page.goto(f"{server.url}/settings")
    page.get_by_text(row, exact=True).last.click()


def test_sync_setup_keeps_input_after_error_and_fetches_plan(off, new_off, page, tmp_path):
    off.run("sync", "setup", "--folder", tmp_path / "shared")
    page.goto(new_off().serve().url)
    click_button(page, "I already use Off on another device")
    page.get_by_role("textbox", name="Folder").fill(str(tmp_path / "shared"))
    click_button(page, "Use this place")
    expect(page.get_by_text("Off has synced here before")).to_be_visible()
    page.get_by_label("Passphrase").fill("not the passphrase")
    click_button(page, "Turn on sync")
    expect(page.get_by_text("The passphrase does not open").first).to_be_visible()
    assert_accessible(page)

    page.get_by_label("Passphrase").fill(PASSPHRASE)
    click_button(page, "Turn on sync")
    expect(page.get_by_role("button", name="I feel an urge")).to_be_visible(timeout=20_000)


def test_sync_setup_validates_input_and_detects_second_device(off, new_off, page):
    (off.home / "Dropbox").mkdir(parents=True)
    open_setting(page, off.serve(), "Sync")
    page.get_by_role("textbox", name="Folder").fill("~/Dorpbox/Off")
    click_button(page, "Use this place")
    expect(page.get_by_text("Dorpbox").first).to_be_visible()
    assert_accessible(page)
    click_button(page, "Dropbox")
    click_button(page, "Use this place")
    expect(page.get_by_text("No device has synced here yet")).to_be_visible()
    page.get_by_label("Passphrase").fill(PASSPHRASE)
    click_button(page, "Turn on sync")
    expect(page.get_by_text("The two passphrases are not the same").first).to_be_visible()
    page.get_by_label("Once more").fill(PASSPHRASE)
    click_button(page, "Turn on sync")
    expect(page.get_by_text("This step closes when Off hears from it")).to_be_visible()
    assert_accessible(page)

    desktop = new_off()
    desktop.env["OFF_SYNC_PASSPHRASE"] = PASSPHRASE
    desktop.run("sync", "setup", "--folder", off.home / "Dropbox", "--name", "Desktop")
    off.advance_clock(minutes=10)
    expect(page.get_by_text("Desktop", exact=True)).to_be_visible()
    expect(page.get_by_text("Set up sync")).to_have_count(0)


def test_conflicting_edit_is_displayed_and_can_be_restored(off, new_off, page, tmp_path):
    desktop = new_off()
    desktop.env = off.env
    for device, name in [(off, "Laptop"), (desktop, "Desktop")]:
        device.run("sync", "setup", "--folder", tmp_path / "shared", "--name", name)
    desktop.run("check-in", "--kept", "partly", "--focus", 4, "--note", "Ten minutes on the train.")
    desktop.run("sync")
    off.advance_clock(hours=1)
    off.run("check-in", "--kept", "yes")

    open_setting(page, off.serve(), "Sync")
    expect(page.get_by_text("From Desktop")).to_be_visible(timeout=20_000)
    expect(page.get_by_text("Last synced today at 10:00").last).to_be_visible()
    assert_accessible(page)
    click_button(page, "Use this instead")
    expect(page.get_by_text("From Desktop")).to_be_hidden()
    saved = off.export()["checkIns"][-1]
    assert (saved["adherence"], saved["note"]) == ("partly", "Ten minutes on the train.")

    click_button(page, "Turn off sync")
    click_button(page, "Turn off")
    expect(page.get_by_role("button", name="Use this place")).to_be_visible()


def test_conflicting_note_is_displayed_with_its_day(off, new_off, page, tmp_path):
    desktop = new_off()
    desktop.env = off.env
    for device in [off, desktop]:
        device.run("sync", "setup", "--folder", tmp_path / "shared")
    desktop.run("check-in", "--kept", "yes", "--note", "On the\ntrain.")
    desktop.run("sync")
    off.advance_clock(hours=1)
    off.run("check-in", "--kept", "yes", "--note", "At home.")
    off.run("sync")
    for command_line in [["status"], ["check-in", "--edit", "--focus", 6]]:
        assert "2026-03-18  Note: On the train." in off.run(*command_line).stdout

    page.goto(off.serve().url)
    expect(page.get_by_text("On the train.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Edit today").click()
    expect(page.get_by_role("textbox", name="Note")).to_have_value("At home.")
    click_button(page, "Remove")
    expect(page.get_by_text("On the train.")).to_be_hidden()
    assert "train" not in str(off.export())


def test_restore_and_erase_require_confirmation(off, page, tmp_path):
    off.run("backup", "--output", tmp_path / "copy.sqlite")
    off.run("check-in", "--kept", "yes")
    open_setting(page, off.serve(), "Your data")
    with page.expect_file_chooser() as chooser:
        click_button(page, "Restore from a file")
    chooser.value.set_files(tmp_path / "copy.sqlite")
    expect(page.get_by_text("Restore this backup?")).to_be_visible()
    assert len(off.export()["checkIns"]) == 21
    click_button(page, "Restore")
    expect(page.get_by_text("Restored, with 20 check-ins.").first).to_be_visible()
    assert_accessible(page)

    click_button(page, "Erase everything")
    expect(page.get_by_role("button", name="Erase", exact=True)).to_be_disabled()
    assert_accessible(page)
    page.get_by_text("I know the backups go too").click()
    click_button(page, "Erase")
    expect(page.get_by_text("Which apps take more than they give?").first).to_be_visible()
    assert off.export()["checkIns"] == off.json("backup", "list")["backups"] == []


def test_backup_can_be_restored_during_onboarding(off, new_off, page, tmp_path):
    off.run("backup", "--output", tmp_path / "copy.sqlite")
    new = new_off()
    page.goto(new.serve().url)
    click_button(page, "Restore a backup")
    with page.expect_file_chooser() as chooser:
        click_button(page, "Restore from a file")
    assert_accessible(page)
    chooser.value.set_files(tmp_path / "copy.sqlite")
    click_button(page, "Restore")
    page.get_by_role("button", name="I feel an urge").click(trial=True)
    assert new.export() == off.export()


def test_recovery_page_restores_corrupted_database(off, page):
    before = off.export()
    off.run("backup")
    checkpoint_database(off.data / "off.sqlite")
    os.truncate(off.data / "off.sqlite", 5000)
    page.goto(off.serve().url)
    expect(page.get_by_text("Today at 09:00")).to_be_visible()
    assert_accessible(page)
    click_button(page, "Restore this backup")
    expect(page.get_by_role("button", name="I feel an urge")).to_be_visible(timeout=20_000)
    assert off.export() == before


def test_corruption_found_by_daily_backup_opens_recovery_page(off, page):
    off.run("backup")
    with closing(sqlite3.connect(off.data / "off.sqlite")) as database, database:
        database.execute("INSERT INTO urge (id, at, day, outcome) VALUES ('not an id', 0, 10000, 'resisted')")
    page.goto(off.serve().url)
    click_button(page, "Restore this backup")
    expect(page.get_by_role("button", name="I feel an urge")).to_be_visible()
    assert len(list((off.data / "damaged").glob("*.sqlite"))) == 1
