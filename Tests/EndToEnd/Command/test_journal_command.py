"""Tests of `off journal`. The clock starts on 2026-03-18."""

import json


def get_notes(off, *arguments):
    return [item["note"] for item in off.json("journal", *arguments)["notes"]]


def import_note(off, note):
    file = off.directory / "notes.json"
    check_in = {"day": "2024-02-29", "note": note, "updatedAt": "2024-02-29T20:00:00Z"}
    file.write_text(json.dumps({"format": "off-backup", "version": 2, "checkIns": [check_in]}))
    off.run("import", file)


def find_files_containing(off, word):
    """Returns the names of top-level data files that contain `word`. Backups are excluded."""
    return [file.name for file in off.data.iterdir() if file.is_file() and word.encode() in file.read_bytes()]


def test_journal_lists_by_month_and_searches_notes(off):
    assert "No notes yet" in off.run("journal").stdout
    import_note(off, "Leap day at the café")
    off.run("check-in", "--mood", 5, "--note", "A long walk\nMarch 1999 \x1b[2J眠い")
    assert off.run("journal").stdout == (
        "March 2026\n\nWednesday 18 March · Mood: great\n  A long walk\n  March 1999 \ufffd[2J眠い\n\n"
        "February 2024\n\nThursday 29 February\n  Leap day at the café\n"
    )
    assert off.json("journal", "CAFE", "leap") == {
        "notes": [{"day": "2024-02-29", "note": "Leap day at the café", "isOther": False}]
    }
    assert off.json("journal", "眠")["notes"][0]["mood"] == 5
    assert get_notes(off, "--month", "2024-02") == ["Leap day at the café"]
    assert off.run("journal", "walk", "OR", "leap").stdout == "No notes found.\n"
    assert "2026-03" in off.run("journal", "--month", "March", status=2).stderr


def test_removed_note_leaves_no_bytes_on_disk_while_server_runs(off):
    off.serve()
    off.run("check-in", "--note", "heron")
    import_note(off, "otter")
    assert find_files_containing(off, "heron")
    assert find_files_containing(off, "otter")

    off.run("check-in", "--edit", "--note", "badger")
    assert (get_notes(off, "heron"), find_files_containing(off, "heron")) == ([], [])
    off.run("imports", "undo")
    assert (get_notes(off, "otter"), find_files_containing(off, "otter")) == ([], [])
    assert get_notes(off) == ["badger"]
    off.run("erase", "--yes")
    assert (get_notes(off), find_files_containing(off, "badger")) == ([], [])
