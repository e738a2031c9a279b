"""Measures startup, memory, first load and offline data over TLS, from a phone's network namespace."""

import os
import sys
import time
from statistics import median

from playwright.sync_api import Playwright, sync_playwright

from benchmark import Report, create_installation
from harness import namespaces
from harness.browser import CHROMIUM, CHROMIUM_ARGUMENTS
from harness.certificates import trust_certificate, write_root_certificate
from harness.command import Off
from harness.namespaces import COMPUTER, Network
from harness.server import wait_until

HTTPS_URL = f"https://{COMPUTER}:6343"
TRANSFER_SIZE_SCRIPT = "() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def run_curl(off: Off, network: Network, *arguments: object) -> tuple[str, float]:
    """Returns the response body and curl's `time_total` in milliseconds."""
    jar = off.directory / "cookies"
    options = [
        "--fail",
        "--cacert",
        write_root_certificate(off),
        "-b",
        jar,
        "-c",
        jar,
        "--write-out",
        "\\n%{time_total}",
    ]
    body, _, seconds = network.phone.run("curl", *options, *arguments).stdout.rpartition("\n")
    return body, float(seconds) * 1000


def measure_startup(off: Off, network: Network) -> tuple[float, float]:
    start_time = time.perf_counter()
    server = off.serve("--lan")
    listen_duration = (time.perf_counter() - start_time) * 1000
    page, fetch_duration = run_curl(off, network, HTTPS_URL)
    assert "19:00" in page, "the first page should show the plan"
    run_curl(off, network, f"{HTTPS_URL}/offline/outlook")
    time.sleep(0.5)
    memory = server.get_resident_megabytes()
    server.stop()
    return listen_duration + fetch_duration, memory


def measure_first_load(off: Off, network: Network, playwright: Playwright) -> float:
    trust_certificate(write_root_certificate(off), off.home)
    with playwright.chromium.launch(
        executable_path=network.phone.create_wrapper(CHROMIUM),
        args=CHROMIUM_ARGUMENTS,
        env={"HOME": str(off.home), "PATH": os.environ["PATH"]},
    ) as browser:
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(off.json("devices", "pair")["url"])
        page.get_by_role("button", name="Pair this device").click()
        page.get_by_role("navigation").wait_for()
        wait_until(lambda: page.evaluate("navigator.serviceWorker.getRegistration().then((found) => !!found?.active)"))
        return float(page.evaluate(TRANSFER_SIZE_SCRIPT)) / 1000


def main() -> None:
    if not namespaces.are_supported():
        print("\nWith TLS: skipped, as this machine does not allow network namespaces", file=sys.stderr)
        return
    with Report("With TLS, from a phone (medians)") as report, sync_playwright() as playwright:
        for years, label in [(1, "one year"), (10, "ten years")]:
            with create_installation(years) as off, namespaces.create_home_network(off.directory) as network:
                network.computer.install(off)
                server = off.serve("--lan")
                address, query = off.json("devices", "pair")["url"].split("?")
                run_curl(off, network, "--data", query, address)
                load = measure_first_load(off, network, playwright)
                offline_data_milliseconds = median(
                    run_curl(off, network, f"{HTTPS_URL}/offline/outlook")[1] for _ in range(9)
                )
                server.stop()
                times, memory = zip(*(measure_startup(off, network) for _ in range(9)), strict=True)
            report.add_metric(f"Start to first page, {label}", median(times), "ms", maximum=150)
            report.add_metric(f"Resident memory, {label}", median(memory), "MB", maximum=50)
            report.add_metric(f"First load, as transferred, {label}", load, "KB", maximum=45)
            report.add_metric(f"What the phone keeps for offline, {label}", offline_data_milliseconds, "ms", maximum=60)


if __name__ == "__main__":
    main()
