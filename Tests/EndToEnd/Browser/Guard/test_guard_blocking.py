"""Tests of which navigations the extension blocks and allows."""

import pytest
from guard_steps import (
    ANYTIME,
    expect_feed,
    expect_pause,
    get_outcomes,
    get_usage_minutes,
    make_usage,
    open_feed,
    take_pass,
)
from playwright.sync_api import expect

from harness.server import wait_until


@pytest.mark.parametrize("granted_sites", [(), ("x.test",)], ids=["without access", "with access"])
def test_domain_rule_matches_only_domain_and_subdomains(new_guarded_browser, sites, off, granted_sites):
    guard = new_guarded_browser(sites=["x.test"], granted_sites=granted_sites)
    for address in ["https://box.test/", "https://x.test.shop.test/"]:
        open_feed(guard, address)
    expect_pause(guard.open("https://m.x.test/"), "https://m.x.test/")
    redirected = guard.open("https://short.test/?then=https://x.test/post")
    expect_pause(redirected, "https://x.test/post")
    assert sites.get_requests_to("m.x.test") + sites.get_requests_to("x.test") == []

    redirected.get_by_role("button", name="Walk away").click()
    expect(redirected.get_by_role("heading", name="You walked away")).to_be_visible()
    wait_until(lambda: get_outcomes(off) == ["resisted"])


def test_sign_in_and_music_hosts_are_allowed_and_not_counted(new_guarded_browser, off):
    guard = new_guarded_browser()
    page = guard.open("https://shop.test/?then=https://accounts.youtube.com/SetSID?then=https://shop.test/welcome")
    expect_feed(page, "https://shop.test/welcome")
    open_feed(guard, "https://music.youtube.com/watch", page)
    page.evaluate("document.querySelector('audio').play()")
    guard.simulate_minutes(minutes=1)
    assert page.evaluate("!document.querySelector('audio').paused")
    assert (get_outcomes(off), get_usage_minutes(off)) == ([], 0)


def test_push_state_navigation_to_feed_is_blocked(new_guarded_browser):
    guard = new_guarded_browser(feedsOnly=["youtube"])
    page = open_feed(guard, "https://www.youtube.com/watch?v=1")
    page.evaluate("history.pushState(null, '', '/shorts/1')")
    expect_pause(page, "https://www.youtube.com/shorts/1")


@pytest.mark.parametrize(
    "navigation_script", ["history.pushState(null, '', '/shorts/1')", "location.assign('/shorts/1')"]
)
def test_blocking_resumes_after_service_worker_termination(new_guarded_browser, navigation_script):
    guard = new_guarded_browser(feedsOnly=["youtube"])
    page = open_feed(guard, "https://www.youtube.com/watch?v=1")
    cdp_session = guard.context.new_cdp_session(guard.options)
    states = []
    cdp_session.on(
        "ServiceWorker.workerVersionUpdated", lambda e: states.extend(v["runningStatus"] for v in e["versions"])
    )
    cdp_session.send("ServiceWorker.enable")
    cdp_session.send("ServiceWorker.stopAllWorkers")
    wait_until(lambda: page.evaluate("true") and "stopped" in states)
    page.evaluate(navigation_script)
    expect_pause(page, "https://www.youtube.com/shorts/1")


def test_pause_page_renders_escaped_text_without_javascript(new_guarded_browser):
    markup = '<b>Mine</b> &amp; $& id="rule">'
    guard = new_guarded_browser(ruleName=markup, reason=markup, replacement=markup)
    page = guard.context.new_page()
    guard.context.new_cdp_session(page).send("Emulation.setScriptExecutionDisabled", {"value": True})
    page.goto("https://www.reddit.com/")
    for text in ["Reddit is closed until 19:00.", f"Your rule: {markup}", f"“{markup}”", f"Instead: {markup}"]:
        expect(page.get_by_text(text, exact=True)).to_be_visible()
    expect(page.get_by_text("Help me through it")).to_be_hidden()


