"""Measures first-load transfer size and click-to-paint latency in Chromium."""

from playwright.sync_api import Page, sync_playwright

from benchmark import Report, compute_percentile, create_installation
from harness.browser import launch_chromium

TAP_COUNT = 60
SAVE_COUNT = 40

# Measures from the click to the end of the first frame with a DOM mutation. A message posted from an animation frame
# arrives after that frame's style, layout and paint. Clicks are 250 ms apart, so that Chromium has finished processing
# the previous URL change.
TIMED_TAP_SCRIPT = """async ([name, value]) => {
    await new Promise((resume) => setTimeout(resume, 250 + Math.random() * 17));
    const controls = [...document.querySelectorAll("button, [type=range]")];
    const control = controls.find((each) => (each.ariaLabel ?? each.textContent) === name);
    return new Promise((finish) => {
        const started = performance.now();
        new MutationObserver((_, observer) => {
            observer.disconnect();
            requestAnimationFrame(() => {
                const channel = new MessageChannel();
                channel.port1.onmessage = () => finish(performance.now() - started);
                channel.port2.postMessage(null);
            });
        }).observe(document.getElementById("root"), { subtree: true, childList: true, attributes: true });
        if (value === null) control.click();
        else Object.assign(control, { value }).dispatchEvent(new Event("input", { bubbles: true }));
    });
}"""
TRANSFER_SIZE_SCRIPT = "() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def measure_tap(page: Page, name: str, value: int | None = None) -> float:
    """Clicks the button `name`, or sets the slider `name` to `value`. Returns the milliseconds until paint."""
    return float(page.evaluate(TIMED_TAP_SCRIPT, [name, value]))


def measure_latency(page: Page, report: Report, label: str) -> None:
    page.wait_for_timeout(500)
    report.add_metric(
        f"{label}: first load, as transferred", page.evaluate(TRANSFER_SIZE_SCRIPT) / 1000, "KB", maximum=45
    )

    days = page.locator("button[aria-label*='day: ']").evaluate_all("days => days.map(day => day.ariaLabel)")
    selected = page.locator("button[aria-pressed]").first.get_attribute("aria-label")
    others = [day for day in days if day != selected]
    on_home = [measure_tap(page, others[index % len(others)]) for index in range(TAP_COUNT)]
    report.add_metric(f"{label}: tap on Home to paint, p95", compute_percentile(on_home, 95), "ms", maximum=30)

    measure_tap(page, "Check in")
    measure_tap(page, "Yes")
    ratings = [measure_tap(page, "Focus", index % 10 + 1) for index in range(TAP_COUNT)]
    report.add_metric(f"{label}: tap on a rating to paint, p95", compute_percentile(ratings, 95), "ms", maximum=30)

    saves, openings = [], []
    for index in range(SAVE_COUNT):
        measure_tap(page, "Energy", index % 10 + 1)
        saves.append(measure_tap(page, "Save"))
        openings.append(measure_tap(page, "Edit today\N{RIGHT SINGLE QUOTATION MARK}s check-in"))
    measure_tap(page, "Cancel")
    report.add_metric(f"{label}: save to paint, p95", compute_percentile(saves, 95), "ms", maximum=60)
    report.add_metric(f"{label}: open the check-in to paint, p95", compute_percentile(openings, 95), "ms", maximum=30)

    progress = []
    for _ in range(SAVE_COUNT):
        progress.append(measure_tap(page, "Progress"))
        measure_tap(page, "Home")
    report.add_metric(f"{label}: open Progress to paint, p95", compute_percentile(progress, 95), "ms", maximum=40)


with Report("In the browser") as report, sync_playwright() as playwright, launch_chromium(playwright) as browser:
    for years, label in [(1, "1 year"), (10, "10 years")]:
        context = browser.new_context(viewport={"width": 390, "height": 844}, locale="en-GB")
        with create_installation(years) as off, context:
            page = context.new_page()
            page.goto(off.serve().url)
            measure_latency(page, report, label)
