"""config.json and services.json, as the command reports them."""

import pytest

from harness.screens import write_configuration


def get_doctor_details(off, status=0):
    return {check["name"]: check["detail"] for check in off.json("doctor", status=status)["checks"]}


def test_doctor_lists_enabled_features(off):
    assert get_doctor_details(off)["Features"] == "On: library, reminders, guard, ai, sync, analytics"
    write_configuration(off, {"guard": False, "paywall": True})
    found = get_doctor_details(off)
    assert found["Features"] == "On: library, reminders, ai, sync, analytics, paywall"
    assert found["Paywall"] == "No revenueCat in services.json, so everything is free"


@pytest.mark.parametrize(
    ("flags", "code", "expected_text"),
    [({"libary": False}, "unknownFlag", "libary"), ({"ai": "no"}, "invalidFlag", "“ai”")],
)
def test_invalid_flag_fails_commands_with_its_name(off, flags, code, expected_text):
    write_configuration(off, flags)
    for command in ["status", "doctor"]:
        error = off.error(command)
        assert error["code"] == code and expected_text in error["message"]


def test_invalid_service_config_fails_only_doctor(off):
    write_configuration(off, services={"telemetryDeck": {"appId": "x"}})
    off.run("status")
    error = off.error("doctor")
    assert error["code"] == "invalidServices" and "“appId”" in error["message"]


def test_doctor_does_not_contact_unused_services(off, mock_service):
    address = {"address": mock_service.url}
    telemetry = {"appID": "AAAAAAAA-3C1E-4B7A-9D57-0A1B2C3D4E5F", "namespace": "org.example"}
    purchases = {"publicKey": "rcb_test", "checkoutLink": mock_service.url}
    write_configuration(
        off, {"paywall": True}, {"telemetryDeck": telemetry | address, "revenueCat": purchases | address}
    )
    found = get_doctor_details(off)
    assert "not agreed to" in found["Analytics"] and "has not been called" in found["Paywall"]
    assert mock_service.requests == []
