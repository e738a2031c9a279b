"""Tests both model clients against a mock server that returns each documented response and error."""

import json
import stat

import pytest

from harness.mock_service import MockResponse, MockService
from harness.weeks import NOTE, make_chat_response, make_claude_response, make_two_week_backup

KEY = "sk-ant-test-key"
IMMEDIATE_RETRY_HEADERS = {"retry-after": "0"}


@pytest.fixture
def claude(off, mock_service):
    off.load(make_two_week_backup())
    off.env |= {"ANTHROPIC_BASE_URL": mock_service.url, "ANTHROPIC_API_KEY": KEY}
    off.run("ai", "set", "--provider", "claude")
    off.run("ai", "allow")
    return mock_service


@pytest.fixture
def local(off, mock_service):
    off.load(make_two_week_backup())
    off.run("ai", "set", "--provider", "local", "--model", "tiny", "--address", f"{mock_service.url}/v1")
    off.run("ai", "allow")
    return mock_service


def make_error_response(status, headers=IMMEDIATE_RETRY_HEADERS, **error):
    return MockResponse({"type": "error", "error": {"type": "an_error", "message": "No."} | error}, status, headers)


def get_fallback_code(off):
    """Asserts that the insight uses the built-in text, and returns the fallback code."""
    insight = off.json("insight")["insight"]
    assert insight["wordedBy"] == "off"
    assert insight["text"].startswith("What went well: You kept your plan on 6 of 7 days")
    return insight["fallback"]["code"]


def get_outcomes(off, service, responses):
    """Returns (fallback code, request count) for each of `responses`, which `service` repeats on every retry."""
    results = []
    for response in responses:
        service.requests.clear()
        service.fallback = lambda _, response=response: response
        results.append((get_fallback_code(off), len(service.requests)))
    return results


def test_claude_request_matches_preview_and_is_sent_once(off, claude):
    preview = off.json("ai", "preview")
    claude.queue(make_claude_response("You kept 6 of 7 days."))
    for _ in range(2):
        insight = off.json("insight")["insight"]
        assert (insight["text"], insight["wordedBy"]) == ("You kept 6 of 7 days.", "claude-haiku-5-5")
    [request] = claude.requests
    assert (request.method, request.path) == ("POST", "/v1/messages")
    assert (request.headers["x-api-key"], request.headers["anthropic-version"]) == (KEY, "2026-10-21")
    assert request.json() == {
        "model": "claude-haiku-5-5",
        "max_tokens": 4096,
        "system": preview["instructions"],
        "messages": [{"role": "user", "content": preview["message"]}],
        "output_config": {"effort": "low"},
    }
    assert b"Private" not in request.body


def test_requests_require_consent_and_notes_require_opt_in(off, claude):
    off.run("ai", "stop")
    assert "fallback" not in off.json("insight")["insight"]
    off.run("ai", "allow", "--notes")
    off.run("insight", "--offline")
    assert claude.requests == []
    off.run("insight")
    assert f"Note on Tuesday: {NOTE}" in claude.requests[0].json()["messages"][0]["content"]


def test_claude_errors_fall_back_with_code_and_retry_count(off, claude):
    cases = [
        (make_error_response(400), "serviceFailed", 1),
        (make_error_response(401), "keyRefused", 1),
        (make_error_response(401, {"WWW-Authenticate": 'Basic realm="proxy"'}), "keyRefused", 1),
        (make_error_response(402), "billingProblem", 1),
        (make_error_response(403), "notPermitted", 1),
        (make_error_response(404), "unknownModel", 1),
        (make_error_response(408), "serviceFailed", 3),
        (make_error_response(409), "serviceFailed", 3),
        (make_error_response(413), "promptTooLong", 1),
        (make_error_response(429), "rateLimited", 3),
        (make_error_response(429, {"retry-after": "900"}), "rateLimited", 1),
        (make_error_response(429, details={"error_code": "enforced_spend_limit_reached"}), "spendLimitReached", 1),
        (make_error_response(500), "serviceFailed", 3),
        (make_error_response(500, {"x-should-retry": "false"}), "serviceFailed", 1),
        (make_error_response(400, IMMEDIATE_RETRY_HEADERS | {"x-should-retry": "true"}), "serviceFailed", 3),
        (make_error_response(529), "overloaded", 3),
    ]
    assert get_outcomes(off, claude, [response for response, *_ in cases]) == [
        (code, request_count) for _, code, request_count in cases
    ]


