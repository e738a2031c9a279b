"""Measures backup and sync with ten years of data, and the latency of concurrent saves."""

from statistics import median

from benchmark import Report, create_installation, measure_milliseconds
from harness.command import Off


def measure_saves_during(off: Off, *arguments: object) -> tuple[float, list[float]]:
    """Seconds that a command takes, and the milliseconds of each check-in that is saved while it runs."""
    saves: list[float] = []

    def run_command() -> None:
        with off.start(*arguments) as process:
            while process.poll() is None:
                saves.extend(measure_milliseconds(lambda: save_check_in(off)))
            assert process.returncode == 0, process.communicate()

    return measure_milliseconds(run_command)[0] / 1000, saves


def save_check_in(off: Off) -> None:
    off.run("check-in", "--edit", "--kept", "yes", "--focus", 7)


def measure_first_sync(years: int) -> list[float]:
    """Returns the seconds to send and to receive `years` of data."""
    with create_installation(years) as laptop, create_installation(0) as desktop:
        for off in [laptop, desktop]:
            off.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
        return [
            measure_saves_during(off, "sync", "setup", "--folder", laptop.directory / "shared")[0]
            for off in [laptop, desktop]
        ]


def main() -> None:
    with (
        Report("Backups and sync, ten years") as report,
        create_installation(10) as laptop,
        create_installation(0) as desktop,
    ):
        report.add_metric(
            "The day's first check-in, with its backup", measure_milliseconds(lambda: save_check_in(laptop))[0], "ms"
        )
        report.add_metric(
            "A later check-in", median(measure_milliseconds(lambda: save_check_in(laptop), times=9)), "ms"
        )
        backup = laptop.json("backup")["file"]
        report.add_metric("off restore", measure_milliseconds(lambda: laptop.run("restore", backup))[0] / 1000, "s")

        save_check_in(desktop)
        baseline_seconds = measure_first_sync(1)
        for off, name, one_year_seconds in [
            (laptop, "sending", baseline_seconds[0]),
            (desktop, "receiving", baseline_seconds[1]),
        ]:
            off.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
            seconds, saves = measure_saves_during(off, "sync", "setup", "--folder", laptop.directory / "shared")
            report.add_metric(f"First sync, {name}", seconds, "s", maximum=4)
            report.add_metric("  against one year", seconds / one_year_seconds, "times", maximum=12)
            report.add_metric("  slowest check-in meanwhile", max(saves), "ms", maximum=1000)
        for off in [laptop, desktop, laptop, desktop]:
            off.run("sync")
        assert laptop.export() == desktop.export(), "the devices should be equal"
        report.add_metric(
            "off sync with nothing new", median(measure_milliseconds(lambda: laptop.run("sync"), times=3)), "ms"
        )
        size = sum(file.stat().st_size for file in (laptop.directory / "shared").rglob("*.offsync"))
        report.add_metric("Sync files", size / 1e6, "MB")


if __name__ == "__main__":
    main()
