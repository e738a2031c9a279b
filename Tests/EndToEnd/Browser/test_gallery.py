"""Accessibility and layout checks for every preview in the gallery."""

import pytest

from harness.browser import assert_accessible

SHARD_COUNT = 4
OVERFLOW_SCRIPT = """() =>
    [...document.querySelectorAll("#root :is(span, h1, h2, h3, button, input, select, textarea)")]
    .filter((element) => !element.closest(".sideways, .unseen"))
    .filter((element) => {
        const box = element.getBoundingClientRect();
        return box.width > 0 && (box.left < -1 || box.right > innerWidth + 1);
    })
    .map((element) => element.ariaLabel ?? element.textContent)"""


@pytest.mark.parametrize("shard_index", range(SHARD_COUNT))
def test_previews_are_accessible_and_fit_narrow_viewport(new_off, new_page, shard_index):
    server = new_off(now=None).serve(command="demo")
    page = new_page(320, 1600)
    if page.goto(f"{server.url}/gallery").status == 404:
        pytest.skip("only a development build has the gallery")
    addresses = page.get_by_role("link").evaluate_all("links => links.map(link => link.href)")
    assert len(addresses) >= 20

    errors = []
    for address in addresses[shard_index::SHARD_COUNT]:
        page.goto(address)
        try:
            assert page.locator("#root").inner_text().strip(), "it is blank"
            assert page.evaluate(OVERFLOW_SCRIPT) == []
            assert_accessible(page)
        except AssertionError as error:
            errors.append(f"{address}\n{error}")
    assert not errors, "\n\n".join(errors)
