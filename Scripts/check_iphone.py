"""Compiles the screens, the app and every extension to SIL against iPhone/Declarations. Needs a debug build.

Data races are diagnosed only in SIL. Afterwards, verifies that each entry of MUTATIONS causes a compiler error.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import apple_swiftui
from apple_project import IPHONE_DIRECTORY, ROOT, list_swift_files, read_project

MODULES_DIRECTORY = ROOT / ".build/debug/Modules"
# Modules without UI code are reused from the debug build.
PRODUCTS = {
    "OffShield": ["OffShield"],
    "OffPhone": [
        "OffApp",
        "OffCore",
        "OffDesktop",
        "OffFoundation",
        "OffInsight",
        "OffRules",
        "OffStatistics",
        "OffStorage",
        "OffTransfer",
        "OffLibrary",
        "OffShield",
        "OffSync",
    ],
}
CITATION = "/// https://developer.apple.com/documentation/"
# File name, original text, replacement text and expected error substring.
MUTATIONS = [
    ("SystemScreenTime.swift", "during: schedule", "for: schedule", "incorrect argument label"),
    ("SystemPermission.swift", "try await AuthorizationCenter", "try AuthorizationCenter", "not marked with 'await'"),
    ("BackgroundWork.swift", "@MainActor\nfinal", "final", "main actor-isolated"),
    (
        "SystemNotifications.swift",
        "if isCheckIn {",
        "if isCheckIn, response.description.isEmpty {",
        "risks causing data races",
    ),
    ("TodayWidget.swift", "widgetEntry.link", "widgetEntry.headline", "'package' protection level"),
    ("SystemNotifications.swift", "didReceive response", "didRecieve response", "different argument labels"),
    ("Monitor.swift", "func intervalDidEnd", "func intervalDidStop", "does not override"),
    ("Monitor.swift", "import OffShield", "import OffCore", "no such module"),
    ("Monitor.swift", "import OffShield", "import OffStorage", "no such module"),
    ("TodayWidget.swift", '"Today"', '"On \\(Date())"', "only strings and numbers"),
]


class Compiler:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        for product, modules in PRODUCTS.items():
            (directory / product).mkdir()
            for module in modules:
                (directory / product / f"{module}.swiftmodule").symlink_to(MODULES_DIRECTORY / f"{module}.swiftmodule")
        (directory / "module.modulemap").write_text(
            f'module Clibsodium [system] {{ header "{ROOT}/Sources/System/CSodium/shim.h" export * }}'
        )

    def compile_module(self, module: str, files: Iterable[Path], *options: object) -> list[str]:
        command = ["swiftc", "-module-name", module, "-parse-as-library", "-wmo", "-diagnostic-style", "llvm"]
        command += [
            "-I",
            str(self.directory),
            "-I",
            str(ROOT / "Sources/System/CSQLite"),
            *map(str, [*options, *files]),
        ]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        found = list(dict.fromkeys(line for line in result.stderr.splitlines() if "error:" in line))
        return (found or [result.stderr]) if result.returncode else []

    def compile_declarations(self) -> Iterator[str]:
        """Compiles the Apple stub modules, without Swift 6 checks as they contain only declarations. Yields errors."""
        files = {file.stem: [file] for file in IPHONE_DIRECTORY.glob("Declarations/*.swift")}
        manual_declarations = files["SwiftUI"][0].read_text()
        files["SwiftUI"].append(
            self.write_source(
                "Ledger.swift", apple_swiftui.render_swift((ROOT / "docs/ledger.md").read_text(), manual_declarations)
            )
        )
        files["OffUI"] = [self.write_source("OffUI.swift", "@_exported import SwiftUI")]
        imports = {name: set(re.findall(r"import (\w+)", files[name][0].read_text())) & set(files) for name in files}
        for name in TopologicalSorter(imports).static_order():
            output = self.directory / f"{name}.swiftmodule"
            yield from self.compile_module(
                name,
                files[name],
                "-emit-module",
                "-o",
                output,
                "-enable-library-evolution",
                "-Xfrontend",
                "-experimental-skip-non-inlinable-function-bodies",
            )

    def compile_strictly(self, module: str, files: Iterable[Path], product: str, *options: object) -> list[str]:
        return self.compile_module(
            module, files, "-swift-version", 6, "-warnings-as-errors", "-I", self.directory / product, *options
        )

    def compile_screens(self) -> Iterator[str]:
        """Compiles OffScreens and OffPhone, and yields errors. `-emit-module` also runs the SIL diagnostics."""
        package = re.findall(r'"-package-name","(\w+)"', (ROOT / ".build/debug.yaml").read_text())[0]
        for module in ["OffScreens", "OffPhone"]:
            files = sorted((ROOT / "Sources" / module).rglob("*.swift"))
            output = self.directory / "OffPhone" / f"{module}.swiftmodule"
            yield from self.compile_strictly(
                module, files, "OffPhone", "-package-name", package, "-emit-module", "-o", output
            )

    def compile_target(self, name: str, target: dict[str, Any], conditions: str, files: Iterable[Path]) -> list[str]:
        product = next(item["product"] for item in target["dependencies"] if item.get("package") == "OffPackage")
        flags = [f"-D{item}" for item in conditions.split()] + target["settings"]["base"].get(
            "OTHER_SWIFT_FLAGS", ""
        ).split()
        return self.compile_strictly(
            name,
            files,
            product,
            "-emit-sil",
            "-o",
            "/dev/null",
            "-Xfrontend",
            "-import-module",
            "-Xfrontend",
            "AppleFoundation",
            *flags,
        )

    def write_source(self, name: str, text: str) -> Path:
        (self.directory / name).write_text(text)
        return self.directory / name


def find_uncited_declarations() -> Iterator[str]:
    for file in IPHONE_DIRECTORY.glob("Declarations/*.swift"):
        lines = [line for line in file.read_text().splitlines() if "swift-format-ignore" not in line]
        for above, line in zip(["", *lines], lines, strict=False):
            if re.match(r"(@\w+ )*(nonisolated|public|open|extension) ", line) and not above.startswith(CITATION):
                yield f"{file}: no page of Apple's is cited for {line}"


def check_targets(compiler: Compiler, project: dict[str, Any]) -> Iterator[str]:
    """Compiles each app in its schemes' configurations and each extension in Release. Yields errors."""
    for name, target in project["targets"].items():
        configs = {
            scheme["run"]["config"] for scheme in project["schemes"].values() if name in scheme["build"]["targets"]
        }
        for config in configs or {"Release"}:
            conditions = project["settings"]["configs"][config]["SWIFT_ACTIVE_COMPILATION_CONDITIONS"]
            yield from compiler.compile_target(name, target, conditions, list_swift_files(target))


