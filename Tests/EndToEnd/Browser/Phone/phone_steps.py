"""Shared actions for the phone tests."""

from playwright.sync_api import expect

from harness.namespaces import COMPUTER

HTTPS_URL = f"https://{COMPUTER}:6343"


def click_button(page, name):
    page.get_by_role("button", name=name).last.click()


def pair_phone(off, phone):
    phone.goto(off.json("devices", "pair")["url"])
    click_button(phone, "Pair this device")
    expect(phone.get_by_role("navigation")).to_be_visible()
