"""Tests of the DNS guard from the phone's network namespace, with curl and dig."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from harness.certificates import write_root_certificate
from harness.dns import run_dig
from harness.dns_guard import start_mock_internet
from harness.namespaces import COMPUTER, LINK

NOT_RESOLVED = 6


@pytest.fixture(autouse=True)
def mock_upstream(off, network):
    # Stay near system time, which curl uses to validate the certificate.
    off.set_clock((datetime.now(UTC) - timedelta(minutes=30)).isoformat())
    off.run("plan", "set", "--apps", "instagram", "--days", "all", "--never")
    with start_mock_internet(off, network.computer):
        yield


def test_doh_enforces_block_pass_expiry_and_revocation(off, network):
    off.serve("--lan")
    own_phone, other = (off.json("dns", "add", "--name", name) for name in ["Mine", "Other"])
    token = off.json("devices", "token")["token"]

    def run_curl(*arguments):
        return network.phone.run("curl", "--silent", "--cacert", write_root_certificate(off), *arguments, check=False)

    def simulate_visit(host, phone=own_phone):
        result = run_curl("--doh-url", phone["url"], f"http://{host}/")
        return "The feed" if "The feed" in result.stdout else result.returncode

    def post_json(path, body):
        arguments = ["--oauth2-bearer", token, "--json", json.dumps(body), f"https://{COMPUTER}:6343{path}"]
        return json.loads(run_curl("--fail", *arguments).stdout)

    capture = off.directory / "link"
    with network.phone.capture_frames(capture):
        assert (simulate_visit("www.instagram.com"), simulate_visit("work.example")) == (NOT_RESOLVED, NOT_RESOLVED)
        assert simulate_visit("x.com") == "The feed"
    frames = capture.read_bytes()
    assert b"The feed" in frames and b"instagram" not in frames and own_phone["path"].encode() not in frames

    pause = post_json("/api/pauses", {"app": "instagram"})
    off.advance_clock(seconds=pause["waitSeconds"] + 1)
    post_json("/api/passes", {"pause": pause["id"], "minutes": 5})
    assert simulate_visit("www.instagram.com") == "The feed"
    off.advance_clock(minutes=5)
    assert simulate_visit("www.instagram.com") == NOT_RESOLVED

    off.run("dns", "revoke", own_phone["id"])
    assert (simulate_visit("x.com"), simulate_visit("x.com", other)) == (NOT_RESOLVED, "The feed")


def test_plain_dns_responds_only_to_private_addresses(off, network):
    off.run("dns", "set", "--listen", COMPUTER)
    off.serve()
    public = "203.0.113.9"
    network.phone.run("ip", "address", "add", public, "dev", LINK)
    network.computer.run("ip", "route", "add", public, "dev", LINK)
    assert "The feed" in network.phone.run("curl", "--silent", "--interface", public, f"http://{COMPUTER}/").stdout

    def send_request(*arguments):
        return run_dig(53, *arguments, "instagram.com", server=COMPUTER, prefix=network.phone.prefix).status

    for transport in ["+notcp", "+tcp"]:
        assert send_request(transport) == "NXDOMAIN"
        assert send_request(transport, "-b", public, "+timeout=1") == "silence"
    assert json.loads(off.run("dns", "recipe", "tailscale").stdout)["cdninstagram.com"] == [COMPUTER]
