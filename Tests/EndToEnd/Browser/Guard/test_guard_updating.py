"""Updating and reinstalling the extension."""

import json
import re

from guard_steps import get_usage_minutes
from playwright.sync_api import expect

from harness.history import make_plan


def set_manifest_version(guard, off, version):
    """Restarts the browser with `version` in the extension's manifest, and returns the previous version."""
    manifest_path = off.directory / "extension/manifest.json"
    manifest = json.loads(manifest_path.read_text())
    guard.close()
    manifest_path.write_text(json.dumps(manifest | {"version": version}))
    guard.restart()
    return manifest["version"]


def test_settings_requests_an_update_while_the_versions_differ(new_guarded_browser, off):
    guard = new_guarded_browser()
    off_version = set_manifest_version(guard, off, "2.9.1")
    page = guard.open(f"{guard.server.url}/settings")
    page.get_by_text("Needs updating").click()
    expect(page.get_by_text(f"in Chrome is version 2.9.1, and Off is version {off_version}.")).to_be_visible()

    set_manifest_version(guard, off, off_version)
    page = guard.open(f"{guard.server.url}/settings")
    page.get_by_text("Last heard from just now").click()
    expect(page.get_by_text("Private windows in Chrome are not blocked")).to_be_visible()
    expect(page.get_by_text("To update the extension")).to_be_hidden()


def test_settings_requests_an_update_if_the_heartbeat_has_no_version(off, page):
    off.load({"plans": [make_plan("2026-03-02")]})
    token = off.json("devices", "token", "--scope", "guard", "--name", "Firefox")["token"]
    server = off.serve()
    heartbeat = {"privateWindows": True, "sitesWithoutAccess": [], "holdsEveryRule": True}
    assert server.request("POST", "/api/heartbeat", heartbeat, {"Authorization": f"Bearer {token}"}).status == 200
    page.goto(f"{server.url}/settings")
    page.get_by_text("Needs updating").click()
    expect(page.get_by_text("The extension in Firefox is older than Off")).to_be_visible()


def test_usage_queued_by_version_1_is_uploaded_once(new_guarded_browser, off):
    guard = new_guarded_browser(now="2026-03-18 20:00")
    end_ms = round(off.now.timestamp() * 1000) - 60_000
    interval = {"app": "reddit", "day": "2026-03-18", "start": end_ms - 180_000, "end": end_ms}
    queue_key = f"use:{interval['start']}:reddit"
    version_1_schedule = {"periods": [], "plans": [], "passes": [], "usage": []}
    guard.evaluate_script(
        "values => chrome.storage.local.set(values)", {queue_key: interval, "schedule": version_1_schedule}
    )
    guard.refresh()
    assert get_usage_minutes(off) == 3
    stored_values = guard.evaluate_script("chrome.storage.local.get(null)")
    assert queue_key not in stored_values
    assert json.loads(stored_values["schedule"])["places"]


def test_pairing_browser_again_does_not_duplicate_device(new_guarded_browser, off):
    guard = new_guarded_browser()
    guard.evaluate_script("chrome.storage.local.clear()")
    off.advance_clock(seconds=5)
    guard.open_options()
    guard.pair(guard.server)
    off.run("devices", "token", "--name", "Phone")
    listed = off.run("devices").stdout
    assert listed.count("Chrome") == 1
    assert re.search("Phone.*not used yet", listed, re.IGNORECASE)