def test_invalid_claude_responses_are_discarded(off, claude):
    cases = [
        (make_claude_response("You kept", "refusal"), "refused"),
        (make_claude_response("You kept", "max_tokens"), "cutShort"),
        (make_claude_response("You kept", "model_context_window_exceeded"), "cutShort"),
        (make_claude_response("You kept", "schema_enforcement_failed"), "unreadableReply"),
        (make_claude_response(" "), "emptyReply"),
        (make_claude_response("You kept 86% of your days."), "inventedNumber"),
        (make_claude_response("This looks like addiction."), "medicalClaim"),
        (MockResponse("<html>Sign in to the Wi-Fi</html>"), "unreadableReply"),
        (MockResponse(b" " * 3_000_000), "replyTooLarge"),
    ]
    assert get_outcomes(off, claude, [response for response, _ in cases]) == [(code, 1) for _, code in cases]


def test_overload_and_dropped_connection_are_retried(off, claude):
    broken = make_claude_response("A good week.")
    broken.is_truncated = True
    claude.queue(broken, make_error_response(529), make_claude_response("A good week."))
    assert off.json("insight")["insight"]["text"] == "A good week."


def test_only_same_host_redirects_are_followed(off, claude):
    other = MockService()
    try:
        claude.queue(MockResponse(status=307, headers={"Location": f"{other.url}/v1/messages"}))
        assert get_fallback_code(off) == "redirected"
        assert other.requests == []
    finally:
        other.stop()
    claude.queue(MockResponse(status=308, headers={"Location": "/moved"}), make_claude_response("A good week."))
    assert off.json("insight")["insight"]["text"] == "A good week."
    assert (claude.requests[-1].method, claude.requests[-1].path) == ("POST", "/moved")


def test_api_key_is_stored_with_mode_600_and_redacted(off, claude):
    del off.env["ANTHROPIC_API_KEY"]
    assert get_fallback_code(off) == "missingKey"
    (off.directory / "key.txt").write_text(f"{KEY}\n")
    displayed_text = off.run("ai", "set", "--key-file", "key.txt").stdout
    claude.fallback = lambda _: make_error_response(400, message=f"The key {KEY} is odd.")
    displayed_text += off.run("insight").stdout + off.run("doctor", status=1).stdout + json.dumps(off.export())
    assert claude.requests[0].headers["x-api-key"] == KEY
    assert "The key [key] is odd." in displayed_text
    assert KEY not in displayed_text
    [key_file] = [file for file in off.data.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()]
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600


def test_connection_test_sends_no_personal_data(off, claude):
    claude.queue(MockResponse({"id": "claude-haiku-5-5"}), make_error_response(401))
    assert "is ready" in off.run("ai", "test").stdout
    assert off.error("ai", "test")["code"] == "keyRefused"
    assert {(sent.method, sent.path, sent.body) for sent in claude.requests} == {
        ("GET", "/v1/models/claude-haiku-5-5", b"")
    }


def test_local_model_reasoning_is_stripped(off, local):
    local.queue(make_chat_response("<think>Is it 999?</think>\nA good week."))
    insight = off.json("insight")["insight"]
    assert (insight["text"], insight["wordedBy"]) == ("A good week.", "tiny")
    [request] = local.requests
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", None)
    assert [message["role"] for message in request.json()["messages"]] == ["system", "user"]


def test_local_model_errors_fall_back_with_code_and_retry_count(off, local):
    cases = [
        (make_chat_response("You kept", "length"), "cutShort", 1),
        (make_chat_response(None), "emptyReply", 1),
        (make_chat_response("<think>Still thinking"), "emptyReply", 1),
        (make_chat_response("", "content_filter"), "refused", 1),
        (make_error_response(404, code=None), "unknownModel", 1),
        (MockResponse("404 page not found", 404), "notAModelService", 1),
        (make_error_response(503, code=503), "overloaded", 3),
        (make_error_response(500, type="exceed_context_size_error"), "promptTooLong", 1),
        (MockResponse({"error": "a bare string"}, 400), "serviceFailed", 1),
    ]
    assert get_outcomes(off, local, [response for response, *_ in cases]) == [
        (code, request_count) for _, code, request_count in cases
    ]


def test_slow_model_is_awaited_for_the_configured_timeout(off, local):
    off.run("ai", "set", "--timeout", 20)
    local.queue(make_chat_response("A good week.", delay=2))
    assert off.json("insight")["insight"]["text"] == "A good week."


