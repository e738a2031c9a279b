"""A two-week backup before 2026-03-18, and mock language model responses."""

from typing import Any

from harness.history import make_plan
from harness.mock_service import MockResponse

NOTE = "Private <img src=x onerror=alert(1)> note"


def make_two_week_backup(adherence_codes: str = "yynnyyy yyypyyy") -> dict[str, Any]:
    """`adherence_codes` has one character per Day from 2026-03-02: y (yes), p (partly), n (no) or . (none)."""
    check_ins = [
        {
            "day": f"2026-03-{day:02}",
            "adherence": {"y": "yes", "p": "partly", "n": "no"}[letter],
            "ratings": {"focus": 5 if day < 9 else 7},
            "note": NOTE if day == 10 else "",
            "updatedAt": f"2026-03-{day:02}T21:00:00Z",
        }
        for day, letter in enumerate(adherence_codes.replace(" ", ""), start=2)
        if letter != "."
    ]
    return {"plans": [make_plan("2026-03-02")], "checkIns": check_ins}


def make_claude_response(text: str, stop_reason: str = "end_turn") -> MockResponse:
    content = [{"type": "thinking", "thinking": "Let me see: 999."}, {"type": "text", "text": text}]
    return MockResponse({"type": "message", "content": content, "stop_reason": stop_reason})


def make_chat_response(text: str | None, finish_reason: str = "stop", delay: float = 0) -> MockResponse:
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return MockResponse({"choices": [choice]}, delay=delay)
