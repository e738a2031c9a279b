"""Generates seeded export files of other apps, of any size."""

import contextlib
import json
import random
import sqlite3
import zipfile
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

SECONDS_FROM_1601_TO_1970 = 11_644_473_600
CHAIN_END_LINK_TRANSITION = 0x30000000
PAGES = [
    "https://www.youtube.com/watch?v=",
    "https://www.reddit.com/r/all/comments/",
    "https://www.instagram.com/p/",
    "https://x.com/someone/status/",
    "https://en.wikipedia.org/wiki/",
    "https://www.netflix.com/title/",
]

Visit = tuple[str, float, float | None]
"""URL, Unix timestamp, and foreground duration in seconds (None if unknown)."""


def write_chromium_history(file: Path, visits: Iterable[Visit]) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(sqlite3.connect(file)) as database, database:
        database.executescript("""
            CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT, title TEXT);
            CREATE TABLE visits (id INTEGER PRIMARY KEY, url INTEGER, visit_time INTEGER, transition INTEGER);
            CREATE TABLE context_annotations (visit_id INTEGER PRIMARY KEY, total_foreground_duration INTEGER);
        """)
        for number, (address, timestamp, seconds) in enumerate(visits, 1):
            time = round((timestamp + SECONDS_FROM_1601_TO_1970) * 1e6)
            database.execute("INSERT INTO urls VALUES (?, ?, ?)", (number, address, f"Private title {number}"))
            database.execute(
                "INSERT INTO visits VALUES (?, ?, ?, ?)", (number, number, time, CHAIN_END_LINK_TRANSITION)
            )
            database.execute("INSERT INTO context_annotations VALUES (?, ?)", (number, (seconds or -1) * 1e6))
    return file


def generate_visits(count: int, end_timestamp: float) -> Iterator[Visit]:
    """Yields `count` visits before `end_timestamp`, each with a unique URL. Two thirds are to social sites."""
    rng = random.Random(count)
    for number, timestamp in enumerate(_generate_timestamps(count, end_timestamp)):
        yield f"{rng.choice(PAGES)}{number:011x}", timestamp, rng.uniform(1, 20)


def write_youtube_json(file: Path, count: int, end_timestamp: float) -> Path:
    with file.open("w") as output:
        for number, timestamp in enumerate(_generate_timestamps(count, end_timestamp)):
            row = {
                "header": "YouTube",
                "title": f"Watched a video with a title of an ordinary length, number {number}",
                "titleUrl": f"https://www.youtube.com/watch?v={number:011x}",
                "subtitles": [{"name": "A channel", "url": f"https://www.youtube.com/channel/UC{number:022x}"}],
                "time": datetime.fromtimestamp(timestamp, UTC)
                .isoformat(timespec="milliseconds")
                .replace("+00:00", "Z"),
                "products": ["YouTube"],
                "activityControls": ["YouTube watch history"],
            }
            output.write(("," if number else "[") + json.dumps(row, indent=2).replace("=", "\\u003d"))
        output.write("]")
    return file


def write_youtube_html(file: Path, count: int, end_timestamp: float, zone: str = "UTC") -> Path:
    """Writes `count` views in Takeout's HTML format. `zone` is only a label; the times are UTC."""
    cell = '<div class="content-cell mdl-cell mdl-cell--{}-col mdl-typography--{}">'
    with file.open("w", encoding="utf-8") as output:
        output.write('<html><head><title>History</title></head><body><div class="mdl-grid">')
        for number, timestamp in enumerate(_generate_timestamps(count, end_timestamp)):
            time = datetime.fromtimestamp(timestamp, UTC)
            output.write(
                '<div class="outer-cell mdl-cell mdl-cell--12-col mdl-shadow--2dp"><div class="mdl-grid">'
                '<div class="header-cell mdl-cell mdl-cell--12-col"><p class="mdl-typography--title">YouTube<br></p>'
                f'</div>{cell.format(6, "body-1")}Watched\xa0<a href="https://www.youtube.com/watch?v={number:011x}">'
                f"A video with a title of an ordinary length, number {number}</a><br>"
                f'<a href="https://www.youtube.com/channel/UC{number:022x}">A channel</a><br>'
                f"{time:%b} {time.day}, {time.year}, {time.hour % 12 or 12}:{time:%M:%S}\u202f{time:%p} {zone}<br>"
                f"</div>{cell.format(6, 'text-right')}</div>{cell.format(12, 'caption')}<b>Products:</b><br>"
                "&emsp;YouTube<br><b>Why is this here?</b><br>&emsp;It was saved to your account because this "
                "setting was on:&nbsp;YouTube watch history.&nbsp;You can change that &nbsp;"
                '<a href="https://myaccount.google.com/activitycontrols">here</a>.</div></div></div>'
            )
        output.write("</div></body></html>")
    return file


class ZipBomb(NamedTuple):
    """A file that repeats `chunk` `million_repeats` million times. `error_code` is None if the import succeeds."""

    name: str
    prefix: str
    chunk: str
    million_repeats: int
    suffix: str
    error_code: str | None


_BACKUP_PREFIX = '{"format": "off-backup", "version": 1, '
_DAYLIO_HEADER = "full_date,date,weekday,time,mood,activities,note\n"
_HTML_PREFIX = '<html><body><div class="outer-cell">YouTube'
ZIP_BOMBS = {
    "zeros under an unknown key": ZipBomb("off-backup.json", _BACKUP_PREFIX + '"x": [', "0,", 95, "0]}", None),
    "zeros in one record": ZipBomb(
        "off-backup.json", _BACKUP_PREFIX + '"plans": [[', "0,", 95, "0]]}", "invalidRecord"
    ),
    "one long string": ZipBomb("user_data.json", '{"Activity": "', "a", 190, '"}', "fileTooLarge"),
    "one long tag": ZipBomb("watch-history.html", _HTML_PREFIX + '<a href="', "a", 190, '"></html>', "fileTooLarge"),
    "open tags": ZipBomb("watch-history.html", _HTML_PREFIX, "<div>", 38, "</html>", "nestedTooDeep"),
    "short rows": ZipBomb("daylio.csv", _DAYLIO_HEADER, "a\n", 22, "", "tooManyParts"),
    "one wide row": ZipBomb("daylio.csv", _DAYLIO_HEADER, "a,", 22, "", "tooManyParts"),
    "short entries": ZipBomb("daylio.json", '{"dayEntries": [', '{"day":1},', 9, "{}]}", "tooManyParts"),
}


def write_zip_bomb(file: Path, kind: str) -> Path:
    content = ZIP_BOMBS[kind]
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(content.name, "w") as entry:
        entry.write(content.prefix.encode())
        for _ in range(content.million_repeats):
            entry.write(content.chunk.encode() * 1_000_000)
        entry.write(content.suffix.encode())
    return file


def _generate_timestamps(count: int, end_timestamp: float) -> Iterator[float]:
    """Yields `count` descending timestamps before `end_timestamp`, in sessions of about 20."""
    rng = random.Random(1)
    for _ in range(count):
        end_timestamp -= rng.uniform(600, 7200) if rng.random() < 0.05 else rng.uniform(21, 90)
        yield end_timestamp
