"""The names that other programs and stored data depend on match the files in Tests/Fixtures/Golden.

To accept an intended change: make test-command ARGS="-k test_wire_names --update-golden"
"""

import difflib
import json
import re
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest

from check_wire_names import find_violations
from harness import ROOT
from harness.release_fixtures import NOW, TABLES
from harness.systemd import install_systemctl_stub
from swift_declarations import list_source_files, load_declarations

FIXTURE_DIRECTORIES = sorted((ROOT / "Tests/Fixtures/Formats").glob("*-synced"))
READ_ONLY_COMMANDS = [
    *["status", "journal", "plan", "plan history", "quiet", "gate instagram", "gate example.org", "usage", "dns"],
    *["insight", "trial", "ai", "ai preview", "export", "imports", "backup list", "sync status", "reminders"],
    *["devices", "passcode", "clock", "doctor", "service status", "no-such-command"],
]
# Matches enum values and error codes, but not prose, dates, identifiers or tokens.
ENUM_VALUE = re.compile(r"[a-z][A-Za-z-]{0,24}")


@pytest.fixture
def assert_matches_golden(request):
    def compare_lines(file_name, lines):
        path, actual = ROOT / "Tests/Fixtures/Golden" / file_name, sorted(set(lines))
        if request.config.getoption("--update-golden"):
            path.write_text("".join(f"{line}\n" for line in actual))
        expected = path.read_text().splitlines()
        if difference := "\n".join(difflib.unified_diff(expected, actual, file_name, "actual", n=0, lineterm="")):
            pytest.fail(f"{difference}\n\n{__doc__}", pytrace=False)

    return compare_lines


def list_swift_names():
    for declaration in load_declarations(ROOT):
        if declaration.has_string_raw_type:
            category = "coding keys" if "CodingKey" in declaration.inherited_types else "raw values"
            values = (case.string_value or case.name.strip("`") for case in declaration.list_cases())
            yield f"{category}: {', '.join(sorted(values))}"
    for path in list_source_files(ROOT):
        source = path.read_text()
        for switch in re.finditer(r"^( *).*var code: String \{\n(?s:(.*?))^\1\}", source, re.MULTILINE):
            yield from (f"error code: {code}" for code in re.findall(r'"(\w+)"', switch[2]))
        yield from (f"error code: {code}" for code in re.findall(r'\bcode(?::| =|\)? \?\?) "(\w+)"', source))
        for scope, name in re.findall(r'\b(device|portable)\("([\w.]+)"\)', source):
            yield f"setting: {name} ({scope})"
        yield from (f"setting: {name} (portable)" for name in re.findall(r'SetSettingKey\(name: "(\w+)"', source))


def list_extension_storage_keys():
    types = "".join(path.read_text() for path in (ROOT / "Extension/types").glob("*.d.ts"))
    stored_type = re.search(r"^interface StoredState \{(.*?)^\}", types, re.MULTILINE | re.DOTALL)[1]
    keys = re.findall(r"^  (\w+)\??:", stored_type, re.MULTILINE)
    for path in (ROOT / "Extension").rglob("*.js"):
        source = path.read_text()
        if re.search(r"chrome\.storage\.|sessionStorage\.", source):
            keys += re.findall(r'(?:getContextKey|[gs]etItem|\.get)\("(\w+)"', source)
            keys += re.findall(r"\.local\.set\(\{ \.\.\.\w+, (\w+):", source)
            keys += [f"{prefix}*" for prefix in re.findall(r'["`](\w+:)(?:"|\$\{)', source)]
    return [f"extension storage: {key}" for key in keys]


def list_json_paths(value, path=""):
    """Yields the path of each scalar or empty collection in `value`, with its enum value or None."""
    if isinstance(value, dict) and value:
        for key, child in value.items():
            yield from list_json_paths(child, f"{path}.{key}")
    elif isinstance(value, list) and value:
        for child in value:
            yield from list_json_paths(child, f"{path}[]")
    else:
        yield path, value if isinstance(value, str) and ENUM_VALUE.fullmatch(value) else None


def install_fixture(off, fixture_directory):
    (off.data / "secrets").mkdir(parents=True)
    shutil.copy(fixture_directory / "desktop/off.sqlite", off.data)
    sync_directory = shutil.copytree(fixture_directory / "place", off.home / "sync")
    sync_setup = json.loads((fixture_directory / "desktop/sync-setup.json").read_text())
    (off.data / "secrets/sync").write_text(json.dumps(sync_setup | {"place": str(sync_directory)}))


