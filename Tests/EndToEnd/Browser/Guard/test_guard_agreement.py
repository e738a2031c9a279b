"""Differential tests of the extension's decisions and request rules against the gate, on random plans."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest
from guard_steps import ANYTIME, expect_pause, make_rule, open_feed

from harness.command import Off
from harness.history import WEEKDAYS, make_plan

APPS = {
    "youtube": ["youtube.com", "youtube.com/shorts", "youtube.com/@cats", "m.youtube.com/feed"],
    "reddit": ["reddit.com/r/all", "reddit.com/r/swift", "old.reddit.com", "reddit.com/r/c++"],
    "x": ["xcancel.com/home", "x.com/explore"],
    "instagram": ["instagram.com/direct"],
}
SITES = ["news.test", "live.news.test", "news.test/sport", "news.test/sport/é", "my-site.test"]
SITES += [site for sites in APPS.values() for site in sites]
CATALOGUE = [*APPS, "tiktok", "facebook", "snapchat", "threads", "linkedin", "pinterest", "bluesky", "twitch", "tumblr"]
TIMES = ["00:00", "01:30", "02:30", "04:00", "09:00", "12:00", "17:00", "22:00"]
BLOCKING_REASONS = {"quietTime", "outsideHours", "budgetSpent", "opensSpent", "pauseFirst"}

# Evaluates addresses from the schedule alone. The extension is unpaired, so its service worker does not interfere.
EVALUATE_SCRIPT = """async ([text, now, addresses, withRules]) => {
  const schedule = (await import("/shared/server.js")).parseResponseBody(text);
  const guardState = { pairing: { address: "http://127.0.0.1:1" }, schedule, usage: schedule.usage, now };
  const { evaluateAccess } = await import("/shared/gate.js");
  const { resolveTarget } = await import("/shared/schedule.js");
  const net = chrome.declarativeNetRequest;
  if (withRules) await (await import("/background/request-rules.js")).applyRequestRules(guardState);
  const actions = new Map((await net.getDynamicRules()).map(({ id, action }) => [id, action.type]));
  return Promise.all(addresses.map(async (url) => {
    const { reason, plan } = evaluateAccess(guardState, resolveTarget(guardState, url));
    const { matchedRules } = await net.testMatchOutcome({ url, type: "main_frame" });
    return [reason, plan?.rule ?? null, matchedRules.some(({ ruleId }) => actions.get(ruleId) !== "allow")];
  }));
}"""


def generate_rule(name, rng):
    apps = rng.sample(list(APPS), rng.randint(0, 2))
    windows = [dict(zip(["start", "end"], rng.sample(TIMES, 2), strict=True))]
    hours = [ANYTIME] * 5 + [{"kind": kind, "windows": windows} for kind in ["windows", "closed", "closed"]]
    fields = {
        "apps": apps,
        "feedsOnly": [app for app in apps if rng.random() < 0.5],
        "sites": rng.sample(SITES, rng.randint(0 if apps else 1, 2)),
        "except": [rng.choice(APPS[app][1:] or APPS[app]) for app in apps if rng.random() < 0.4],
        "wholePlan": rng.random() < 0.1,
        "days": rng.sample(WEEKDAYS, rng.randint(3, 7)),
        "boundary": rng.choice(hours),
        "strict": rng.random() < 0.15,
        "dailyPasses": rng.choice([None, None, 1]),
    }
    limits = [{"dailyMinutes": rng.choice([10, 60])}, {"dailyOpens": rng.randint(1, 3)}, {"pauseFirst": True}]
    for limit in rng.sample(limits, rng.randint(1, 2)):
        fields |= limit
    return make_rule(name, **fields)


def generate_plan(day, rng):
    first, *others = (generate_rule(f"rule {number}", rng) for number in range(rng.randint(3, 9)))
    return make_plan(day, ruleName=first.pop("name"), otherRules=others, **first)


def generate_addresses(targets, rng):
    """Yields matching and nearly matching URLs for every pattern in `targets`."""
    for target in targets:
        site = target["site"]
        for pattern in [{"segments": target["path"]}] * 3 + site["keep"] + site.get("feeds", []):
            host = rng.choice(pattern.get("hosts", site["domains"][:1] * 3 + site["domains"][-3:]))
            path = quote("/" + "/".join(pattern.get("segments", [])).replace("*", "all"), safe="/@+")
            translated = f"www.{host}".replace("-", "--").replace(".", "-") + ".translate.goog"
            hosts = [f"www.{host}", f"old.{host}", f"user@{host}:8443", f"not{host}", f"{host}.shop.test", translated]
            escaped = f"/%{ord(path[1]):02x}{path[2:]}" if len(path) > 1 else "/%ff"
            paths = [f"{path}/search", f"{path}x", f"{path}?next=/login#top", path.upper(), f"/{path}", escaped]
            yield f"https://{host}{path}"
            yield f"https://{rng.choice(hosts)}{path}"
            yield f"http://{host}{rng.choice(paths)}"


class GateComparison:
    """Compares the gate of one `Off` with the extension's evaluator."""

    def __init__(self, off, guard, plans):
        off.load({"plans": plans})
        self.off, self.guard, self.server = off, guard, off.serve()
        self.token = {"Authorization": "Bearer " + off.json("devices", "token", "--name", "Test")["token"]}
        self.targets = self.server.get("/api/schedule", self.token).json()["places"]

    def post(self, path, body):
        return self.server.post(f"/api/{path}", body, self.token).json()

    def compare_decisions(self, schedule, addresses, with_rules):
        now = self.off.now
        gate = {
            url: self.server.get(f"/api/gate?address={quote(url, safe='')}", self.token).json() for url in addresses
        }
        decisions = self.guard.evaluate_script(
            EVALUATE_SCRIPT, [schedule, round(now.timestamp() * 1000), addresses, with_rules]
        )
        for url, (reason, name, is_stopped) in zip(addresses, decisions, strict=True):
            assert (reason, name) == (gate[url]["reason"], gate[url]["rule"]), f"{url} at {now}"
            # Percent-encoded and translate.goog URLs are always redirected to the pause page for evaluation.
            if with_rules and (reason in BLOCKING_REASONS or not ("%" in url or "translate.goog" in url)):
                assert is_stopped == (reason in BLOCKING_REASONS), f"the request rules for {url} at {now}"
        return [reason for reason, *_ in decisions]

    def simulate_activity(self, addresses, rng):
        """Posts random usage, pauses, passes and quiet times to the API. Rejected pauses and passes are ignored."""
        for target in rng.sample(self.targets, 5):
            end = self.off.now.astimezone(UTC) - timedelta(minutes=rng.choice([0, 2, 20, 300]))
            start = end - timedelta(minutes=rng.randint(1, 12))
            use = {"app": target["site"]["app"], "feed": target.get("feed"), "start": start.isoformat()}
            use["end"] = end.isoformat()
            assert "error" not in self.post("usage", {"source": "extension", "intervals": [use]})
        pauses = [self.post("pauses", {"address": url}) for url in rng.sample(addresses, 6)]
        self.off.advance_clock(minutes=1)
        for pause in [pause for pause in pauses if "id" in pause][:3]:
            self.post("pauses/go-on" if pause["canGoOn"] else "passes", {"pause": pause["id"], "minutes": 15})
        if rng.random() < 0.25:
            self.post("quiet", {"minutes": rng.choice([3, 600])})


