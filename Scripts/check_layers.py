"""Checks layer rules that Package.swift cannot enforce, and that iPhone modules use only APIs available on iOS."""

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# The modules that hold Managers and Stores, and all the modules of logic that the screens build on.
MANAGER_MODULES = "Sources/Off(?:Core|Insight|Transfer|Desktop|App)"
LOGIC_MODULES = "Sources/Off(?:Foundation|Storage|Rules|Statistics|Core|Insight|Transfer|Desktop|App)"
NOT_ON_IOS = (
    r"\b(Process|Host\.current|XMLDocument|XMLElement|XMLNode|NSAppleScript|DistributedNotificationCenter)\b(?!:)"
    r"|\b(homeDirectoryForCurrentUser|Glibc|posix_spawn\w*|inotify_\w+|epoll_\w+|getrandom|fdatasync|SOCK_CLOEXEC)\b"
    r"|(?<![.\w])(fork|popen|execv\w*)\("
)


@dataclass(frozen=True)
class Rule:
    files: str
    forbidden: str
    reason: str
    # Files to which the rule does not apply.
    unless: str = "^$"


RULES = [
    Rule(f"{LOGIC_MODULES}/|Sources/Off(Library|Phone|Screens|Shield|Sync)/", NOT_ON_IOS, "iOS does not have this"),
    Rule("Sources/OffScreens/", r"^\s*#(if|Preview)\b", "screens are the same on every host"),
    Rule(
        "Sources/OffScreens/",
        r"\b(Renderer|HTMLWriter|_Primitive|_Paint|_Outline|_paint|_outline|isWebAddress|previewNames)\b",
        "this is WebUI's own, and SwiftUI does not have it",
    ),
    Rule(
        "Sources/OffScreens/",
        r"\b(SQLite\w+|Database|URLSession|UserDefaults|FileManager)\b|\bstorage\.",
        "a screen asks a Manager, not a Store",
        unless="/(Shared/Host|Shared/Preview)/",
    ),
    Rule("Sources/OffScreens/", r"\b(struct|enum|class) (Tab|Settings|Section|Label)\b", "SwiftUI has this name"),
    Rule("Sources/OffScreens/", r"^(\w+ )?func \w+", "in a view, a modifier of the same name hides a free function"),
    Rule("Sources/OffScreens/", r"@State\b.*\blet\b|\b(\w+ViewModel|ObservableObject)\b", "state belongs to Managers"),
    Rule(
        f"{LOGIC_MODULES}/|Sources/OffScreens/",
        r"\bDate\(\)|\bDate\.now\b|\b(TimeZone|Calendar)\.(current|autoupdatingCurrent)\b",
        "the clock and the zone are injected",
        unless="/WallClock.swift|/OffFoundation/Network/",
    ),
    Rule(
        rf"{MANAGER_MODULES}/.*Manager\.swift",
        r"^    (\S.*)?\b(let|var) \w+(: | = )\w+Manager(s)?\b",
        "a Manager never holds another",
    ),
    Rule(
        rf"{MANAGER_MODULES}/.*Manager\.swift", r"\bstatic (let|var) shared\b", "Managers are made at the entry point"
    ),
    Rule(rf"{MANAGER_MODULES}/.*Manager\.swift", r"\b(Database|SQLValue)\b", "only a Store speaks SQL"),
    Rule(rf"{MANAGER_MODULES}/.*Store\.swift", r"\b(?!File)\w+Manager\b", "a Store knows nothing of Managers"),
    Rule(
        "Sources/Off(Server|CLI)/", r"(?<!store: )\b(SQLite|Mock)\w+Store\b", "commands and routes go through Managers"
    ),
    Rule(
        "Sources/OffScreens/",
        r"\bAppManagers\b|\bmanagers\.|\.managers\b",
        "a screen is given each Manager by itself, and calls `reload()` after a write",
        unless=r"/(RootView|View\+Managers|PreviewContainer)\.swift",
    ),
    Rule("Sources/OffScreens/", r"@Environment\(AppManagers\b", "no view takes every Manager"),
    Rule(
        "Sources/Off(Screens|Server|CLI)/",
        r"(\bmanagers\.\w+|\wManager|\b(clock|usage|stats|mood|transfer))\??\.(load|loadLatest|recalculate\w*)\(",
        "only BootstrapManager loads, as it alone knows the order",
    ),
    Rule(
        f"{MANAGER_MODULES}/",
        r"\bstore\((SQLite|Mock)\w+",
        "a Store is registered in an `extension Storage` beside its protocol",
        unless=r"/(?!SQLite|Mock)\w+Store\.swift",
    ),
    Rule("Sources/OffScreens/", r"\bimport WebUI\b", "screens import WebUI only through OffUI"),
    Rule("Sources/", r"\bFoundationNetworking\b", "other services are reached through an HTTPClient"),
    Rule("Sources/WebUI/", r"\bHTTP(Request|Response|Server)\b", "WebUI knows nothing of HTTP"),
    Rule("Sources/", r"\b(struct|enum|class) \w*(Utils?|Helpers?|Impl)\b", "name it for what it is in the product"),
]
NOT_CODE = re.compile(r'"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|//.*')


