import csv
import gzip
import io
import sqlite3
import struct
import zipfile
from datetime import UTC, datetime

import pytest

from harness.exports import write_chromium_history, write_youtube_html, write_youtube_json
from harness.history import make_plan

NOON = datetime(2026, 3, 17, 12, tzinfo=UTC).timestamp()
DAYLIO_CSV = (
    "\ufefffull_date,time,mood\r\n2026-03-02,20:00,good\r\n2026-03-03,9:05 pm,so=so\r\n2026-13-01,20:00,bad\r\n"
)


@pytest.fixture
def daylio_file(tmp_path):
    file = tmp_path / "moods.txt"
    file.write_text(DAYLIO_CSV, newline="")
    return file


def test_unknown_mood_requires_explicit_mapping(off, daylio_file):
    error = off.error("import", daylio_file)
    assert error["code"] == "unknownMoods" and "so=so" in error["message"]
    assert off.error("import", daylio_file, "--mood", "so=so=6", status=2)["code"] == "wrongCall"
    assert off.export()["moods"] == []


def test_dry_run_matches_import_and_reimport_is_idempotent(off, daylio_file):
    skipped = [{"where": "row 4", "why": "“2026-13-01” is not a date"}]
    expected = {"format": "daylio", "added": 2, "updated": 0, "unchanged": 0, "skipped": skipped}
    assert off.json("import", daylio_file, "--mood", "So=So=3", "--dry-run") == expected
    assert off.export()["moods"] == []
    assert off.json("import", daylio_file, "--mood", "So=So=3") == expected
    repeated = off.run("import", "-", "--mood", "so=so=3", input=DAYLIO_CSV).stdout
    assert "Nothing new" in repeated and "Left out row 4" in repeated
    assert [mood["value"] for mood in off.export()["moods"]] == [4, 3]


def test_import_is_listed_and_undoable(off, daylio_file):
    before = off.export()
    off.run("import", daylio_file, "--mood", "so=so=3")
    [entry] = off.json("imports")["imports"]
    assert (entry["name"], entry["format"], entry["added"]) == ("moods.txt", "daylio", 2)
    off.run("imports", "undo", entry["id"])
    assert off.export() == before
    assert off.error("imports", "undo")["code"] == "noSuchImport"


def test_locked_history_imports_without_storing_urls_or_copies(off, tmp_path):
    off.load({"plans": [make_plan("2026-03-02", sites=["news.example.org"])]})
    pages = ["https://www.reddit.com/r/secret", "https://news.example.org/secret", "https://secret.example.net/"]
    file = write_chromium_history(tmp_path / "History", [(page, NOON + 900 * n, 90) for n, page in enumerate(pages)])
    before = file.read_bytes()
    browser = sqlite3.connect(file)
    browser.execute("BEGIN EXCLUSIVE")
    assert off.json("import", file)["format"] == "chromium"
    browser.close()

    assert [(row["app"], row["minutes"]) for row in off.json("usage")["days"]] == [
        ("news.example.org", 1.5),
        ("reddit", 1.5),
    ]
    assert file.read_bytes() == before
    assert list(off.temporary.iterdir()) == []
    retained = b"".join(path.read_bytes() for path in off.data.glob("off.sqlite*"))
    assert (
        b"reddit" in retained
        and b"/secret" not in retained
        and b"example.net" not in retained
        and b"Private" not in retained
    )


def test_localized_takeout_and_gzip_are_detected(off, tmp_path):
    history = write_youtube_json(tmp_path / "a", 60, NOON).read_bytes()
    with zipfile.ZipFile(tmp_path / "takeout.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Takeout/Übersicht.json", '{"other": 1}')
        archive.writestr("Takeout/YouTube/履歴/再生履歴.json", history)
    (tmp_path / "b.gz").write_bytes(gzip.compress(history))
    added = off.json("import", tmp_path / "takeout.zip")["added"]
    assert off.json("import", tmp_path / "b.gz")["unchanged"] == added > 0


