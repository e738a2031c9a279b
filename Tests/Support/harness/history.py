"""Builders for backup records and seeded usage history."""

import random
import uuid
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

ATTRIBUTES = ["clarity", "focus", "energy", "drive", "control", "patience"]
APPS = ["instagram", "youtube", "reddit"]
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def make_plan(effective_from: str, **fields: Any) -> dict[str, Any]:
    """Returns a plan record that is open daily from 19:00 to 21:00. `fields` override the defaults."""
    return {
        "id": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{effective_from}{fields}")).upper(),
        "createdAt": f"{effective_from}T08:00:00Z",
        "effectiveFrom": effective_from,
        "name": "Evenings only",
        "apps": APPS,
        "days": WEEKDAYS,
        "boundary": {"kind": "windows", "windows": [{"start": "19:00", "end": "21:00"}]},
        "reason": "I want my mornings back",
        "replacement": "Read two pages",
    } | fields


def make_largest_plan(day: str) -> dict[str, Any]:
    """Returns a plan with 20 rules and 200 sites, effective from `day`. Reddit is limited and TikTok is blocked."""
    limits = {"boundary": {"kind": "anytime"}, "dailyMinutes": 30, "dailyOpens": 30}
    sites = [f"site{number}.test{'/feed' * (number % 2)}" for number in range(200)]
    others = [
        {"name": f"Rule {number}", "sites": sites[number::19]}
        | (limits | {"apps": ["reddit"]} if number < 4 else {"apps": ["tiktok"], "boundary": {"kind": "never"}})
        for number in range(19)
    ]
    return make_plan(day, otherRules=others, **limits)


def generate_history(days: int, today: date | None = None, seed: int = 1, intervals: int = 20) -> dict[str, Any]:
    """Returns a backup of `days` Days before `today` (UTC), each with a check-in, 3 pauses and `intervals` usage
    intervals."""
    rng = random.Random(seed)
    today = today or (datetime.now(UTC) - timedelta(hours=4)).date()
    first = today - timedelta(days)
    check_ins, urges, usage = [], [], []
    for day in (first + timedelta(offset) for offset in range(days)):
        adherence = rng.choices(["yes", "partly", "no"], [8, 1, 1])[0]
        mean = 6.5 if adherence == "yes" else 5
        check_ins.append(
            {
                "day": day.isoformat(),
                "adherence": adherence,
                "ratings": {name: min(10, max(1, round(rng.gauss(mean, 1.5)))) for name in ATTRIBUTES},
                "urgeLevel": rng.choice(["none", "noticeable", "persistent", "tookOver"]),
                "note": rng.choice(["", "", "A long walk instead.", "Slept badly, and reached for the phone."]),
                "updatedAt": _format_timestamp(day, 21 * 3600),
            }
        )
        urges += [
            {
                "id": str(uuid.UUID(int=rng.getrandbits(128), version=4)).upper(),
                "at": _format_timestamp(day, second),
                "day": day.isoformat(),
                "app": rng.choice(APPS),
                "need": rng.choice(["distraction", "anxiety", "connection", "tiredness", "automatic"]),
                "outcome": rng.choices(["resisted", "gaveIn", "abandoned"], [7, 2, 1])[0],
            }
            for second in sorted(rng.sample(range(7 * 3600, 23 * 3600), 3))
        ]
        usage += [
            {
                "day": day.isoformat(),
                "app": rng.choice(APPS),
                "start": _format_timestamp(day, second),
                "end": _format_timestamp(day, second + rng.randrange(30, 240)),
                "source": "extension",
            }
            for second in sorted(rng.sample(range(7 * 3600, 23 * 3600, 600), intervals))
        ]
    return {
        "format": "off-backup",
        "version": 1,
        "baseline": dict.fromkeys(ATTRIBUTES, 4),
        "plans": [make_plan(first.isoformat())],
        "checkIns": check_ins,
        "urges": urges,
        "usage": usage,
    }


def make_trial(first: date, **fields: Any) -> dict[str, Any]:
    """Returns an 8-week trial record that starts on `first` with 2 stricter Days and 4 usual Days."""
    return {
        "id": str(uuid.uuid5(uuid.NAMESPACE_OID, f"trial{first}")).upper(),
        "createdAt": _format_timestamp(first - timedelta(1), 20 * 3600),
        "from": first.isoformat(),
        "weeks": 8,
        "measure": "wellbeing",
        "rule": {"name": "Trial", "wholePlan": True, "days": WEEKDAYS, "boundary": {"kind": "never"}},
        "stricterFirst": [digit == "1" for digit in "10110010111001"],
        "stoppedFrom": None,
    } | fields


def make_rated_trial_backup(first: date) -> dict[str, Any]:
    """A backup with a trial whose every stricter Day has a focus of 7, and every usual one of 5."""
    record = make_trial(first)
    kinds = [is_first == (index < 2) for is_first in record["stricterFirst"] for index in range(4)]
    check_ins = [
        make_check_in((first + timedelta(offset)).isoformat(), ratings={"focus": 7 if is_stricter else 5})
        for offset, is_stricter in enumerate(kinds)
    ]
    return {"plans": [make_plan((first - timedelta(9)).isoformat())], "trials": [record], "checkIns": check_ins}


def make_watched_days(first: date, days: int, guard: str = "Firefox") -> list[dict[str, str]]:
    return [{"day": (first + timedelta(offset)).isoformat(), "guard": guard} for offset in range(days)]


def make_usage(day: str, start: str, minutes: float, app: str = "instagram", **fields: Any) -> dict[str, Any]:
    """Returns a usage record of `minutes` that begins at UTC time `start` on `day`."""
    begin = datetime.fromisoformat(f"{day}T{start}")
    time_range = {"start": f"{begin.isoformat()}Z", "end": f"{(begin + timedelta(minutes=minutes)).isoformat()}Z"}
    return {"day": day, "app": app, "source": "extension"} | time_range | fields


def make_check_in(day: str, adherence: str = "yes", **fields: Any) -> dict[str, Any]:
    return {"day": day, "adherence": adherence, "updatedAt": f"{day}T21:00:00Z"} | fields


def _format_timestamp(day: date, second: int) -> str:
    return f"{(datetime.combine(day, time()) + timedelta(seconds=second)).isoformat()}Z"
