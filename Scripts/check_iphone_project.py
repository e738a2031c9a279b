"""Checks iPhone/project.yml, the property lists that XcodeGen makes from it, and those that are written by hand."""

import json
import plistlib
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

from apple_project import IPHONE_DIRECTORY, ROOT, list_swift_files, read_project

SCREEN_TIME = "com.apple.developer.family-controls"
GROUPS = "com.apple.security.application-groups"
# Each extension point, and what its principal class must inherit.
EXTENSION_POINTS = {
    "com.apple.deviceactivity.monitor-extension": "DeviceActivityMonitor",
    "com.apple.ManagedSettingsUI.shield-configuration-service": "ShieldConfigurationDataSource",
    "com.apple.ManagedSettings.shield-action-service": "ShieldActionDelegate",
    "com.apple.widgetkit-extension": None,
}
# App Store Connect rejects an app that uses one of these APIs without a declared reason.
REQUIRED_REASON_APIS = {
    "FileTimestamp": r"\b([lf]?stat|getattrlist)\(|\b(creationDate|\w*[mM]odificationDate)\b",
    "SystemBootTime": r"\b(systemUptime|mach_absolute_time)\b",
    "DiskSpace": r"\b(f?statv?fs|volume\w+Capacity\w*|systemFreeSize)\b",
    "UserDefaults": r"\bUserDefaults\b",
}
IPHONE_MODULES = [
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
    "OffPhone",
    "OffScreens",
    "OffShield",
    "OffSync",
]


def check_target(name: str, target: dict[str, Any], project: dict[str, Any]) -> Iterator[str]:
    info, entitlements = target["info"]["properties"], target["entitlements"]["properties"]
    plistlib.dumps([info, entitlements])
    yield from (f"{name} has no source {path}" for path in target["sources"] if not (IPHONE_DIRECTORY / path).exists())
    code = "".join(file.read_text() for file in list_swift_files(target))
    settings = project["settings"]["base"] | next(iter(project["settings"]["configs"].values()))
    for setting in set(re.findall(r"\$\((\w+)\)", json.dumps([target, settings]))) - {*settings, "PRODUCT_MODULE_NAME"}:
        yield f"{name} uses the setting {setting}, which is not set"
    for key in set(re.findall(r'forInfoDictionaryKey: "(\w+)"', code)) - set(info):
        yield f"{name} reads {key}, which is not in its Info.plist"
    if entitlements.get(GROUPS) != [info.get("OffAppGroup")]:
        yield f"{name} is not in the app group"
    if bool(re.search(r"^import (FamilyControls|ManagedSettings)", code, re.M)) != entitlements.get(SCREEN_TIME, False):
        yield f"{name} must have the Screen Time entitlement if, and only if, it uses Screen Time"
    for embedded in [item["target"] for item in target["dependencies"] if "target" in item]:
        if (
            project["targets"][embedded]["entitlements"]["properties"].get(SCREEN_TIME)
            and SCREEN_TIME not in entitlements
        ):
            yield f"a free account could not sign {name}, as it holds {embedded}"
    if target["type"] == "application":
        return
    point = info["NSExtension"]["NSExtensionPointIdentifier"]
    principal = info["NSExtension"].get("NSExtensionPrincipalClass", "").removeprefix("$(PRODUCT_MODULE_NAME).")
    if point not in EXTENSION_POINTS:
        yield f"{name} has the unknown extension point {point}"
    elif EXTENSION_POINTS[point] and f"class {principal}: {EXTENSION_POINTS[point]} " not in code:
        yield f"{name} has no class {principal} that inherits {EXTENSION_POINTS[point]}"
    if EXTENSION_POINTS.get(point) and [item.get("product") for item in target["dependencies"]] != ["OffShield"]:
        yield f"{name} may link only OffShield"
    if not target["settings"]["base"]["PRODUCT_BUNDLE_IDENTIFIER"].startswith("$(OFF_ID)."):
        yield f"the identifier of {name} must begin with the app's"