def test_site_served_by_service_worker_is_blocked(new_guarded_browser, sites):
    guard = new_guarded_browser(now="2026-03-18 20:00")
    page = open_feed(guard, "https://www.reddit.com/")
    page.evaluate("navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready)")
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("The cached feed")
    page.close()
    guard.advance_clocks(seconds=3600)
    guard.refresh()
    for _ in range(2):
        expect_pause(guard.open("https://www.reddit.com/r/all"), "https://www.reddit.com/r/all")


def test_window_end_warns_and_blocks_background_audio_tab(new_guarded_browser, off):
    guard = new_guarded_browser(now="2026-03-18 20:50")
    playing = open_feed(guard, "https://www.youtube.com/watch?v=1")
    playing.evaluate("document.querySelector('audio').play()")
    front = open_feed(guard, "https://www.reddit.com/")
    assert guard.get_badge_text() == "10m"
    expect(front.get_by_role("alert")).to_have_count(0)

    off.set_clock("2026-03-18 20:59:00")
    guard.refresh()
    expect(front.get_by_role("alert")).to_contain_text("Reddit closes in a minute")
    assert guard.get_badge_text() == "1m"

    # From here on, only the extension's own timer acts.
    off.set_clock("2026-03-18 20:59:57")
    guard.refresh()
    expect_pause(front, "https://www.reddit.com/")
    expect(playing).to_have_url(f"{guard.origin}/pages/pause.html#https://www.youtube.com/watch?v=1")
    assert [urge["app"] for urge in off.export()["urges"]] == ["reddit"], "a tab nobody looked at is no urge"
    playing.bring_to_front()
    expect_pause(playing, "https://www.youtube.com/watch?v=1")


@pytest.mark.parametrize("granted_sites", [(), ("feed.test",)], ids=["without access", "with access"])
def test_pass_opens_exact_url_and_expires_without_alarm(new_guarded_browser, off, granted_sites):
    guard = new_guarded_browser(sites=["feed.test"], granted_sites=granted_sites)
    address = "https://feed.test/p?a[]={1|2^3}&q=x%26y#c7"
    page = guard.open(address)
    take_pass(guard, page)
    expect_feed(page, address)
    assert get_outcomes(off) == ["gaveIn"]

    guard.refresh()
    guard.evaluate_script("chrome.alarms.clearAll()")
    guard.advance_clocks(seconds=6 * 60)
    expect_pause(guard.open("https://feed.test/next"), "https://feed.test/next")
    page.bring_to_front()
    expect_pause(page, address)


def test_pass_applies_across_redirect(new_guarded_browser, sites, off):
    guard = new_guarded_browser(sites=["feed.test"])
    sites.redirects["https://feed.test/p"] = "https://www.feed.test/p"
    page = guard.open("https://feed.test/p")
    take_pass(guard, page)
    expect_feed(page, "https://www.feed.test/p")
    assert get_outcomes(off) == ["gaveIn"]


def test_open_limit_allows_current_session_and_blocks_new_ones(new_guarded_browser):
    guard = new_guarded_browser(boundary=ANYTIME, dailyOpens=2, records={"usage": [make_usage("07:00", "07:10")]})
    page = open_feed(guard, "https://www.reddit.com/")
    guard.simulate_minutes(minutes=1)
    expect_pause(guard.open("https://www.instagram.com/"))
    page.bring_to_front()
    open_feed(guard, "https://www.reddit.com/r/swift", page)


def test_stricter_plan_blocks_open_tab(new_guarded_browser, off):
    guard = new_guarded_browser()
    page = open_feed(guard, "https://bsky.app/")
    off.run("plan", "set", "--apps", "instagram,youtube,reddit,bluesky")
    guard.refresh()
    expect_pause(page, "https://bsky.app/")


def test_pause_page_ignores_javascript_url(new_guarded_browser):
    guard = new_guarded_browser()
    page = guard.open(f"{guard.origin}/pages/pause.html#javascript:document.title='ran'")
    expect(page.get_by_role("heading", name="You walked away")).to_be_visible()
    assert page.title() == "A pause · Off"
