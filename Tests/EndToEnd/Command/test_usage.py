"""`off usage` and `off extension`."""

import json
import zipfile


def make_usage(day, app, start, end, **fields):
    return {"day": day, "app": app, "start": start, "end": end, "source": "extension"} | fields


USAGE = [
    make_usage("2026-03-17", "reddit", "2026-03-17T10:00:00Z", "2026-03-17T10:10:00Z"),
    make_usage("2026-03-17", "reddit", "2026-03-17T10:05:00Z", "2026-03-17T10:11:00Z", source="phone"),
    make_usage("2026-03-17", "reddit", "2026-03-17T12:00:00Z", "2026-03-17T12:01:30Z"),
    make_usage("2019-05-01", "news.example.org", "2019-05-01T10:00:00Z", "2019-05-01T11:30:00Z", estimated=True),
]
OLD = {"day": "2019-05-01", "app": "news.example.org", "minutes": 90, "opens": 1, "estimated": True}
RECENT = {"day": "2026-03-17", "app": "reddit", "minutes": 12.5, "opens": 2, "estimated": False}


def test_usage_is_grouped_by_day_and_app(off):
    assert off.json("usage") == {"days": [], "summary": {"days": 0, "minutesPerDay": None}}
    assert "No use was measured" in off.run("usage").stdout
    off.load({"usage": USAGE})
    assert off.json("usage") == {"days": [OLD, RECENT], "summary": {"days": 2, "minutesPerDay": 51.25}}
    assert off.run("usage").stdout.splitlines()[1] == "2019-05-01  news.example.org  ~1 h 30 min   1"


def test_usage_filters_by_date_range(off):
    off.load({"usage": USAGE})
    assert off.json("usage", "--from", "yesterday")["days"] == [RECENT]
    assert off.json("usage", "--to", "2019-05-01")["days"] == [OLD]
    assert off.error("usage", "--from", "2026-03-02", "--to", "2026-03-01")["code"] == "daysReversed"
    assert off.error("usage", "--from", "2026-02-30", status=2)["code"] == "wrongCall"


def test_extension_builds_differ_only_in_manifest(off):
    builds = {}
    for browser in ["chromium", "firefox"]:
        off.run("extension", "--browser", browser)
        with zipfile.ZipFile(off.directory / f"off-guard-{browser}.zip") as archive:
            builds[browser] = {name: archive.read(name) for name in archive.namelist()}
    chromium, firefox = (json.loads(files.pop("manifest.json")) for files in builds.values())
    assert builds["chromium"] == builds["firefox"]
    assert chromium["background"]["service_worker"] in builds["chromium"]
    assert (chromium["incognito"], firefox.get("incognito")) == ("split", None)
    for key in ["version", "permissions", "host_permissions", "web_accessible_resources", "action"]:
        assert chromium[key] == firefox[key]
    assert chromium["version"] in off.run("--version").stdout
    assert "*://*.instagram.com/*" in chromium["host_permissions"]
    assert not {"tabs", "<all_urls>", "*://*/*"} & {*chromium["permissions"], *chromium["host_permissions"]}
    assert not off.data.exists()


def test_extension_output_overwrites_only_extension_directory(off):
    for _ in range(2):
        off.run("extension", "--output", "guard")
    assert (off.directory / "guard/manifest.json").is_file()
    (off.home / "manifest.json").write_text("mine")
    assert off.error("extension", "--output", off.home)["code"] == "cannotWrite"
    assert (off.home / "manifest.json").read_text() == "mine"
