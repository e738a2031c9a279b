"""The encodings and byte limits of text input."""

import json
import os

import pytest

from harness.history import make_plan

LEGACY_TEXTS = [("windows-1251", "Устал"), ("windows-1252", "Épuisé €"), ("shift_jis", "眠い")]
PLAN = ["plan", "set", "--preset", "evening", "--apps", "instagram"]
OVERSIZED_CHARACTER = "a" + "\u0301" * 40_000


def write_input(off, contents):
    file = off.home / "input"
    file.write_bytes(contents)
    return file


@pytest.mark.parametrize(("encoding", "text"), LEGACY_TEXTS)
@pytest.mark.parametrize(("command", "kind", "field"), [(["check-in"], "checkIns", "note"), (PLAN, "plans", "reason")])
def test_piped_text_in_a_code_page_needs_the_encoding_option(off, encoding, text, command, kind, field):
    file = write_input(off, text.encode(encoding))
    with file.open() as stdin:
        error = off.error(*command, f"--{field}", "-", stdin=stdin)
    assert error["code"] == "unknownEncoding" and "--encoding" in error["message"]
    assert off.export()[kind] == []
    with file.open() as stdin:
        off.run(*command, f"--{field}", "-", "--encoding", encoding, stdin=stdin)
    assert off.export()[kind][0][field] == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_selects_the_encoding(off, encoding):
    with write_input(off, "\ufeff眠い 🌙".encode(encoding)).open() as stdin:
        off.run("check-in", "--note", "-", stdin=stdin)
    assert off.export()["checkIns"][0]["note"] == "眠い 🌙"


def test_one_invalid_byte_is_rejected_in_every_input(off):
    contents = "café au lait ".encode() + b"\xff and more"
    file = write_input(off, contents)
    for command in [
        ["check-in", "--note", "-"],
        ["check-in", "--note", os.fsdecode(contents)],
        ["passcode", "set"],
        ["sync", "setup", "--folder", off.home / "shared", "--passphrase-file", file],
    ]:
        with file.open() as stdin:
            assert off.error(*command, stdin=stdin)["code"] == "unknownEncoding", command
    export = write_input(off, off.run("export").stdout.encode().replace(b"{", b'{"x": "\xff",', 1))
    assert off.error("import", export)["code"] == off.error("restore", export)["code"] == "unknownEncoding"


@pytest.mark.parametrize(("encoding", "mood"), LEGACY_TEXTS)
def test_a_csv_in_a_code_page_needs_the_encoding_option(off, encoding, mood):
    file = write_input(off, f"full_date,time,mood\n2026-03-02,20:00,{mood}\n".encode(encoding))
    assert off.error("import", file)["code"] == "unknownEncoding"
    assert off.error("import", file, "--encoding", "klingon", status=2)["code"] == "wrongCall"
    off.run("import", file, "--encoding", encoding, "--mood", f"{mood}=2")
    assert [record["value"] for record in off.export()["moods"]] == [2]


def test_nul_is_accepted_only_in_a_stated_encoding(off):
    file = write_input(off, b"full_date,time,mood,note\n2026-03-02,20:00,good,padded\0\0\n")
    assert off.error("import", file)["code"] == "unknownEncoding"
    assert off.json("import", file, "--encoding", "utf-8")["added"] == 1


def test_limits_count_bytes(off):
    off.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
    for command, code in [
        *[([*PLAN, option], "textTooLong") for option in ["--name", "--reason", "--replacement", "--rule"]],
        (["check-in", "--note"], "noteTooLong"),
        (["sync", "setup", "--folder", off.home / "shared", "--name"], "deviceNameTooLong"),
    ]:
        error = off.error(*command, OVERSIZED_CHARACTER)
        assert error["code"] == code and "bytes" in error["message"], command
    assert off.error("passcode", "set", input="1234" + OVERSIZED_CHARACTER)["code"] == "invalidPasscode"
    off.run("check-in", "--note", "-", input="👨‍👩‍👧‍👦" * 2000)


def test_oversized_text_from_an_earlier_release_is_restored(off, new_off):
    text = "a" + "\u0301" * 750_000
    records = {
        "plans": [make_plan("2026-03-02") | {"name": text, "reason": text, "replacement": text}],
        "checkIns": [{"day": "2026-03-03", "note": text, "updatedAt": "2026-03-03T20:00:00Z"}],
    }
    contents = json.dumps({"format": "off-backup", "version": 2} | records, ensure_ascii=False)
    off.run("restore", write_input(off, contents.encode()))
    assert off.json("status")["plan"]["reason"] == text
    for command in ["export", "backup"]:
        off.run(command, "--output", off.home / command)
        other = new_off()
        other.run("restore", off.home / command)
        assert other.export()["checkIns"][0]["note"] == text