def collect_responses(off):
    """Yields each command or route with its JSON output."""
    device = off.json("devices", "token", "--name", "Phone")
    yield "off devices token", device
    yield "off backup", off.json("backup")
    for command in READ_ONLY_COMMANDS:
        yield f"off {command}", off.json(*command.split(), status=None)
    for table in TABLES:
        header = off.run("export", "--format", "csv", "--table", table).stdout.splitlines()[0]
        yield f"off export --table {table}", dict.fromkeys(header.lstrip("\ufeff").split(","))

    server, headers = off.serve(), {"Authorization": f"Bearer {device['token']}"}
    for path in ["/api/gate?app=instagram", "/api/gate?app=example.org", "/api/gate", "/api/schedule"]:
        yield f"GET {path}", server.get(path, headers).json()
    yield "GET /offline/outlook", server.get("/offline/outlook").json()
    pause = server.post("/api/pauses", {"app": "instagram"}, headers).json()
    yield "POST /api/pauses", pause
    for path, body in [
        ("/api/passes", {"pause": pause["id"], "minutes": 5}),
        ("/api/pauses/go-on", {"pause": pause["id"]}),
        ("/api/pauses/walk-away", {"pause": pause["id"]}),
        ("/api/heartbeat", {"privateWindows": True, "sitesWithoutAccess": []}),
        ("/api/usage", {"source": "phone", "intervals": []}),
        ("/api/rules/sites", {"rule": "main", "site": "example.net"}),
        ("/api/quiet", {"minutes": 240}),
        ("/api/quiet/end", {}),
        ("/api/pair", {"code": "0000 0000", "name": "Tablet"}),
        ("/api/disconnect", {}),
    ]:
        yield f"POST {path}", server.post(path, body, headers).json()
    server.stop()


def test_names_in_source_match_golden(assert_matches_golden):
    assert_matches_golden("source-names.txt", [*list_swift_names(), *list_extension_storage_keys()])


def test_database_columns_match_golden(off, assert_matches_golden):
    off.run("plan", "set", "--preset", "evening", "--apps", "instagram")
    off.run("devices", "token", "--name", "Phone")
    query = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    lines = []
    for path in off.data.glob("*.sqlite"):
        with closing(sqlite3.connect(path)) as database:
            lines += [f"{path.name}: {table}.{column}" for table, column in database.execute(query)]
    assert_matches_golden("database-columns.txt", lines)


def test_json_paths_and_enum_values_match_golden(new_off, assert_matches_golden):
    values_by_path = defaultdict(set)
    for fixture_directory in FIXTURE_DIRECTORIES:
        off = new_off(NOW)
        install_systemctl_stub(off)
        install_fixture(off, fixture_directory)
        for request, response in collect_responses(off):
            for path, value in list_json_paths(response):
                values_by_path[f"{request}: {path}"].update([value] if value else [])
    lines = [f"{path} = {', '.join(sorted(values))}" if values else path for path, values in values_by_path.items()]
    assert_matches_golden("json-paths.txt", lines)


KEY_ENUM = '\nenum CodingKeys: String, CodingKey {\ncase first = "first"\n}\n'


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        ("struct A: Codable {\nlet first: Int\n}", "A needs `enum CodingKeys"),
        ("protocol P: Encodable {}\nstruct A {\nlet first: Int\n}\nextension A: P {}", "A needs `enum CodingKeys"),
        (f"struct A: Encodable {{\nlet first, second: Int{KEY_ENUM}}}", "needs a case for second"),
        (f"struct A: Encodable {{\nprivate(set) var second = 0{KEY_ENUM}}}", "needs a case for second"),
        (f"enum A: Codable {{\ncase first(label: Int){KEY_ENUM}}}", "A needs `enum FirstCodingKeys"),
        ('enum A: String {\ncase first = "{", second\n}', "A.second needs an explicit raw value"),
        ("enum Keys: CodingKey { case first }", "Keys needs the raw type String"),
        ("let name = String(describing: value)", "reflection"),
    ],
)
def test_lint_rejects_names_derived_from_identifiers(tmp_path, source, expected_message):
    (tmp_path / "Sources").mkdir()
    (tmp_path / "Sources/A.swift").write_text(source)
    [violation] = find_violations(tmp_path)
    assert expected_message in violation