def test_extension_decisions_match_gate_on_random_plans(new_guarded_browser, tmp_path):
    guard = new_guarded_browser(paired=False, granted_sites=("news.test", "my-site.test"))
    seen = Counter()
    # Daylight saving time starts on the first date and ends on the second.
    for seed, sunday in enumerate([datetime(2026, 3, 29), datetime(2026, 10, 25)] * 3):
        rng = random.Random(seed)
        now = sunday - timedelta(minutes=rng.randrange(600))
        (tmp_path / str(seed)).mkdir()
        with Off(tmp_path / str(seed), now=str(now), zone="Europe/Berlin") as off:
            days = [str((sunday + timedelta(offset)).date()) for offset in [-20, 1]]
            comparison = GateComparison(off, guard, [generate_plan(day, rng) for day in days])
            addresses = sorted(set(generate_addresses(comparison.targets, rng)))
            for is_last in [False, False, True]:
                comparison.simulate_activity(addresses, rng)
                schedule = comparison.server.get("/api/schedule", comparison.token).text
                for minutes in [0, 4, rng.randint(2, 200)] + is_last * [rng.randint(900, 4000), 9000]:
                    # Stay 30 seconds from minute boundaries, because the clock advances during the comparison.
                    off.advance_clock(minutes=minutes, seconds=(30 - off.now.second) % 60)
                    seen.update(
                        comparison.compare_decisions(schedule, rng.sample(addresses, 30), with_rules=minutes == 0)
                    )
                off.advance_clock(seconds=60 - off.now.second)
    assert set(seen) == BLOCKING_REASONS | {"notCovered", "restDay", "pass", "withinPlan"}


@pytest.mark.parametrize("feeds_only", [[], CATALOGUE], ids=["whole apps", "feeds only"])
def test_extension_matches_gate_for_every_catalogue_pattern(new_guarded_browser, tmp_path, feeds_only):
    guard = new_guarded_browser(paired=False)
    (tmp_path / "other").mkdir()
    with Off(tmp_path / "other", now="2026-03-18 09:00") as off:
        comparison = GateComparison(off, guard, [make_plan("2026-03-02", apps=CATALOGUE, feedsOnly=feeds_only)])
        addresses = sorted(set(generate_addresses(comparison.targets, random.Random(4))))
        reasons = comparison.compare_decisions(
            comparison.server.get("/api/schedule", comparison.token).text, addresses, with_rules=True
        )
    assert set(reasons) == {"notCovered", "outsideHours"}


def test_largest_plan_fits_request_rule_limits(new_guarded_browser, sites):
    long_path = "/".join(["a-rather-long-segment"] * 9)
    paths = [f"reddit.com/r/topic{number}" for number in range(198)] + ["work.test/feed", f"reddit.com/{long_path}"]
    parts = [paths[number::19] for number in range(19)]
    rules = [
        make_rule(f"rule {number}", sites=part, **{"except": [f"{site}/wiki" for site in part if site != paths[-1]]})
        for number, part in enumerate(parts)
    ]
    guard = new_guarded_browser(apps=CATALOGUE, feedsOnly=CATALOGUE, otherRules=rules)
    for path in ["r/topic197/top", long_path]:
        expect_pause(guard.open(f"https://old.reddit.com/{path}"))
    assert sites.get_requests_to("old.reddit.com") == []
    open_feed(guard, "https://old.reddit.com/r/topic197/wiki")
