"""Verifies that each rule of check_layers.py detects a mutation that violates it."""

import sys
from collections.abc import Iterator

from check_layers import RULES, find_violations

SCREEN = "Sources/OffScreens/Screens/Plan/PlanScreen.swift"
MANAGER = "Sources/OffCore/Plan/PlanManager.swift"
STORE = "Sources/OffCore/Plan/PlanStore.swift"
SYNC = "Sources/OffSync/SyncRun.swift"
VALID_SOURCES = {
    SCREEN: "struct PlanScreen: View {}",
    MANAGER: "@MainActor @Observable final class PlanManager { let store: any PlanStore }",
    STORE: "protocol PlanStore { func all() -> Records }",
    SYNC: "import OffCore",
    "Sources/OffCore/Urge/UrgeStore.swift": "protocol UrgeStore { func urges(in plans: PlanStore) }",
    "Sources/OffCore/Gate/Gate.swift": "struct Gate { let urges: UrgeStore }",
    "Sources/OffCore/Schema/Records.swift": "struct Records { let plans: PlanStore }",
}
# File path, line to append and expected violation substring.
MUTATIONS = [
    (SCREEN, "import WebUI", "only through OffUI"),
    (SYNC, "import CSodium", "may not import CSodium"),
    ("Sources/OffRules/Gate/Gate.swift", "import OffStorage", "may not import OffStorage"),
    ("Sources/OffShield/ShieldEngine.swift", "import CSQLite", "may not import CSQLite"),
    (SYNC, "let child = Process()", "iOS does not have this"),
    (MANAGER, "import FoundationNetworking", "reached through an HTTPClient"),
    (SCREEN, "#if os(iOS)", "the same on every host"),
    (SCREEN, "let renderer: Renderer", "WebUI's own"),
    (SCREEN, "let plans = storage.plans", "not a Store"),
    (SCREEN, "struct Label {}", "SwiftUI has this name"),
    (SCREEN, "func padding() {}", "hides a free function"),
    (SCREEN, "final class PlanViewModel {}", "state belongs to Managers"),
    (SCREEN, "let managers: AppManagers", "each Manager by itself"),
    ("Sources/OffScreens/App/RootView.swift", "@Environment(AppManagers.self) var all", "no view takes every"),
    (SCREEN, "planManager.load(today: today)", "only BootstrapManager loads"),
    (MANAGER, "let now = Date()", "are injected"),
    (MANAGER, "    let urges: UrgeManager", "never holds another"),
    (MANAGER, "static let shared = 1", "made at the entry point"),
    (MANAGER, "let database: Database", "only a Store speaks SQL"),
    (MANAGER, "let store = storage.store(SQLitePlanStore.init)", "beside its protocol"),
    (MANAGER, "let urges: any UrgeStore", "no other topic's Store"),
    (MANAGER, "final class BreakManager {}", "@MainActor @Observable final class"),
    (STORE, "let plans: PlanManager", "knows nothing of Managers"),
    (STORE, "let urges: UrgeStore", "in a cycle"),
    (STORE, "let gate: Gate", "in a cycle"),
    ("Sources/OffCLI/AppContainer.swift", "let plans = SQLitePlanStore(database)", "go through Managers"),
    ("Sources/WebUI/Renderer.swift", "let request: HTTPRequest", "nothing of HTTP"),
    (SYNC, "enum SyncUtils {}", "what it is in the product"),
    ("Sources/OffScreens/Screens/Plans/Card.swift", "", "the name that it has in OffCore"),
    ("Sources/OffCLI/Commands/Plans/Show.swift", "", "the name that it has in OffCore"),
    ("Tests/Unit/OffCoreTests/Plans/PlanTests.swift", "", "the name that it has in OffCore"),
]


def check_rules() -> Iterator[str]:
    yield from (f"valid code is rejected: {violation}" for violation in find_violations(VALID_SOURCES))
    for path, line, expected_message in MUTATIONS:
        if not any(
            expected_message in violation
            for violation in find_violations(VALID_SOURCES | {path: f"{VALID_SOURCES.get(path, '')}\n{line}"})
        ):
            yield f"no rule finds {line!r} in {path}"
    for rule in RULES:
        if not any(expected_message in rule.reason for _, _, expected_message in MUTATIONS):
            yield f"no mutation covers the rule: {rule.reason}"


if __name__ == "__main__":
    sys.exit("\n".join(check_rules()) or 0)
