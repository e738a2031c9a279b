"""Tests of the installed web app while the server is unreachable. Phone and server clocks are set independently."""

import signal
import time

import pytest
from phone_steps import HTTPS_URL, click_button, pair_phone
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.certificates import write_root_certificate
from harness.server import wait_until

NOTE = "<b>On the train</b> 🌙"
READ_CACHES_SCRIPT = """async () => {
    const all = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).matchAll()));
    return (await Promise.all(all.flat().map((response) => response.text()))).join("");
}"""


@pytest.fixture
def server(off, network):
    # Use the real date for certificate validation, and noon to avoid a Day boundary.
    off.set_clock(f"{off.now.date()} 12:00")
    return off.serve("--lan")


@pytest.fixture
def phone(off, network, server, new_browser_page):
    page = new_browser_page(network.phone, trusted_certificate=write_root_certificate(off), profile="phone")
    pair_phone(off, page)
    wait_until(lambda: page.evaluate("navigator.serviceWorker.getRegistration().then((found) => !!found?.active)"))
    return page


def check_in(phone, retained="Yes", note=NOTE):
    phone.get_by_role("radio", name=retained, exact=True).check()
    phone.get_by_label("Note for your journal").fill(note)
    click_button(phone, "Save on this phone")
    expect(phone.get_by_text("waiting on this phone")).to_be_visible()


def get_notes(off):
    return {item["day"]: item["note"] for item in off.export()["checkIns"]}


def test_check_in_is_queued_while_server_is_suspended_and_delivered_later(off, server, phone):
    server.process.send_signal(signal.SIGSTOP)
    phone.goto(HTTPS_URL)
    expect(phone.get_by_role("heading", name="Closed until 19:00")).to_be_visible()
    click_button(phone, "Save on this phone")
    expect(phone.get_by_role("alert")).to_contain_text("say whether you kept your plan")
    phone.get_by_role("radio", name="Good").check()
    phone.get_by_role("slider", name="Focus").fill("7")
    assert_accessible(phone)
    check_in(phone, "No", note="First try")
    click_button(phone, "Change today")
    expect(phone.get_by_label("Note for your journal")).to_have_value("First try")
    check_in(phone, "Partly")
    expect(phone.get_by_role("button", name="Change today")).to_be_visible()
    assert_accessible(phone)

    server.process.send_signal(signal.SIGCONT)
    expect(phone.get_by_text("has reached Off")).to_be_visible()
    (saved,), (mood,) = off.export()["checkIns"], off.export()["moods"]
    assert (saved["day"], saved["adherence"], saved["ratings"]) == (str(off.now.date()), "partly", {"focus": 7})
    assert (saved["note"], saved.get("history"), mood["value"]) == (NOTE, None, 4)
    assert "train" not in phone.evaluate(READ_CACHES_SCRIPT)
    phone.get_by_role("link", name="Open Off").click()
    expect(phone.get_by_role("button", name="Edit today")).to_be_visible()

    server.stop()
    phone.goto(HTTPS_URL)
    expect(phone.get_by_text("You have checked in today.")).to_be_visible()
    server.start()
    expect(phone.get_by_role("navigation")).to_be_visible()


def test_erase_discards_queued_check_in(off, server, phone):
    server.stop()
    phone.goto(HTTPS_URL)
    check_in(phone)
    off.advance_clock(minutes=5)
    off.run("erase", "--yes")
    server.start()
    wait_until(lambda: "train" not in phone.evaluate(READ_CACHES_SCRIPT))
    assert get_notes(off) == {}


