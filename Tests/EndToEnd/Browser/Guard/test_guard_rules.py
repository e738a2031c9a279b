"""Tests of multiple rules, the toolbar popup and bypass prevention."""

import shutil

import pytest
from guard_steps import (
    ANYTIME,
    expect_feed,
    expect_pause,
    get_outcomes,
    make_rule,
    make_usage,
    open_feed,
)
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.server import wait_until

YOUTUBE = {"apps": ["youtube"], "boundary": ANYTIME, "dailyMinutes": 45, "hideSuggestions": True}


def test_blocked_feed_shows_rule_name_and_allowed_links(new_guarded_browser, off):
    feeds = make_rule("No Shorts", apps=["youtube"], feedsOnly=["youtube"], strict=True)
    guard = new_guarded_browser(**YOUTUBE, otherRules=[feeds])
    page = guard.open("https://www.youtube.com/shorts/1")
    expect_pause(page)
    for text in ["Your rule: No Shorts", "so there is no pass", "Subscriptions"]:
        expect(page.get_by_text(text)).to_be_visible()
    assert_accessible(page)
    page.get_by_role("searchbox").fill("a&b")
    page.keyboard.press("Enter")
    expect_feed(page, "https://www.youtube.com/results?search_query=a%26b")
    page.evaluate("document.querySelector('h1').id = 'related'")
    expect(page.locator("#related")).to_be_hidden()
    guard.simulate_minutes(minutes=1)
    assert {(use["app"], use["feed"]) for use in off.export()["usage"]} == {("youtube", False)}


def test_bypass_urls_are_blocked_and_embeds_are_allowed(new_guarded_browser, sites):
    guard = new_guarded_browser(apps=["youtube", "reddit", "x"], strict=True)
    page = guard.context.new_page()
    for address in ["youtube.com/embed/1", "www-reddit-com.translate.goog/r/all", "xcancel.com/", "x.com/%68ome"]:
        expect_pause(guard.open(f"https://{address}", page), f"https://{address}")
    assert sites.requests == []
    for address in ["https://work-test.translate.goog/", "https://x.com/%6cogin", "https://work.test/"]:
        open_feed(guard, address, page)
    page.evaluate("document.body.innerHTML += '<iframe src=https://www.youtube.com/embed/1></iframe>'")
    expect(page.frame_locator("iframe").get_by_role("heading")).to_have_text("The feed")


def test_pause_confirmation_works_online_and_offline(new_guarded_browser, off):
    guard = new_guarded_browser(boundary=ANYTIME, pauseFirst=True)
    for name in ["Reddit", "YouTube"]:
        page = guard.open(f"https://{name.lower()}.com/")
        expect(page.get_by_text("You can go on in")).to_be_visible()
        guard.advance_clocks(seconds=5)
        page.get_by_role("button", name=f"Go on to {name}").click()
        expect_feed(page, f"https://{name.lower()}.com/")
        if name == "Reddit":
            guard.server.stop()
    assert get_outcomes(off) == ["wentOn"]


@pytest.mark.parametrize("site", ["reddit.com", "feed.test"], ids=["with access", "without access"])
def test_beforeunload_page_is_blocked_with_at_most_one_prompt(new_guarded_browser, site):
    guard = new_guarded_browser(now="2026-03-18 20:50", sites=["feed.test"])
    page = open_feed(guard, f"https://{site}/")
    prompts = []
    page.on("dialog", lambda dialog: (prompts.append(dialog.type), dialog.dismiss()))
    page.evaluate("addEventListener('beforeunload', (event) => event.preventDefault())")
    page.get_by_role("heading").click()
    guard.advance_clocks(seconds=3600)
    guard.refresh()

    def get_tab_urls():
        guard.refresh()
        return [tab.url for tab in guard.context.pages if site in tab.url]

    wait_until(lambda: get_tab_urls() == [f"{guard.origin}/pages/pause.html#https://{site}/"], interval=0.3)
    assert len(prompts) == (site == "feed.test")


def test_popup_shows_limits_and_adds_site_to_rule(new_guarded_browser, off):
    others = [
        make_rule("Few visits", wholePlan=True, boundary=ANYTIME, dailyOpens=5),
        make_rule("Never", apps=["tiktok"]),
    ]
    guard = new_guarded_browser(
        **YOUTUBE, otherRules=others, records={"usage": [make_usage("07:00", "07:12", "youtube")]}
    )
    page = open_feed(guard, "https://www.youtube.com/watch?v=1")
    popup = guard.open_popup(page)
    expect(popup.get_by_role("heading", level=1)).to_have_text("33 minutes left")
    expect(popup.get_by_role("listitem")).to_have_text(
        ["YouTubeOpen nowMinutes12 of 45", "Few visitsOpen nowOpens2 of 5"]
    )
    assert_accessible(popup)

    open_feed(guard, "https://www.news.test/sport/1?a=b", page)
    popup.reload()
    popup.get_by_text("Add this site to a rule").click()
    popup.get_by_label("Only news.test/sport", exact=True).check()
    popup.get_by_role("combobox").select_option("Never")
    popup.get_by_role("button", name="Add", exact=True).click()
    expect(popup.get_by_text("Added news.test/sport. It holds from now.")).to_be_visible()
    expect_pause(page)
    open_feed(guard, "https://www.news.test/weather", page)


def test_offline_quiet_time_is_enforced_and_delivered_later(new_guarded_browser, off):
    guard = new_guarded_browser(**YOUTUBE, feedsOnly=["youtube"])
    page = open_feed(guard, "https://www.youtube.com/watch?v=1")
    popup = guard.open_popup(page)
    popup.get_by_role("button", name="30 min").click()
    expect(page.get_by_text("A quiet time has no passes.")).to_be_visible()
    popup.get_by_role("button", name="Undo the quiet time").click()
    expect(popup.get_by_text("Close everything for")).to_be_visible()
    open_feed(guard, "https://www.youtube.com/watch?v=2", page)

    guard.server.stop()
    popup.get_by_role("button", name="90 min").click()
    expect(popup.get_by_text("It holds in this browser.")).to_be_visible()
    expect(page.get_by_text("This is a quiet time. YouTube is closed until 10:30.")).to_be_visible()
    guard.advance_clocks(seconds=3600)
    guard.server.start()
    guard.refresh()
    assert off.json("gate", "youtube")["until"].startswith("2026-03-18T10:3")


def test_pause_page_reports_disabled_guard_flag(new_guarded_browser, off):
    guard = new_guarded_browser()
    (off.data / "config.json").write_text('{"guard": false}')
    guard.server.restart()
    page = guard.open("https://www.reddit.com/")
    expect(page.get_by_text("its config.json switches the extension off")).to_be_visible()


def test_extension_works_without_windows_and_idle_apis(new_guarded_browser, off):
    guard = new_guarded_browser(boundary=ANYTIME, dailyMinutes=1)
    background = off.directory / "extension/background"
    (background / "phone.js").write_text("chrome.windows = chrome.idle = undefined;")
    (background / "main.js").write_text('import "./phone.js";\n' + (background / "main.js").read_text())
    guard.close()
    # Delete the cached service worker script.
    shutil.rmtree(off.directory / "profile/Default/Service Worker")
    guard.restart()
    assert guard.context.service_workers[0].evaluate("!chrome.windows && !chrome.idle")
    page = open_feed(guard, "https://www.reddit.com/")
    guard.simulate_minutes(minutes=1)
    expect_pause(page)
