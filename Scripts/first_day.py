"""Usage, as root: first_day.py DIRECTORY PORT

Smoke test of the server for DIRECTORY/data on PORT: creates a plan and a check-in, imports a Chromium history, and
verifies that a second account has no access.
"""

import contextlib
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from harness.browser import CHROMIUM, CHROMIUM_ARGUMENTS
from harness.command import Off
from harness.other_account import OtherAccountConnection
from harness.sites import MockSites


def main(directory: Path, port: int) -> None:
    off = Off(directory)
    off.run("plan", "set", "--preset", "evening", "--apps", "instagram")
    off.run("check-in", "--kept", "yes", "--focus", "7")

    with contextlib.closing(MockSites(directory)) as sites, sync_playwright() as playwright:
        # Resolve every host name to the loopback mock.
        rules = f"--host-resolver-rules=MAP * 127.0.0.1:{sites.port}, EXCLUDE 127.0.0.1"
        arguments = [*CHROMIUM_ARGUMENTS, rules, "--ignore-certificate-errors"]
        profile = directory / "profile"
        with playwright.chromium.launch_persistent_context(
            profile, executable_path=CHROMIUM, args=arguments
        ) as browser:
            page = browser.new_page()
            page.goto("https://www.instagram.com/")
            page.wait_for_timeout(5000)
            page.goto(f"http://127.0.0.1:{port}/")
            expect(page.locator("body")).to_contain_text("Instagram")

    imported = off.json("import", profile / "Default/History")
    assert (imported["format"], imported["added"]) == ("chromium", 1), imported
    saved = off.export()
    assert [check_in["ratings"] for check_in in saved["checkIns"]] == [{"focus": 7}], saved
    print("A plan is made, Chromium's history is imported and a check-in is saved.")

    for path in ["/", "/progress", "/settings"]:
        with OtherAccountConnection("127.0.0.1", port) as other:
            other.request("GET", path, headers={"Accept": "text/html"})
            response = other.getresponse()
            text = response.read().decode()
        assert response.status == 401 and "Pair this device" in text and "Instagram" not in text, text
    print("A second account gets only the pairing page.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