def test_queued_check_ins_survive_browser_restart_and_keep_their_days(off, network, server, phone, new_browser_page):
    server.stop()
    first = str(off.now.date())
    phone.goto(HTTPS_URL)
    check_in(phone, note="First")
    # 02:00 in the night, twenty days on, still belongs to the Day before.
    phone.clock.set_system_time(time.time() + 19 * 86_400 + 14 * 3600)
    off.advance_clock(days=19)
    later = str(off.now.date())
    phone.goto(HTTPS_URL)
    expect(phone.get_by_role("heading", name="Closed until 19:00")).to_be_visible()
    check_in(phone, note="Later")
    expect(phone.get_by_text("Your check-ins for 2 days are waiting")).to_be_visible()
    phone.context.close()

    # Start the server on the real date, so that its certificate is valid.
    later_time = off.now
    off.set_clock(f"{first} 13:00")
    server.start()
    off.set_clock(later_time.isoformat())
    off.advance_clock(days=21)
    phone = new_browser_page(network.phone, profile="phone")
    phone.goto(HTTPS_URL)
    expect(phone.get_by_text("Your check-ins for 2 days have reached Off.")).to_be_visible()
    assert get_notes(off) == {first: "First", later: "Later"}


def test_redelivered_check_in_does_not_overwrite_edit(off, server, phone):
    server.stop()
    phone.goto(HTTPS_URL)
    check_in(phone)
    # Simulate a crash after the server saves the check-in and before the phone deletes its copy.
    phone.evaluate("() => { Cache.prototype.delete = () => new Promise(() => {}) }")
    server.start()
    wait_until(lambda: get_notes(off))
    off.run("check-in", "--edit", "--note", "Edited since")
    before = off.export()["checkIns"]
    phone.goto(HTTPS_URL)
    expect(phone.get_by_text("has reached Off")).to_be_visible()
    assert off.export()["checkIns"] == before


@pytest.mark.parametrize("choice", ["Use it for today", "Discard it"])
def test_future_day_check_in_requires_confirmation(off, server, phone, choice):
    server.stop()
    phone.clock.set_system_time(time.time() + 86_400)
    phone.goto(HTTPS_URL)
    check_in(phone)
    server.start()
    expect(phone.get_by_text("before that day had come")).to_be_visible()
    assert_accessible(phone)
    off.advance_clock(days=2)
    phone.goto(HTTPS_URL)
    expect(phone.get_by_text("before that day had come")).to_be_visible()
    assert get_notes(off) == {}
    click_button(phone, choice)
    wait_until(lambda: "train" not in phone.evaluate(READ_CACHES_SCRIPT))
    assert get_notes(off) == ({} if choice == "Discard it" else {str(off.now.date()): NOTE})


def test_passcode_clears_personal_cache_and_defers_delivery(off, server, phone):
    def unlock_app():
        phone.get_by_label("Passcode").fill("2468")
        click_button(phone, "Unlock")
        expect(phone.get_by_role("navigation")).to_be_visible()

    assert "Closed until" in phone.evaluate(READ_CACHES_SCRIPT)
    off.run("passcode", "set", input="2468\n")
    expect(phone.get_by_role("heading", name="Off is locked")).to_be_visible()
    wait_until(lambda: "Closed until" not in phone.evaluate(READ_CACHES_SCRIPT))
    with phone.expect_response("**/offline/outlook") as offline_response:
        unlock_app()
    assert "personal" not in offline_response.value.json()

    server.stop()
    phone.goto(HTTPS_URL)
    check_in(phone)
    expect(phone.get_by_text("19:00")).to_have_count(0)
    expect(phone.get_by_role("button")).to_have_count(0)
    server.start()
    expect(phone.get_by_text("enter your passcode")).to_be_visible()
    assert get_notes(off) == {}
    phone.get_by_role("link", name="Open Off").click()
    unlock_app()
    assert list(wait_until(lambda: get_notes(off)).values()) == [NOTE]


@pytest.mark.parametrize("is_page_open", [True, False])
def test_revoked_phone_clears_caches(off, server, phone, is_page_open):
    server.stop()
    phone.goto(HTTPS_URL)
    check_in(phone)
    if not is_page_open:
        phone.goto("about:blank")
    off.run("devices", "revoke", off.json("devices")["devices"][0]["id"])
    server.start()
    if not is_page_open:
        phone.goto(HTTPS_URL)
    expect(phone.get_by_role("heading", name="Pair this device")).to_be_visible()
    assert phone.evaluate("caches.keys()") == []
    assert phone.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0
    assert get_notes(off) == {}


def test_resumed_app_shows_offline_page_when_server_is_down(server, phone):
    server.stop()
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.get_by_role("button", name="Save on this phone")).to_be_visible()