# Stores that any Manager may use.
COMMON_STORES = {"SettingsStore", "SecretStore"}
# Exempt from the cycle check: the list of record kinds and the migrations, which reference every topic by design.
CYCLE_EXEMPT_PATHS = r"^Sources/OffCore/Schema/"
# Matches topic directories in multi-topic modules. Every other module is a single topic.
TOPIC = re.compile(
    r"Sources/(Off(?:Foundation|Storage|Rules|Core|Desktop|Screens|CLI|Server))/"
    r"((?:(?:Shared|Screens|Components|Commands)/)?\w+)/"
)
DECLARATION = re.compile(
    r"^(?:@\w+ )*(?:(?:package|public|final|indirect) )*(?:struct|enum|class|protocol|actor|typealias) (\w+)", re.M
)
# Parent directories whose subdirectories must be named as in OffCore, each with its allowed exceptions.
FEATURE_DIRECTORIES = {
    "Sources/OffScreens/Screens": {"Home"},
    "Sources/OffCLI/Commands": {"Doctor", "Manual", "Serve", "Service"},
    "Tests/Unit/OffCoreTests": {"Support"},
}


def check_lines(path: str, code: str) -> Iterator[str]:
    for number, line in enumerate(code.splitlines(), 1):
        for rule in RULES:
            found = re.match(rule.files, path) and not re.search(rule.unless, path) and re.search(rule.forbidden, line)
            if found:
                yield f"{path}:{number}: {found[0].strip()}: {rule.reason}"
    for declaration in re.findall(r"(?:@\w+\s+)*(?:\w+ )*class \w+Manager\b", code):
        if not all(word in declaration for word in ["@MainActor", "@Observable", "final"]):
            yield f"{path}: a Manager is a @MainActor @Observable final class"


def check_imports(files: Mapping[str, str]) -> Iterator[str]:
    """Yields imports that Package.swift does not declare. SwiftPM accepts them once the module happens to be built."""
    declarations = re.findall(r"^ {8}[.\w]+\(.*(?:\n {12}.*)*", (ROOT / "Package.swift").read_text(), re.M)
    targets = {names[0]: names for declaration in declarations if (names := re.findall(r'"(\w+)"', declaration))}
    for path, code in files.items():
        root, target, *_ = path.split("/")
        for module in re.findall(r"^\s*(?:@\w+ )?import (\w+)", code, re.M):
            if root == "Sources" and module in targets and module not in targets[target]:
                yield f"{path}: {target} may not import {module}, which Package.swift does not list for it"


def check_stores(files: Mapping[str, str]) -> Iterator[str]:
    # OffInsight and OffTransfer each hold one topic.
    topic_pattern = r"Sources/Off(?:(?:Core|Desktop|App)/(\w+)|(Insight|Transfer))/"
    topics = {path: match[1] or match[2] for path in files if (match := re.match(topic_pattern, path))}
    owners = {name: topic for path, topic in topics.items() for name in DECLARATION.findall(files[path])}
    for path, topic in topics.items():
        if path.endswith("Manager.swift"):
            for store in sorted(set(re.findall(r"\bany (\w+Store)\b", files[path])) - COMMON_STORES):
                if owners.get(store, topic) != topic:
                    yield f"{path}: {store}: a Manager holds no other topic's Store"


def check_cycles(files: Mapping[str, str]) -> Iterator[str]:
    """Yields dependency cycles. A directory depends on another if it references a type declared there."""
    topic_matches = {
        path: match for path in files if (match := TOPIC.match(path)) and not re.search(CYCLE_EXEMPT_PATHS, path)
    }
    owners = {
        (topic_match[1], name): topic_match[0]
        for path, topic_match in topic_matches.items()
        for name in DECLARATION.findall(files[path])
    }
    uses: dict[str, dict[str, str]] = {}
    for path, topic_match in topic_matches.items():
        own_values = re.findall(r"\b(?:struct|enum|class|typealias) (\w+)", files[path])
        for name in sorted(set(re.findall(r"(?<![.\w])[A-Z]\w+", files[path])).difference(own_values)):
            if (owner := owners.get((topic_match[1], name), topic_match[0])) != topic_match[0]:
                uses.setdefault(topic_match[0], {}).setdefault(owner, f"{path} names {name}")
    while True:
        try:
            TopologicalSorter(uses).prepare()
            return
        except CycleError as cycle:
            steps = [uses[user].pop(used) for used, user in pairwise(cycle.args[1])]
            yield f"directories depend on each other in a cycle: {'; '.join(reversed(steps))}"


def check_directory_names(files: Mapping[str, str]) -> Iterator[str]:
    def list_directories(parent: str) -> set[str]:
        return {match[1] for path in files if (match := re.match(rf"{parent}/(\w+)/", path))}

    features = list_directories(LOGIC_MODULES)
    for parent, others in FEATURE_DIRECTORIES.items():
        for name in sorted(list_directories(parent) - features - others):
            yield f"{parent}/{name}: a feature's folder has the name that it has in OffCore"


def find_violations(sources: Mapping[str, str]) -> list[str]:
    """`sources` holds the text of each Swift file, by its path in the project."""
    files = {path: NOT_CODE.sub(lambda text: '""' + "\n" * text[0].count("\n"), sources[path]) for path in sources}
    by_line = [
        violation
        for path, code in files.items()
        if not path.startswith("Tests/")
        for violation in check_lines(path, code)
    ]
    return [*by_line, *check_imports(files), *check_stores(files), *check_cycles(files), *check_directory_names(files)]


if __name__ == "__main__":
    found = sorted(file for directory in ["Sources", "Tests"] for file in (ROOT / directory).rglob("*.swift"))
    sys.exit("\n".join(find_violations({file.relative_to(ROOT).as_posix(): file.read_text() for file in found})) or 0)
