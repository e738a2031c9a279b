"""The Library, and its index client against a server on loopback."""

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.mock_service import MockResponse
from harness.screens import click_buttons, get_visible_text, go_back, open_tab, serve_with_plan

ARTICLE = {
    "id": "cafe",
    "title": "At the café <b>",
    "category": "Out and about",
    "markdown": "<script>window.ran = 1</script>\n\nOrder a *crème brûlée*. [Bad](javascript:window.ran=1) "
    "[Good](https://example.org/menu) ![A cup](https://example.org/cup.png)",
}
INDEX = {"version": 1, "articles": [ARTICLE]}


@pytest.fixture
def server(off, page):
    return serve_with_plan(off, page, "/library")


@pytest.fixture
def server_with_index(server, page, mock_service):
    mock_service.queue(MockResponse(INDEX, headers={"ETag": '"one"'}))
    click_buttons(page, "More articles")
    page.get_by_role("textbox", name="Index address").fill(f"{mock_service.url}/index.json")
    click_buttons(page, "Add the articles")
    expect(get_visible_text(page, "1 article added")).to_be_visible()
    return server


def test_library_supports_search_reading_and_read_marks(server, page):
    assert_accessible(page)
    search = page.get_by_role("textbox", name="Search the Library")
    search.fill("xylophone")
    expect(get_visible_text(page, "Nothing found")).to_be_visible()
    search.fill("KÉTTL")
    expect(get_visible_text(page, "1 article found")).to_be_visible()
    click_buttons(page, "Decide once")
    expect(page.get_by_role("link", name="larger review in 2024")).to_have_attribute(
        "href", "https://doi.org/10.1080/10463283.2024.2334563"
    )
    assert_accessible(page)
    go_back(page)
    expect(search).to_have_value("KÉTTL")
    click_buttons(page, "Clear the search")
    expect(get_visible_text(page, "1 of 12 read")).to_be_visible()

    click_buttons(page, "Decide once", "Mark as unread")
    expect(page.get_by_role("button", name="Mark as read")).to_be_visible()
    go_back(page)
    expect(get_visible_text(page, "Start here")).to_be_visible()


def test_pause_result_suggests_matching_article(server, page):
    open_tab(page, "Home")
    click_buttons(page, "I feel an urge", "Walk away")
    expect(get_visible_text(page, "Riding out an urge")).to_be_visible()
    click_buttons(page, "Tiredness", "Sleep, and the last hour")
    expect(page.get_by_role("heading", name="Will you sleep better?")).to_be_visible()
    assert_accessible(page)
    click_buttons(page, "Close the article")
    expect(page.get_by_role("button", name="Sleep, and the last hour")).to_be_visible()
    click_buttons(page, "Done", "I feel an urge", "I gave in")
    expect(get_visible_text(page, "After a slip")).to_be_visible()


def test_remote_article_is_sanitized_and_cached_offline(server_with_index, off, page, mock_service):
    assert_accessible(page)
    mock_service.stop()
    page.goto("about:blank")
    off.advance_clock(days=2)
    server_with_index.restart()
    page.goto(f"{server_with_index.url}/library")
    page.get_by_role("textbox", name="Search the Library").fill("creme brulee")
    expect(get_visible_text(page, "1 article found")).to_be_visible()
    click_buttons(page, "At the café <b")
    expect(get_visible_text(page, "Off has not checked it")).to_be_visible()
    expect(page.get_by_role("link")).to_have_text(["Good"])
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]


def test_index_is_revalidated_replaced_and_removed(server_with_index, off, page, mock_service):
    mock_service.queue(MockResponse(status=304))
    assert "1 article from 127.0.0.1" in off.run("doctor").stdout
    assert [request.headers["If-None-Match"] for request in mock_service.requests] == [None, '"one"']

    mock_service.queue(MockResponse({"version": 1, "articles": []}))
    off.advance_clock(days=1, minutes=1)
    page.goto(f"{server_with_index.url}/library")
    expect(get_visible_text(page, "0 articles from")).to_be_visible()
    click_buttons(page, "More articles", "Remove the collection")
    expect(page.get_by_role("textbox", name="Index address")).to_be_visible()


def test_invalid_index_reports_error_and_keeps_cache(server_with_index, page, mock_service):
    for response, message in [
        (MockResponse(status=500), "answered with HTTP 500"),
        (MockResponse(b""), "it is empty"),
        (MockResponse("<h1>Sign in to the Wi-Fi</h1>"), "not valid JSON"),
        (MockResponse({"version": 1, "articles": [ARTICLE, {"id": "b"}]}), "at articles[1], “title” is missing"),
        (MockResponse(INDEX, is_truncated=True), "broke before its reply was complete"),
        (MockResponse(b" " * 9_000_000), "is larger than"),
    ]:
        mock_service.queue(response)
        click_buttons(page, "Check for changes")
        expect(get_visible_text(page, message)).to_be_visible()
        expect(get_visible_text(page, "1 article added")).to_be_visible()


def test_read_marks_of_two_devices_both_survive_sync(off, new_off, new_page, tmp_path):
    devices = [off, new_off()]
    pages = []
    for device, query in zip(devices, ["kettle", "depression"], strict=True):
        page = new_page()
        serve_with_plan(device, page, "/library")
        page.get_by_role("textbox", name="Search the Library").fill(query)
        click_buttons(page, "Decide once" if query == "kettle" else "When to seek help")
        go_back(page)
        click_buttons(page, "Clear the search")
        expect(get_visible_text(page, "1 of 12 read")).to_be_visible()
        pages.append(page)
    for device in devices:
        device.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
        device.run("sync", "setup", "--folder", tmp_path / "shared")
    off.run("sync")
    for page in pages:
        expect(get_visible_text(page, "2 of 12 read")).to_be_visible()