def test_slow_or_unreachable_model_falls_back(off, local):
    off.run("ai", "set", "--timeout", 1)
    local.queue(make_chat_response("Too late.", delay=60))
    assert get_fallback_code(off) == "timedOut"
    local.stop()
    assert f"Worded by Off. Off could not connect to 127.0.0.1:{local.port}." in off.run("insight").stdout


def test_doctor_lists_available_models(off, local):
    local.fallback = lambda _: MockResponse({"data": [{"id": "other:3b"}]})
    assert "It has “other:3b”" in off.run("doctor", status=1).stdout
    off.run("ai", "set", "--model", "other:3b")
    assert "other:3b is ready" in off.run("doctor").stdout


@pytest.mark.parametrize("supported", [True, False, None])
def test_claude_effort_is_sent_only_when_supported(off, claude, supported):
    off.run("ai", "set", "--model", "claude-other")
    entry = {"id": "claude-other", "capabilities": {"effort": {"supported": supported}}}
    claude.queue(
        make_error_response(404) if supported is None else MockResponse(entry), make_claude_response("A good week.")
    )
    assert off.json("insight")["insight"]["text"] == "A good week."
    assert claude.requests[1].json().get("output_config") == ({"effort": "low"} if supported else None)


@pytest.mark.parametrize(("model", "effort"), [("gpt-oss:20b", "low"), ("qwen3:4b", "none")])
def test_reasoning_models_get_effort_and_token_budget(off, local, model, effort):
    off.run("ai", "set", "--model", model)
    local.queue(make_chat_response("A good week."))
    off.run("insight")
    sent = local.requests[0].json()
    assert (sent["reasoning_effort"], sent["max_tokens"]) == (effort, 2500)


def test_cloud_model_requires_consent_for_remote_host(off, local):
    displayed_text = off.run("ai", "set", "--model", "gpt-oss:120b-cloud").stdout
    assert f"ollama.com (by way of 127.0.0.1:{local.port})" in displayed_text
    off.run("insight")
    assert local.requests == []
    report = off.json("ai", "allow")
    assert (report["passedOnTo"], report["allowed"]) == ("ollama.com", True)


RENAMED_CLOUD_MODEL = MockResponse(
    {"models": [{"name": "other:3b"}, {"name": "tiny:latest", "remote_host": "https://ollama.com:443"}]}
)


def test_renamed_cloud_model_is_named_before_consent(off, local):
    local.tags_response = RENAMED_CLOUD_MODEL
    assert "passedOnTo" not in off.json("ai", "set", "--model", "other:3b")
    report = off.json("ai", "set", "--model", "tiny")
    assert (report["passedOnTo"], report["allowed"]) == ("ollama.com", False)
    assert f"ollama.com (by way of 127.0.0.1:{local.port})" in off.run("ai", "allow").stdout
    local.queue(make_chat_response("A good week."))
    assert off.json("insight")["insight"]["text"] == "A good week."


def test_consent_lapses_when_model_becomes_remote(off, local):
    local.tags_response = RENAMED_CLOUD_MODEL
    assert get_fallback_code(off) == "recipientChanged"
    report = off.json("ai")
    assert (report["passedOnTo"], report["allowed"], local.requests) == ("ollama.com", False, [])


def test_allow_rejects_recipient_that_was_not_displayed(off, local):
    local.tags_response = RENAMED_CLOUD_MODEL
    error = off.error("ai", "allow", "--notes")
    assert error["code"] == "recipientChanged" and "ollama.com" in error["message"]
    assert off.json("ai", "allow", "--notes")["allowed"]


def test_nothing_is_sent_when_recipient_lookup_fails(off, local):
    local.tags_response = make_error_response(500)
    assert (get_fallback_code(off), local.requests) == ("serviceFailed", [])


def test_retired_claude_model_is_reported(off, claude):
    off.run("ai", "set", "--model", "claude-old")
    claude.fallback = lambda _: MockResponse({"id": "claude-old", "lifecycle": "retired"})
    assert off.error("ai", "test")["code"] == get_fallback_code(off) == "modelRetired"
    assert {request.method for request in claude.requests} == {"GET"}


def test_contract_spend_limit_is_not_retried(off, claude):
    response = make_error_response(429, details={"error_code": "contract_spend_limit_reached"})
    assert get_outcomes(off, claude, [response]) == [("spendLimitReached", 1)]
