"""Tests of themes and the paywall, with a mock RevenueCat server."""

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.mock_service import MockResponse
from harness.screens import click_buttons, get_visible_text, go_back, open_tab, serve_with_plan, write_configuration

PAID_ID = "7b0f6c52-3c1e-4b7a-9d57-0a1b2c3d4e5f"


def make_subscriber_response(expires=None, status=200):
    entitlement = {"expires_date": expires, "grace_period_expires_date": None, "product_identifier": "monthly"}
    entitlements = {"supporter": entitlement} if expires else {}
    return MockResponse(
        {"subscriber": {"entitlements": entitlements, "management_url": "https://example.org/m"}}, status
    )


def get_theme_button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def get_tab_bar_colour(page):
    return page.get_by_role("navigation", name="Main").evaluate("bar => getComputedStyle(bar).backgroundColor")


@pytest.fixture
def server(off, page, mock_service):
    account = {"publicKey": "rcb_test", "address": mock_service.url, "checkoutLink": f"{mock_service.url}/pay"}
    write_configuration(off, {"paywall": True}, {"revenueCat": account})
    mock_service.fallback = lambda request: (
        MockResponse("Checkout") if "/pay/" in request.path else make_subscriber_response(status=201)
    )
    return serve_with_plan(off, page, "/settings")


def restore_purchase(page, supporter_id):
    page.get_by_role("textbox", name="Supporter id").fill(supporter_id)
    click_buttons(page, "Restore")


def test_themes_are_free_and_accessible_without_paywall(off, page):
    server = serve_with_plan(off, page, "/settings")
    expect(page.get_by_role("button", name="Supporter")).to_have_count(0)
    colours = {get_tab_bar_colour(page)}
    for name in ["Tide", "Heather", "Ember", "Graphite"]:
        click_buttons(page, "Appearance", name)
        expect(get_theme_button(page, name)).to_have_attribute("aria-pressed", "true")
        page.goto(server.url)
        colours.add(get_tab_bar_colour(page))
        assert_accessible(page)
        open_tab(page, "Settings")
    assert len(colours) == 5

    click_buttons(page, "Appearance", "Dark")
    expect(get_theme_button(page, "Dark")).to_have_attribute("aria-pressed", "true")
    assert get_tab_bar_colour(page) == "rgb(26, 26, 28)"
    assert_accessible(page)


def test_purchase_unlocks_themes_and_persists_offline(server, off, page, mock_service):
    click_buttons(page, "Appearance", "Tide, for supporters")
    expect(page.get_by_role("heading", name="Support Off").first).to_be_visible()
    assert_accessible(page)
    assert mock_service.requests == []
    with page.context.expect_page() as opened:
        click_buttons(page, "Become a supporter")
    opened.value.wait_for_url(f"{mock_service.url}/pay/*")
    supporter_id = opened.value.url.rsplit("/", 1)[1]
    opened.value.close()
    click_buttons(page, "I have paid")
    expect(get_visible_text(page, "No payment has arrived yet")).to_be_visible()

    mock_service.fallback = lambda _: make_subscriber_response("2026-04-18T09:00:00Z")
    click_buttons(page, "I have paid")
    expect(get_visible_text(page, "Active until 18 April 2026")).to_be_visible()
    expect(get_visible_text(page, supporter_id)).to_be_visible()
    assert_accessible(page)
    last_request = mock_service.requests[-1]
    assert (last_request.path, last_request.headers["Authorization"]) == (
        f"/v1/subscribers/{supporter_id}",
        "Bearer rcb_test",
    )
    assert supporter_id not in off.run("export").stdout
    go_back(page)
    get_theme_button(page, "Tide").click()
    expect(get_theme_button(page, "Tide")).to_have_attribute("aria-pressed", "true")

    mock_service.stop()
    page.goto("about:blank")
    off.advance_clock(days=60)
    server.restart()
    page.goto(f"{server.url}/settings")
    expect(get_visible_text(page, "System, Tide")).to_be_visible()


def test_restored_purchase_survives_service_errors_until_expiry(server, off, page, mock_service):
    click_buttons(page, "Supporter")
    restore_purchase(page, "not an id")
    expect(get_visible_text(page, "is not a supporter id")).to_be_visible()
    restore_purchase(page, PAID_ID)
    expect(get_visible_text(page, "No active purchase belongs to that id")).to_be_visible()
    mock_service.queue(make_subscriber_response("2026-04-18T09:00:00Z"))
    click_buttons(page, "Restore")
    expect(get_visible_text(page, "You are a supporter")).to_be_visible()

    for response, message in [
        (MockResponse({"message": "Invalid API key"}, 401), "refused the key"),
        (MockResponse({"message": "Bad id"}, 400), "HTTP 400, “Bad id”"),
        (MockResponse(status=503), "answered HTTP 503"),
        (MockResponse(b""), "it is empty"),
        (MockResponse({}), "“subscriber” is missing"),
    ]:
        mock_service.queue(response)
        click_buttons(page, "Check again")
        expect(get_visible_text(page, message)).to_be_visible()
        expect(get_visible_text(page, "You are a supporter")).to_be_visible()

    mock_service.fallback = lambda _: make_subscriber_response("2026-03-01T09:00:00Z")
    click_buttons(page, "Check again")
    expect(get_visible_text(page, "Your support ended on 1 March 2026")).to_be_visible()
    assert "Not a supporter, says 127.0.0.1" in off.run("doctor").stdout