def check_mutations(compiler: Compiler, project: dict[str, Any]) -> Iterator[str]:
    smallest_first = sorted(project["targets"].items(), key=lambda item: len(list_swift_files(item[1])))
    for file_name, original, mutated, expected_message in MUTATIONS:
        name, target = next(
            item for item in smallest_first if file_name in [file.name for file in list_swift_files(item[1])]
        )
        files = [
            compiler.write_source(file_name, file.read_text().replace(original, mutated, 1))
            if file.name == file_name
            else file
            for file in list_swift_files(target)
        ]
        if not any(expected_message in error for error in compiler.compile_target(name, target, "", files)):
            yield f"a mutation was not detected: {mutated!r} in {file_name}"


def main() -> str:
    if sys.platform == "darwin":
        print("Skipped, as the real SwiftUI is in the way. Build iPhone/ with Xcode instead.")
        return ""
    with tempfile.TemporaryDirectory() as directory:
        compiler, project = Compiler(Path(directory)), read_project()
        for step in [
            find_uncited_declarations(),
            compiler.compile_declarations(),
            compiler.compile_screens(),
            check_targets(compiler, project),
            check_mutations(compiler, project),
        ]:
            if errors := list(dict.fromkeys(step)):
                return "\n".join(errors)
    return ""


if __name__ == "__main__":
    sys.exit(main() or 0)
