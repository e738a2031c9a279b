"""Measures gate latency, pause paint time and extension overhead, with 20 rules, 200 sites and ten years of usage."""

import contextlib
import http.client
import json
from datetime import UTC, datetime, timedelta
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmark import Report, compute_percentile, create_installation, measure_milliseconds
from harness.command import Off
from harness.guard import launch_guarded_browser
from harness.history import generate_history, make_largest_plan
from harness.server import Server
from harness.sites import MockSites

VISIT_COUNT = 20
# Paint times are quantized to frames, so a stable median needs many samples.
CLICK_COUNT = 60

CLICK_LINK_SCRIPT = """address => {
  document.body.innerHTML = `<a href="${address}">Link</a>`;
  const at = performance.timeOrigin + performance.now();
  document.querySelector("a").click();
  return at;
}"""
# Resolves to the paint timestamp: element timing for the pause page, first contentful paint for the mock page.
PAINT_TIME_SCRIPT = """type => new Promise((resolve) => new PerformanceObserver((list) => {
  const entry = list.getEntries().find(({ name }) => name !== "first-paint");
  if (entry) resolve(performance.timeOrigin + entry.startTime);
}).observe({ type, buffered: true }))"""


def measure_api(report: Report, off: Off, server: Server) -> None:
    """Measures API round trips on one connection, with active limits and 20 usage intervals today."""
    headers = {"Authorization": "Bearer " + off.json("devices", "token", "--name", "Bench")["token"]}
    connection = http.client.HTTPConnection("127.0.0.1", server.port)

    def call_api(path: str, body: object = None) -> bytes:
        connection.request("POST" if body else "GET", path, json.dumps(body).encode() if body else None, headers)
        response = connection.getresponse()
        response_body = response.read()
        assert response.status == 200, response_body
        return response_body

    starts = iter(datetime.now(UTC) - timedelta(seconds=2 * number + 2) for number in range(20))

    def report_usage() -> None:
        start = next(starts)
        interval = {"app": "reddit", "start": start.isoformat(), "end": (start + timedelta(seconds=1)).isoformat()}
        call_api("/api/usage", {"source": "extension", "intervals": [interval]})

    reports = measure_milliseconds(report_usage, times=20)
    gate = "/api/gate?address=https://www.reddit.com/r/all"
    assert json.loads(call_api(gate))["reason"] == "withinPlan"
    gate_durations = measure_milliseconds(lambda: call_api(gate), times=1000)
    report.add_metric("Gate over HTTP, median", median(gate_durations), "ms", maximum=2)
    report.add_metric("Gate over HTTP, 95th percentile", compute_percentile(gate_durations, 95), "ms", maximum=2)
    report.add_metric(
        "Schedule, median", median(measure_milliseconds(lambda: call_api("/api/schedule"), times=100)), "ms"
    )
    report.add_metric("Report of use, median", median(reports), "ms")


def count_visit_requests(page: Page, sites: MockSites) -> int:
    before = len(sites.get_requests_to("work.test"))
    for number in range(VISIT_COUNT):
        page.goto(f"https://work.test/{number}")
    return len(sites.get_requests_to("work.test")) - before


def measure_click_to_paint(page: Page, address: str, entry_type: str) -> float:
    """Returns the milliseconds from clicking a link to `address` until the `entry_type` performance entry."""
    page.goto("https://start.test/")
    page.wait_for_timeout(700)
    with page.expect_navigation(wait_until="commit"):
        clicked_at = page.evaluate(CLICK_LINK_SCRIPT, address)
    page.wait_for_timeout(700)
    return float(page.evaluate(PAINT_TIME_SCRIPT, entry_type) - clicked_at)


def measure_pause(report: Report, page: Page, sites: MockSites) -> None:
    """Interleaves uncovered and blocked navigations, so that system load affects both equally."""
    feeds, pauses = [], []
    for number in range(CLICK_COUNT):
        feeds.append(measure_click_to_paint(page, f"https://work.test/{number}", "paint"))
        pauses.append(measure_click_to_paint(page, f"https://www.tiktok.com/{number}", "element"))
    report.add_metric("Click to a painted page that is not covered, median", median(feeds), "ms")
    report.add_metric("Click to the painted pause, median", median(pauses), "ms")
    report.add_metric("The pause against that page", median(pauses) / median(feeds), "times", maximum=1.25)
    report.add_metric(
        "Requests that reached the closed site", len(sites.get_requests_to("www.tiktok.com")), "", maximum=0
    )


def measure_extension(report: Report, off: Off, server: Server) -> None:
    """Browses before pairing, when the extension does nothing, and again while it is blocking TikTok."""
    with (
        sync_playwright() as playwright,
        contextlib.closing(MockSites(off.directory)) as sites,
        launch_guarded_browser(playwright, off, sites) as guard,
    ):
        # Close the automatically opened pairing page, whose polling would add to the request count.
        for other in guard.context.pages:
            if other != guard.options:
                other.close()
        page = guard.context.new_page()
        unguarded = count_visit_requests(page, sites)
        guard.pair(server)
        assert guard.evaluate_script("chrome.declarativeNetRequest.getDynamicRules()"), "the guard should be blocking"
        page.bring_to_front()
        # The heartbeat is not caused by a visit.
        guard.evaluate_script("chrome.alarms.clearAll()")
        guard.refresh()
        worker = guard.context.service_workers[0]
        worker.evaluate("() => { const real = fetch; self.calls = 0; fetch = (...all) => (calls++, real(...all)) }")
        guarded = count_visit_requests(page, sites)
        calls = worker.evaluate("calls")
        guard.refresh()
        assert unguarded >= VISIT_COUNT and worker.evaluate("calls") > calls, "both counters should be counting"
        measure_pause(report, page, sites)
    report.add_metric(f"Added requests to a site not covered, {VISIT_COUNT} visits", guarded - unguarded, "", maximum=0)
    report.add_metric("Requests to Off caused by those visits", calls, "", maximum=0)


def main() -> None:
    with (
        Report("The extension, with 20 rules, 200 sites and ten years of use") as report,
        create_installation(years=0) as off,
    ):
        # Use a single import, because a later import cannot loosen today's plan.
        last_week = (off.now - timedelta(days=7)).date().isoformat()
        records = generate_history(3650)
        records["plans"].append(make_largest_plan(last_week))
        off.load(records)
        server = off.serve()
        measure_api(report, off, server)
        measure_extension(report, off, server)


if __name__ == "__main__":
    main()
