"""Tests that Off makes no connections by default, and sends analytics only with consent."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.history import generate_history
from harness.mock_service import MockResponse
from harness.screens import click_buttons, get_visible_text, open_tab, serve_with_plan, set_rating, write_configuration
from harness.server import wait_until

APP_ID = "AAAAAAAA-3C1E-4B7A-9D57-0A1B2C3D4E5F"


def make_service_accounts(service):
    return {
        "telemetryDeck": {"appID": APP_ID, "namespace": "org.example", "address": service.url},
        "revenueCat": {"publicKey": "rcb_test", "address": service.url, "checkoutLink": f"{service.url}/pay"},
    }


def switch_on(page, name):
    page.get_by_role("switch", name=name).click()
    expect(page.get_by_role("switch", name=name)).to_be_checked()


def agree_to_send(page):
    click_buttons(page, "Privacy", "Analytics")
    switch_on(page, "Keep a record here")
    switch_on(page, "Send it to TelemetryDeck")


def check_in_and_pause(page):
    open_tab(page, "Home")
    click_buttons(page, "Check in", "Yes")
    set_rating(page, "Focus", 7)
    page.get_by_role("textbox").fill("A private note")
    click_buttons(page, "Save", "I feel an urge", "Walk away", "Done")
    expect(get_visible_text(page, "Checked in for today")).to_be_visible()


def get_settings_rows(page):
    return page.get_by_role("button").and_(page.locator(":not(nav *)"))


def visit_every_tab(page):
    """Opens each tab, ending on Settings, and returns the text of the tabs and the Settings rows."""
    tabs = page.get_by_role("navigation", name="Main").get_by_role("button")
    for tab in tabs.all():
        tab.click()
        expect(tab).to_have_attribute("aria-current", "page")
    expect(page.get_by_role("heading", name="Settings", level=1)).to_be_visible()
    return "\n".join(tabs.all_inner_texts() + get_settings_rows(page).all_inner_texts())


def visit_every_screen(page):
    """Opens each tab and each Settings row. Rows are discovered at run time, so new screens are covered."""
    visit_every_tab(page)
    for row in get_settings_rows(page).all():
        row.click()
        click_buttons(page, "Back to")
        expect(page.get_by_role("heading", name="Settings", level=1)).to_be_visible()


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace, which only Linux has")
def test_default_settings_make_no_network_connections(off, page, mock_service):
    # Every request and DNS lookup starts with one of the traced system calls.
    traced = off.directory / "traced-off"
    traced.write_text(
        f"#!/bin/sh\nexec strace -D -f --seccomp-bpf -qq -s 0 -e trace=connect,sendto,sendmsg,sendmmsg -e signal=none "
        f'-o "{off.directory}/trace.$$" "{off.binary}" "$@"\n'
    )
    traced.chmod(0o700)
    off.binary = traced

    def get_destination_ports():
        calls = "".join(trace.read_text() for trace in off.directory.glob("trace.*"))
        return set(re.findall(r"sin6?_port=htons\((\d+)\)", calls))

    requested = []
    page.on("request", lambda request: requested.append(request.url))
    server = off.serve()
    page.goto(server.url)
    click_buttons(page, "Instagram", "Continue", "Evenings only", "Start my plan", "Go on without blocking")
    click_buttons(page, "Rate how you have felt")
    set_rating(page, "Focus", 3)
    click_buttons(page, "Save my starting point")
    check_in_and_pause(page)
    off.load(generate_history(30, today=off.now.date()))
    open_tab(page, "Library")
    page.get_by_role("textbox", name="Search the Library").fill("kettle")
    expect(get_visible_text(page, "1 article found")).to_be_visible()
    click_buttons(page, "Decide once", "Back to", "Clear the search")
    visit_every_screen(page)
    click_buttons(page, "Privacy")
    expect(get_visible_text(page, "Nothing leaves this device")).to_be_visible()
    assert_accessible(page)
    for command in ["status", "insight", "usage", "export", "backup", "doctor"]:
        off.run(command)
    assert get_destination_ports() == set()
    assert [address for address in requested if not address.startswith(server.url)] == []

    # Positive control: the trace records a user-initiated request.
    mock_service.queue(MockResponse({"version": 1, "articles": []}))
    open_tab(page, "Library")
    click_buttons(page, "More articles")
    page.get_by_role("textbox", name="Index address").fill(mock_service.url)
    click_buttons(page, "Add the articles")
    assert wait_until(get_destination_ports) == {str(mock_service.port)}
    open_tab(page, "Settings")
    expect(get_visible_text(page, "1 connection is on")).to_be_visible()


FEATURES = {
    "library": "Library",
    "reminders": "Reminders",
    "guard": "Browser extension",
    "ai": "Who writes your insights",
    "sync": "Sync",
}


@pytest.mark.parametrize("flag", [*FEATURES, "analytics", "paywall"])
def test_app_works_with_each_feature_flag_disabled(off, page, mock_service, flag):
    write_configuration(off, {"paywall": True, flag: False}, make_service_accounts(mock_service))
    serve_with_plan(off, page, "/library")
    check_in_and_pause(page)
    assert off.json("status")["state"] == "kept"
    offered_items = visit_every_tab(page)
    click_buttons(page, "Privacy")
    expect(get_visible_text(page, "Nothing leaves this device")).to_be_visible()
    offered_items += "\n".join(page.get_by_role("button").all_inner_texts())
    labels = FEATURES | {"analytics": "Analytics", "paywall": "Supporter"}
    assert [name for name, word in labels.items() if word not in offered_items] == [flag]
    assert mock_service.requests == []


def test_every_screen_opens_with_all_flags_disabled(off, page):
    write_configuration(off, dict.fromkeys([*FEATURES, "analytics", "paywall"], False))
    serve_with_plan(off, page, "/")
    visit_every_screen(page)
    assert "None is on" in off.run("doctor").stdout


def test_analytics_recording_sending_and_erasing_follow_consent(off, page, mock_service):
    write_configuration(off, services=make_service_accounts(mock_service))
    mock_service.fallback = lambda _: MockResponse("OK")
    server = serve_with_plan(off, page, "/settings")
    click_buttons(page, "Privacy", "Analytics")
    expect(get_visible_text(page, "Nothing is recorded")).to_be_visible()
    expect(page.get_by_role("switch", name="Send it to TelemetryDeck")).to_be_disabled()
    switch_on(page, "Keep a record here")
    open_tab(page, "Library")
    open_tab(page, "Settings")
    expect(get_visible_text(page, "Only here")).to_have_count(1)
    assert mock_service.requests == []

    switch_on(page, "Send it to TelemetryDeck")
    check_in_and_pause(page)
    open_tab(page, "Settings")
    expect(get_visible_text(page, "Saved a check-in").first).to_be_visible()
    expect(get_visible_text(page, "To be sent")).to_have_count(0)
    assert_accessible(page)
    assert {(request.path, request.headers["Content-Type"]) for request in mock_service.requests} == {
        ("/v2/namespace/org.example/", "application/json; charset=utf-8")
    }
    signals = [signal for request in mock_service.requests for signal in request.json()]
    common = {"appID": APP_ID, "clientUser": signals[0]["clientUser"], "isTestMode": False}
    names = ["Screen.home", "Screen.checkIn", "Action.checkInSaved", "Screen.pause"]
    assert signals == [common | {"type": name} for name in names]
    assert "Screen." not in json.dumps(off.export())

    click_buttons(page, "Erase the record")
    page.get_by_role("button", name="Erase", exact=True).click()
    expect(get_visible_text(page, "Nothing is recorded")).to_be_visible()

    for response, message in [
        (MockResponse(status=400), "refused the last events"),
        (MockResponse(status=503), "HTTP 503"),
    ]:
        mock_service.fallback = lambda _, response=response: response
        off.advance_clock(minutes=6)
        open_tab(page, "Library")
        open_tab(page, "Settings")
        expect(get_visible_text(page, message)).to_be_visible()
    expect(get_visible_text(page, "To be sent")).to_have_count(1)

    # The feature flag overrides earlier consent.
    page.goto("about:blank")
    write_configuration(off, {"analytics": False}, make_service_accounts(mock_service))
    mock_service.requests.clear()
    server.restart()
    page.goto(server.url)
    open_tab(page, "Settings")
    click_buttons(page, "Privacy")
    expect(get_visible_text(page, "Nothing leaves this device")).to_be_visible()
    assert mock_service.requests == []


def test_unresponsive_services_time_out_without_blocking_ui(off, page, new_page, mock_service):
    """Tests three services concurrently, because the timeouts elapse in real time."""
    write_configuration(off, {"paywall": True}, make_service_accounts(mock_service))
    mock_service.fallback = lambda _: MockResponse(delay=60)
    server = serve_with_plan(off, page, "/settings")
    library, supporter = new_page(), new_page()
    library.goto(f"{server.url}/library")
    click_buttons(library, "More articles")
    library.get_by_role("textbox", name="Index address").fill(mock_service.url)
    click_buttons(library, "Add the articles")
    agree_to_send(page)
    supporter.goto(f"{server.url}/settings")
    click_buttons(supporter, "Supporter")
    supporter.get_by_role("textbox", name="Supporter id").fill(APP_ID)
    click_buttons(supporter, "Restore")

    for pending_page, seconds in [(page, 10), (supporter, 10), (library, 15)]:
        expect(get_visible_text(pending_page, f"within {seconds} seconds")).to_be_visible(timeout=30_000)
    expect(library.get_by_role("textbox", name="Index address")).to_have_value(mock_service.url)
