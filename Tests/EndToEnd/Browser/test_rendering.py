"""Tests that rendering optimizations do not change the displayed content."""

from datetime import date

import pytest
from playwright.sync_api import expect

from harness.history import generate_history

TODAY = date(2026, 3, 18)

# Clicks the button `name`, and returns the elements in the viewport in the first frame and after deferred rendering.
FIRST_AND_LAST_FRAME = """async (name) => {
    const root = document.getElementById("root");
    const frame = () => new Promise(requestAnimationFrame);
    const inSight = () => [...root.querySelectorAll("span, h1, h2, h3, button, svg")]
        .filter((element) => !element.closest("[data-deferred]"))
        .map((element) => [element.textContent, element.getBoundingClientRect()])
        .filter(([, box]) => box.top < root.querySelector(".scroll").getBoundingClientRect().bottom)
        .map(([text, box]) => [text, Math.round(box.left), Math.round(box.top), Math.round(box.width)]);
    await new Promise((resume) => {
        new MutationObserver(resume).observe(root, { subtree: true, childList: true });
        [...root.querySelectorAll("button")].find((each) => each.textContent === name).click();
    });
    await frame();
    const [first, deferred] = [inSight(), root.querySelectorAll("[data-deferred]").length];
    while (root.querySelector("[data-deferred]")) await frame();
    return { first, deferred, last: inSight() };
}"""


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (820, 1180), (1440, 900)], ids=str)
def test_first_frame_matches_final_layout_in_viewport(off, new_page, size):
    off.load(generate_history(200, TODAY))
    page = new_page(*size)
    page.goto(off.serve().url)
    deferred = 0
    for name in ["Progress", "Library", "Settings", "Home", "Check in"]:
        frames = page.evaluate(FIRST_AND_LAST_FRAME, name)
        assert frames["first"] and frames["first"] == frames["last"], name
        deferred += frames["deferred"]
    # A large viewport has no deferred content.
    assert deferred > 0 or size[0] > 800


def test_styles_survive_css_rule_eviction(off, page):
    off.load(generate_history(30, TODAY))
    page.goto(off.serve().url)
    page.evaluate("""async () => {
        const { addRules } = await import(document.querySelector("link[href$='styles.js']").href);
        addRules(Array.from({ length: 2001 }, (_, index) => `.old${index}{top:0}`).join("\\n"));
    }""")
    page.get_by_role("button", name="Progress").click()
    expect(page.get_by_role("heading", name="Progress")).to_have_css("font-size", "34px")
    assert page.evaluate("document.getElementById('rules').sheet.cssRules.length") < 500
