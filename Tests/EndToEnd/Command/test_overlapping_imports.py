"""Undoing one import keeps the records that another import also contains."""

import json

import pytest


def write_daylio(file, days):
    file.write_text("full_date,time,mood\n" + "".join(f"2026-03-{day:02},20:00,good\n" for day in days))


def write_youtube(file, days):
    video = {"header": "YouTube", "title": "Watched a video", "titleUrl": "https://www.youtube.com/watch?v=1"}
    file.write_text(json.dumps([video | {"time": f"2026-03-{day:02}T20:00:00Z"} for day in days]))


def get_days(off, kind):
    return sorted(int(record["day"][-2:]) for record in off.export()[kind])


@pytest.mark.parametrize(("write_export", "kind"), [(write_daylio, "moods"), (write_youtube, "usage")])
@pytest.mark.parametrize("second_importer_index", [0, 1])
def test_undo_keeps_shared_records_on_every_device(new_off, tmp_path, write_export, kind, second_importer_index):
    devices = [new_off(), new_off()]
    for device in devices:
        device.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
        device.run("sync", "setup", "--folder", tmp_path / "shared")

    def run_and_sync(device, *command):
        device.run(*command)
        for item in [device, *devices]:
            item.run("sync")
        return [get_days(item, kind) for item in devices]

    file = tmp_path / "export"
    write_export(file, [1, 2, 3])
    run_and_sync(devices[0], "import", file)
    first_id = devices[0].json("imports")["imports"][0]["id"]
    write_export(file, [2, 3, 4, 5])
    run_and_sync(devices[second_importer_index], "import", file)
    assert run_and_sync(devices[0], "imports", "undo", first_id) == [[2, 3, 4, 5]] * 2
    assert run_and_sync(devices[second_importer_index], "imports", "undo") == [[], []]
