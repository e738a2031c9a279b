"""Tests of the extension in Firefox, with every host name resolved to a loopback mock."""

import contextlib
import json
import shutil
import time

import pytest
from selenium import webdriver
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.support.ui import WebDriverWait

from harness.history import make_plan
from harness.server import wait_until
from harness.sites import MockSites

# Firefox would otherwise give the extension's pages a new random origin on each install.
ORIGIN_ID = "0ff00000-0000-4000-8000-000000000001"
ADDON_ID = "{6f3d1c52-8a47-4e0b-9c15-0ff6a2d7b390}"
# What the "Run in Private Windows" option in about:addons does.
ALLOW_PRIVATE_WINDOWS = """
const { ExtensionPermissions } = ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
return ExtensionPermissions.add(arguments[0], { permissions: ["internal:privateBrowsingAllowed"], origins: [] })
  .then(() => AddonManager.getAddonByID(arguments[0]))
  .then((addon) => addon.reload());
"""


@pytest.fixture
def sites(tmp_path):
    with contextlib.closing(MockSites(tmp_path)) as sites:
        yield sites


@pytest.fixture
def firefox(off, sites):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    options.accept_insecure_certs = True
    options.page_load_strategy = "none"
    for name, value in {
        "network.proxy.type": 0,
        "network.dns.forceResolve": "127.0.0.1",
        "network.socket.forcePort": f"443={sites.port};80={sites.port}",
        "network.stricttransportsecurity.preloadlist": False,
        "security.cert_pinning.enforcement_level": 0,
        "extensions.webextensions.uuids": json.dumps({ADDON_ID: ORIGIN_ID}),
    }.items():
        options.set_preference(name, value)
    off.run("extension", "--browser", "firefox")
    # Opening a private window needs the chrome context.
    service = webdriver.FirefoxService(shutil.which("geckodriver"), service_args=["--allow-system-access"])
    with webdriver.Firefox(options, service) as driver:
        yield driver


def wait_for(firefox, condition):
    ignored_exceptions = [NoSuchElementException, StaleElementReferenceException]
    return WebDriverWait(firefox, 30, 0.1, ignored_exceptions).until(lambda _: condition())


def find_element(firefox, text):
    path = f"//*[self::h1 or self::button or self::a or self::p][contains(., '{text}')][not(@disabled)]"
    return wait_for(firefox, lambda: next((e for e in firefox.find_elements("xpath", path) if e.is_displayed()), None))


def expect_pause(firefox, address):
    wait_for(firefox, lambda: firefox.current_url == f"moz-extension://{ORIGIN_ID}/pages/pause.html#{address}")
    find_element(firefox, "Help me through it")


def test_firefox_pairs_blocks_grants_pass_and_tracks_usage(firefox, off, sites):
    watch = {"name": "watch", "apps": ["youtube"], "boundary": {"kind": "anytime"}, "hideSuggestions": True}
    off.load({"plans": [make_plan("2026-03-02", feedsOnly=["youtube"], sites=["feed.test"], otherRules=[watch])]})
    server = off.serve()
    site_tab = firefox.current_window_handle
    firefox.get(f"{server.url}/extension")
    find_element(firefox, "Let Off hold you to it")
    assert "Download it for Firefox" in firefox.page_source
    # A temporary installation does not grant `technicalAndInteraction`, so the browser name is withheld.
    firefox.install_addon(off.directory / "off-guard-firefox.zip", temporary=True)
    wait_for(firefox, lambda: firefox.find_element("xpath", "//button[contains(., 'Pair Browser')]")).click()
    wait_for(firefox, lambda: off.json("status")["protection"] == {"state": "on", "guards": ["Browser"]})

    def show_pairing_page():
        for handle in firefox.window_handles:
            firefox.switch_to.window(handle)
            if firefox.current_url == f"moz-extension://{ORIGIN_ID}/pages/pair.html":
                return True

    wait_for(firefox, show_pairing_page)
    find_element(firefox, "The extension is on")
    firefox.switch_to.window(site_tab)

    firefox.get("https://www.youtube.com/watch?v=1")
    find_element(firefox, "The feed")
    firefox.execute_script("document.querySelector('h1').id = 'related'")
    wait_for(firefox, lambda: not firefox.find_element("id", "related").is_displayed())
    firefox.execute_script("history.pushState(null, '', '/shorts/1')")
    expect_pause(firefox, "https://www.youtube.com/shorts/1")

    firefox.get("https://work-test.translate.goog/")
    find_element(firefox, "The feed")

    for address, host in [
        ("https://m.feed.test/a#b", "m.feed.test"),
        ("https://www-reddit-com.translate.goog/", "www-reddit-com.translate.goog"),
        ("https://reddit.com/p?q=x%26y#c7", "reddit.com"),
    ]:
        firefox.get(address)
        wait_for(firefox, lambda host=host: host in firefox.current_url)
        expect_pause(firefox, address)
        assert sites.get_requests_to(host) == []

    before_the_pass = off.now
    find_element(firefox, "5 minutes").click()
    find_element(firefox, "The feed")
    assert firefox.current_url == address
    # Navigating away ends the usage interval and reports it.
    time.sleep(6)
    firefox.get("https://work.test/")
    (row,) = wait_until(lambda: [row for row in off.json("usage")["days"] if row["minutes"] > 2 / 60])
    assert (row["app"], row["opens"]) == ("reddit", 1)
    assert row["minutes"] < (off.now - before_the_pass).total_seconds() / 60

    server.stop()
    firefox.get("https://www.instagram.com/")
    find_element(firefox, "I want my mornings back")


def test_private_usage_counts_towards_limit_without_being_stored(firefox, off, sites):
    off.load({"plans": [make_plan("2026-03-02", boundary={"kind": "anytime"}, dailyMinutes=1)]})
    interval = {"start": "2026-03-18T08:00:00Z", "end": "2026-03-18T08:00:52Z"}
    off.load({"usage": [{"day": "2026-03-18", "app": "reddit", "source": "extension"} | interval]})
    usage_before = off.json("usage")["days"]
    firefox.get(f"{off.serve().url}/extension")
    find_element(firefox, "Let Off hold you to it")
    firefox.install_addon(off.directory / "off-guard-firefox.zip", temporary=True)
    wait_for(firefox, lambda: firefox.find_element("xpath", "//button[contains(., 'Pair Browser')]")).click()
    wait_for(firefox, lambda: off.json("status")["protection"]["state"] == "on")
    with firefox.context(firefox.CONTEXT_CHROME):
        firefox.execute_script(ALLOW_PRIVATE_WINDOWS, ADDON_ID)
    normal_tabs = set(firefox.window_handles)
    with firefox.context(firefox.CONTEXT_CHROME):
        firefox.execute_script("OpenBrowserWindow({private: true})")
    firefox.switch_to.window(wait_for(firefox, lambda: set(firefox.window_handles) - normal_tabs).pop())
    # The window's initial load would cancel an earlier navigation.
    wait_for(firefox, lambda: firefox.current_url == "about:privatebrowsing")

    firefox.get("https://reddit.com/")
    wait_for(firefox, lambda: sites.get_requests_to("reddit.com"))
    wait_for(firefox, lambda: firefox.current_url.startswith(f"moz-extension://{ORIGIN_ID}/pages/pause.html"))
    find_element(firefox, "Only Off can grant a pass")
    page_text = firefox.find_element("tag name", "body").text
    assert "minutes are used up" in page_text and "nothing to pause" not in page_text
    assert off.json("usage")["days"] == usage_before
