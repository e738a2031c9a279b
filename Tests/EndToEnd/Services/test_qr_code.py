"""The pairing QR code, read off the screen by zbar as a phone's camera would."""

import subprocess

from playwright.sync_api import expect

from harness.history import make_plan


def test_qr_code_pairs_phone(off, new_page):
    off.load({"plans": [make_plan("2026-03-02")]})
    server = off.serve("--public-url", "https://off.test")
    computer, phone = new_page(1280, 800, color_scheme="dark"), new_page()
    computer.goto(f"{server.url}/settings")
    computer.get_by_label("Pairing code").fill(off.json("devices", "pair")["code"])
    computer.get_by_role("button", name="Pair this device").click()
    computer.get_by_role("button", name="Phone and devices").click()
    computer.get_by_role("button", name="Show a pairing code").click()
    expect(computer.get_by_role("img", name="QR code")).to_be_visible()
    computer.screenshot(path=off.directory / "screen.png")

    link = subprocess.check_output(["zbarimg", "--quiet", "--raw", "--nodbus", off.directory / "screen.png"], text=True)
    assert link.startswith("https://off.test/pair?code=")
    phone.goto(link.strip().replace("https://off.test", server.url))
    phone.get_by_label("Name of this device").fill("Scanner")
    phone.get_by_role("button", name="Pair this device").click()
    expect(computer.get_by_text("Scanner is paired.")).to_be_visible()