def test_ambiguous_zone_or_date_requires_option(off, tmp_path):
    page = write_youtube_html(tmp_path / "watch-history.html", 1, NOON, zone="IST")
    error = off.error("import", page)
    assert error["code"] == "ambiguousZone" and "--zone Asia/Kolkata" in error["message"]
    assert off.error("import", page, "--zone", "IST", status=2)["code"] == "wrongCall"
    assert off.json("import", page, "--zone", "Asia/Kolkata")["added"] == 1
    assert off.export()["usage"][0]["start"].startswith("2026-03-17T06:2")

    (tmp_path / "diary.csv").write_text("full_date,mood\n02/03/2026,rad\n")
    assert "--date 2026-03-02 or --date 2026-02-03" in off.error("import", tmp_path / "diary.csv")["message"]
    off.run("import", tmp_path / "diary.csv", "--date", "2026-02-03")
    assert [mood["day"] for mood in off.export()["moods"]] == ["2026-02-03"]


def test_multi_source_archive_is_one_import(off, tmp_path):
    before = off.export()
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(write_youtube_html(tmp_path / "a", 3, NOON), "YouTube/watch-history.html")
        archive.writestr("daylio.csv", "full_date,weekday,mood\n2026-03-02,Monday,rad\n")
        archive.writestr("letter.txt", "Hello")
    result = off.json("import", tmp_path / "all.zip")
    assert (result["formats"], result["added"]) == (["youtube", "daylio"], 2)
    assert result["notes"] == ["Off has no use for these, and did not read them: letter.txt."]
    off.run("imports", "undo")
    assert off.export() == before


def test_oversized_input_is_rejected_before_reading(off, tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.write(b'[{"header": "YouTube"')
        file.truncate(2_000_000_001)
    assert "2 GB" in off.error("import", tmp_path / "huge.json")["message"]

    archive_buffer = io.BytesIO()
    with zipfile.ZipFile(archive_buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("user_data.json", "{" + " " * 1_999_999)
    forged_archive = archive_buffer.getvalue().replace(struct.pack("<I", 2_000_000), struct.pack("<I", 4_000_000_000))
    (tmp_path / "huge.zip").write_bytes(forged_archive)
    assert off.error("import", tmp_path / "huge.zip")["code"] == "fileTooLarge"


def test_importing_off_database_suggests_restore(off):
    off.run("status")
    assert "off restore" in off.error("import", off.data / "off.sqlite")["message"]


def export_csv_rows(off, *options):
    off.run("export", "--format", "csv", "--output", off.directory / "out.csv", *options)
    data = (off.directory / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), strict=True))


def test_csv_export_quotes_notes_and_escapes_formulas(off):
    plain = ['One, "two"\r\nthree\n眠い café 🌙', 'a"\u0301,b', "1 + 1 = 2"]
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "=\u03011"]
    notes = plain + formulas
    check_ins = [
        {"day": f"2026-03-{2 + n:02}", "adherence": "yes", "note": note, "updatedAt": "2026-03-17T20:00:00Z"}
        for n, note in enumerate(notes)
    ]
    off.load({"plans": [make_plan("2026-03-02", name="=evil()")], "checkIns": check_ins})
    rows = export_csv_rows(off)
    assert [row["note"] for row in rows] == plain + ["'" + formula for formula in formulas]
    assert [rows[0][name] for name in ("day", "state", "plan", "focus")] == ["2026-03-02", "kept", "'=evil()", ""]
    assert [entry["note"] for entry in off.export()["checkIns"]] == notes


def test_csv_export_has_usage_and_mood_tables(off, daylio_file, tmp_path):
    off.run("import", write_chromium_history(tmp_path / "History", [("https://x.com/", NOON, None)]))
    off.run("import", daylio_file, "--mood", "so=so=3")
    assert export_csv_rows(off, "--table", "usage") == [
        {"day": "2026-03-17", "app": "x", "minutes": "0.5", "opens": "1", "estimated": "true"}
    ]
    assert export_csv_rows(off, "--table", "moods")[0] == {"day": "2026-03-02", "mood": "4.0", "source": "daylio"}
