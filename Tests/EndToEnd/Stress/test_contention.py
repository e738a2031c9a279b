"""Tests of a running server with concurrent writers or a full disk."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from harness.disk_failures import fill_disk, mount_small_disk
from harness.history import APPS, make_plan
from tab_client import Tab


def test_concurrent_command_api_and_tab_writes_are_all_saved(off, select_size):
    count = select_size(5, 200)
    off.load({"plans": [make_plan("2026-03-02")]})
    headers = {"Authorization": f"Bearer {off.json('devices', 'token', '--name', 'Stress')['token']}"}
    server = off.serve()
    morning = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=5)

    def write_from_tab(app):
        tab = Tab(server)
        for _ in range(count):
            tab.walk_away(app)

    def write_from_extension():
        for number in range(count):
            start = morning + timedelta(minutes=number)
            interval = {"app": "reddit", "start": start.isoformat(), "end": (start + timedelta(seconds=30)).isoformat()}
            response = server.post("/api/usage", {"source": "extension", "intervals": [interval]}, headers)
            assert response.status == 200, response.text

    def write_from_command():
        for number in range(count):
            off.run("check-in", "--edit", "--kept", "yes", "--note", number)

    with ThreadPoolExecutor(5) as pool:
        # Concurrent pauses for the same app share one record, so each tab uses a different app.
        tabs = [pool.submit(write_from_tab, app) for app in APPS]
        for writer in [*tabs, pool.submit(write_from_extension), pool.submit(write_from_command)]:
            writer.result()

    records = off.export()
    assert [urge["outcome"] for urge in records["urges"]] == ["resisted"] * 3 * count
    assert sum(day["minutes"] for day in off.json("usage")["days"]) == count / 2
    assert [check_in["note"] for check_in in records["checkIns"]] == [str(count - 1)]
    server.stop()
    off.run("doctor")


def test_form_save_can_be_retried_after_disk_full(off):
    with mount_small_disk(off):
        off.load({"plans": [make_plan("2026-03-02")]})
        server = off.serve()
        tab = Tab(server)
        tab.click_button("Check in")
        tab.click_button("Partly")
        filler = fill_disk(off)
        tab.click_button("Save")
        assert "is full" in tab.html
        assert server.get().status == 200

        filler.unlink()
        tab.click_button("Save")
        server.stop()
        assert [check_in["adherence"] for check_in in off.export()["checkIns"]] == ["partly"]
        off.run("doctor")