def check_project(project: dict[str, Any]) -> Iterator[str]:
    targets = project["targets"]
    for name, target in targets.items():
        yield from check_target(name, target, project)
    for name, kind in project["configs"].items():
        if kind not in name.lower():
            yield f"Xcode would not build the package for {kind} in a configuration named {name}"
    workflow = (ROOT / ".github/workflows/ci.yml").read_text()
    in_workflow = {name for names in re.findall(r"scheme: \[(.*)\]", workflow) for name in names.split(", ")}
    built = {target for name in in_workflow for target in project["schemes"][name]["build"]["targets"]}
    built |= {item.get("target") for name in built for item in targets[name]["dependencies"]}
    yield from (f"the workflow does not build {name}" for name in set(targets) - built)
    for name, scheme in project["schemes"].items():
        if not {scheme["run"]["config"], scheme["archive"]["config"]} <= set(project["configs"]):
            yield f"the scheme {name} names a configuration that does not exist"
    version = project["settings"]["base"]["MARKETING_VERSION"]
    if (
        f'version = "{version}"'
        not in (ROOT / "Sources/OffFoundation/Configuration/BuildConfiguration.swift").read_text()
    ):
        yield f"MARKETING_VERSION {version} is not Off's version"


def check_files() -> Iterator[str]:
    manifest = (ROOT / "Package.swift").read_text()
    if '.target(name: "OffShield"),' not in manifest or 'name: "OffShield", targets: ["OffShield"])' not in manifest:
        yield "Package.swift: OffShield may depend on nothing, and is a product by itself"
    for file in IPHONE_DIRECTORY.glob("App/**/Contents.json"):
        images = [image["filename"] for image in json.loads(file.read_text()).get("images", [])]
        yield from (f"{file} names {image}, which is missing" for image in images if not (file.parent / image).exists())
    privacy = plistlib.loads((IPHONE_DIRECTORY / "Shared/PrivacyInfo.xcprivacy").read_bytes())[
        "NSPrivacyAccessedAPITypes"
    ]
    reasons = {item["NSPrivacyAccessedAPIType"]: item["NSPrivacyAccessedAPITypeReasons"] for item in privacy}
    directories = [IPHONE_DIRECTORY, *(ROOT / "Sources" / module for module in IPHONE_MODULES)]
    code = "".join(file.read_text() for directory in directories for file in directory.rglob("*.swift"))
    for category, pattern in REQUIRED_REASON_APIS.items():
        if (use := re.search(pattern, code)) and not reasons.get(f"NSPrivacyAccessedAPICategory{category}"):
            yield f"PrivacyInfo.xcprivacy gives no reason for {use[0]} ({category})"


# A function that mutates the targets, and the expected error substring.
MUTATIONS: list[tuple[Callable[[Any], object], str]] = [
    (lambda targets: targets["OffMonitor"]["entitlements"]["properties"].pop(SCREEN_TIME), "if, and only if"),
    (lambda targets: targets["OffWidget"]["entitlements"]["properties"].pop(GROUPS), "not in the app group"),
    (lambda targets: targets["OffFree"]["dependencies"].append({"target": "OffMonitor"}), "a free account"),
    (lambda targets: targets["OffMonitor"]["dependencies"].append({"product": "OffPhone"}), "only OffShield"),
    (lambda targets: targets["OffShieldLook"].update(info=targets["OffShieldButtons"]["info"]), "has no class"),
    (lambda targets: targets["Off"]["dependencies"].remove({"target": "OffMonitor"}), "does not build OffMonitor"),
]


def check_mutations() -> Iterator[str]:
    for mutate, expected_message in MUTATIONS:
        project = read_project()
        mutate(project["targets"])
        if not any(expected_message in error for error in check_project(project)):
            yield f"a mutation was not detected: {expected_message}"


if __name__ == "__main__":
    sys.exit("\n".join([*check_project(read_project()), *check_files(), *check_mutations()]) or 0)
