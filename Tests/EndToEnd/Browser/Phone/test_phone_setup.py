"""Tests of phone setup, from enabling it in Settings to the installed app, and of transport security."""

import re
import ssl

import pytest
from phone_steps import HTTPS_URL, click_button, pair_phone
from playwright.sync_api import Error, expect

from harness.browser import assert_accessible
from harness.certificates import create_signed_certificate, trust_certificate, write_root_certificate
from harness.namespaces import COMPUTER


def test_phone_setup_tracks_each_step(off, network, new_browser_page, tmp_path):
    server = off.serve()
    computer, phone = new_browser_page(network.computer), new_browser_page(network.phone, profile="phone")

    def expect_done(count):
        expect(computer.get_by_text("Done", exact=True)).to_have_count(count)
        assert_accessible(computer)

    computer.goto(f"{server.url}/settings")
    click_button(computer, "Phone and devices")
    switch = computer.get_by_role("switch", name="Use Off on my phone")
    switch.click()
    address = computer.get_by_text(re.compile(r"^http://")).inner_text()
    expect_done(0)

    phone.goto(address)
    assert_accessible(phone)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download the certificate").click()
    expect_done(1)
    expect(computer.get_by_text("Trusted credentials")).to_be_visible()
    expect(computer.get_by_text(off.json("serve", "--no-open")["fingerprint"])).to_be_visible()
    certificate = tmp_path / "downloaded.pem"
    certificate.write_text(ssl.DER_cert_to_PEM_cert(download.value.path().read_bytes()))
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        phone.goto(HTTPS_URL)
    expect_done(1)

    phone.context.close()
    trust_certificate(certificate, tmp_path / "browser-phone")
    phone = new_browser_page(network.phone, profile="phone")
    phone.goto(address)
    expect(phone.get_by_role("status")).to_contain_text("This phone trusts Off")
    expect_done(2)

    phone.get_by_role("link", name="Open Off").click()
    click_button(computer, "Show a pairing code")
    phone.get_by_label("Pairing code").fill(computer.get_by_text(re.compile(r"^\d{4} \d{4}$")).inner_text())
    click_button(phone, "Pair this device")
    expect(phone.get_by_role("navigation")).to_be_visible()
    expect_done(3)

    # How Safari tells a page that it was opened from the Home Screen.
    phone.add_init_script("navigator.standalone = true")
    phone.reload()
    expect(computer.get_by_role("heading", name="Your phone is set up")).to_be_visible()

    # An open page reloads after a server restart, which would interrupt the next `goto`.
    for page in [phone, computer]:
        page.goto("about:blank")
    server.restart()
    phone.goto(HTTPS_URL)
    expect(phone.get_by_role("navigation")).to_be_visible()

    computer.goto(f"{server.url}/settings")
    click_button(computer, "Phone and devices")
    switch.click()
    expect(computer.get_by_text("Show a pairing code")).to_have_count(0)
    for _ in range(2):
        assert [network.phone.run("curl", url, check=False).returncode for url in [HTTPS_URL, address]] == [7, 7]
        assert off.error("devices", "pair")["code"] == "notReachable"
        server.restart()


def test_certificate_authority_is_constrained_to_own_names_and_addresses(off, network, new_browser_page):
    off.serve("--lan").stop()
    own_name = re.search(r'"name":"([^"]+)"', (off.data / "network/authority.json").read_text())[1]
    network.computer.run("ip", "address", "add", "203.0.113.5/32", "dev", "lo")
    network.phone.run("ip", "route", "add", "203.0.113.5", "via", COMPUTER)
    rules = f"--host-resolver-rules=MAP *.test {COMPUTER},MAP *.local {COMPUTER}"
    phone = new_browser_page(network.phone, trusted_certificate=write_root_certificate(off), arguments=[rules])

    for name in [f"DNS:{own_name}", "DNS:bank.test", "DNS:other.local", "IP:203.0.113.5"]:
        chain, key = create_signed_certificate(off, name)
        address = f"https://{name.partition(':')[2]}:6343"
        server = off.serve("--lan", "--tls-certificate", chain, "--tls-key", key, "--public-url", address)
        page = phone.context.new_page()
        if own_name in name:
            page.goto(address)
            expect(page.get_by_role("heading", name="Pair this device")).to_be_visible()
        else:
            with pytest.raises(Error, match="ERR_CERT_"):
                page.goto(address)
        server.stop()


@pytest.mark.parametrize("is_encrypted", [True, False])
def test_captured_traffic_contains_secrets_only_when_unencrypted(
    off, network, new_browser_page, tmp_path, is_encrypted
):
    server = off.serve("--lan", *([] if is_encrypted else ["--unencrypted"]))
    phone = new_browser_page(network.phone, trusted_certificate=is_encrypted and write_root_certificate(off))
    note, links = "Nobody-else-may-read-this", []
    phone.on("request", lambda request: links.append(request.url))
    with network.computer.capture_frames(tmp_path / "link"):
        pair_phone(off, phone)
        click_button(phone, "Check in")
        click_button(phone, "Yes")
        phone.get_by_label("Note for your journal").fill(note)
        click_button(phone, "Save")
        expect(phone.get_by_role("button", name="Edit today")).to_be_visible()
        # Cookies are not scoped by port, so a plain HTTP request could leak them.
        phone.context.new_page().goto(f"http://{COMPUTER}:{server.port}")
    assert off.export()["checkIns"][0]["note"] == note

    captured = (tmp_path / "link").read_bytes()
    cookies = {cookie["name"]: cookie["value"] for cookie in phone.context.cookies()}
    secrets = [note, cookies["off-device"], cookies["off-browser"], links[0].partition("code=")[2]]
    assert len(captured) > 20_000
    assert [secret.encode() in captured for secret in secrets] == [not is_encrypted] * 4
