"""The iPhone's profile, against what Apple's schema says of the keys that it uses.

The tables follow TopLevel, CommonPayloadKeys and com.apple.dnsSettings.managed in github.com/apple/device-management.
A key that ends in `!` is required, and a set holds the values that are allowed.
"""

import plistlib
import uuid

import pytest

COMMON = {"PayloadIdentifier!": str, "PayloadUUID!": str, "PayloadVersion!": {1}}
COMMON |= {"PayloadDisplayName": str, "PayloadDescription": str}
SETTINGS = {
    "DNSProtocol!": {"HTTPS", "TLS"},
    "ServerURL": str,
    "AllowFailover": bool,
    "SupplementalMatchDomains": [str],
}
RULE = {"Action!": {"Connect", "Disconnect", "EvaluateConnection"}, "URLStringProbe": str}
PAYLOAD = COMMON | {
    "PayloadType!": {"com.apple.dnsSettings.managed"},
    "DNSSettings!": SETTINGS,
    "OnDemandRules": [RULE],
}
PROFILE = COMMON | {"PayloadType!": {"Configuration"}, "PayloadContent!": [PAYLOAD]}


def assert_matches_schema(value, schema):
    if isinstance(schema, dict):
        keys = {key.rstrip("!"): inner for key, inner in schema.items()}
        assert {key[:-1] for key in schema if key.endswith("!")} <= value.keys() <= keys.keys()
        for key, inner in value.items():
            assert_matches_schema(inner, keys[key])
    elif isinstance(schema, list):
        assert isinstance(value, list)
        for item in value:
            assert_matches_schema(item, schema[0])
    elif isinstance(schema, set):
        assert (type(value), value) in {(type(allowed), allowed) for allowed in schema}
    else:
        assert type(value) is schema


def test_profile_matches_schema_and_routes_only_covered_domains(off):
    off.run("plan", "set", "--apps", "x", "--sites", "news.example,work.example/chat", "--never")
    off.run("dns", "set", "--upstream", "127.0.0.1:1")
    off.serve("--public-url", "https://off.example")
    name = "</string><key>A & B"
    phone = off.json("dns", "add", "--name", name)

    def load_profile(*options):
        with open(off.json("dns", "profile", phone["id"], *options)["file"], "rb") as file:
            created = plistlib.load(file)
        assert_matches_schema(created, PROFILE)
        return created, created["PayloadContent"][0]

    top, payload = load_profile()
    settings = payload["DNSSettings"]
    assert name in top["PayloadDescription"] and uuid.UUID(top["PayloadUUID"]) != uuid.UUID(payload["PayloadUUID"])
    assert settings["ServerURL"] == phone["url"] == "https://off.example" + phone["path"]
    domains = set(settings["SupplementalMatchDomains"])
    assert {"x.com", "twimg.com", "cdninstagram.com", "news.example", "off-guard.internal"} <= domains
    assert not domains & {"", "work.example", "googleapis.com"}
    assert settings["AllowFailover"] is True
    probe_rule = {"Action": "Connect", "URLStringProbe": phone["url"] + "/ready"}
    assert payload["OnDemandRules"] == [probe_rule, {"Action": "Disconnect"}]

    top, payload = load_profile("--unreachable", "closed")
    assert "OnDemandRules" not in payload and "AllowFailover" not in payload["DNSSettings"]
    payload["DNSSettings"]["DNSProtocol"] = "DoH"
    with pytest.raises(AssertionError):
        assert_matches_schema(top, PROFILE)

    off.run("plan", "set", "--sites", "news.example,work.example/chat,forum.example")
    assert "lacks forum.example" in off.run("dns").stdout
