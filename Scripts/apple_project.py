"""Parses the subset of the XcodeGen format that iPhone/project.yml uses."""

import json
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[1]
IPHONE_DIRECTORY = ROOT / "iPhone"


def merge_values(base: Any, overrides: Any) -> Any:
    if isinstance(base, dict) and isinstance(overrides, dict):
        return base | {key: merge_values(base.get(key), value) for key, value in overrides.items()}
    return base + overrides if isinstance(base, list) and isinstance(overrides, list) else overrides


def read_project() -> dict[str, Any]:
    """Returns the project, with each target's templates merged in."""
    project: dict[str, Any] = yaml.safe_load((IPHONE_DIRECTORY / "project.yml").read_text())
    for name, own_values in project["targets"].items():
        target: Any = {}
        for part in [*(project["targetTemplates"][template] for template in own_values["templates"]), own_values]:
            target = merge_values(target, part)
        project["targets"][name] = json.loads(json.dumps(target).replace("${target_name}", str(name)))
    return project


def list_swift_files(target: dict[str, Any]) -> list[Path]:
    sources = [(IPHONE_DIRECTORY / source).resolve() for source in target["sources"]]
    return sorted(file for source in sources for file in ([source] if source.is_file() else source.rglob("*.swift")))
