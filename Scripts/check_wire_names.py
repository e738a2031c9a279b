"""Checks that no serialized name is derived from a Swift identifier, so that a rename cannot change one."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from swift_declarations import Declaration, blank_literals, list_source_files, load_declarations

ROOT = Path(__file__).resolve().parents[1]
CODING_METHODS = {"Encodable": r"func encode\(to \w+: (any )?Encoder", "Decodable": r"init\(from \w+: (any )?Decoder"}
INTEGER_TYPE = re.compile(r"U?Int\d*")
REFLECTION = re.compile(r"\bMirror\(|\bString\((describing|reflecting):|#function")
# WebUI finds a view's property wrappers by reflection.
REFLECTING_MODULE = "Sources/WebUI"


class TypeIndex:
    """Relates each type to its extensions, nested types and protocols."""

    def __init__(self, declarations: list[Declaration]) -> None:
        self.declarations_by_name: dict[str, list[Declaration]] = defaultdict(list)
        for declaration in declarations:
            self.declarations_by_name[declaration.name].append(declaration)

    def find_parts(self, declaration: Declaration, suffix: str = "") -> list[Declaration]:
        """Returns the declaration and extensions of the type, or those of the nested type that `suffix` names."""
        namesakes = self.declarations_by_name[declaration.name]
        other_paths = {other.path for other in namesakes if other.kind != "extension"} - {declaration.path}
        return [part for part in self.declarations_by_name[declaration.name + suffix] if part.path not in other_paths]

    def find_conformances(self, declaration: Declaration) -> set[str]:
        names = {name for part in self.find_parts(declaration) for name in part.inherited_types}
        for protocol in self.find_protocols(names):
            names |= self.find_conformances(protocol)
        return names | set(CODING_METHODS) if "Codable" in names else names

    def find_protocols(self, names: set[str]) -> list[Declaration]:
        return [part for name in names for part in self.declarations_by_name[name] if part.kind == "protocol"]

    def needs_coding_keys(self, declaration: Declaration) -> bool:
        """Returns whether the compiler synthesizes keyed coding for `declaration`."""
        conformances = self.find_conformances(declaration)
        if declaration.kind in ("protocol", "extension") or declaration.has_string_raw_type:
            return False
        if "RawRepresentable" in conformances or any(map(INTEGER_TYPE.fullmatch, conformances)):
            return False
        types = [declaration, *self.find_protocols(conformances)]
        members = "".join(part.members for item in types for part in self.find_parts(item))
        return any(name in conformances and not re.search(method, members) for name, method in CODING_METHODS.items())

    def find_missing_keys(self, declaration: Declaration) -> dict[str, list[str]]:
        """Maps the name of each key enum that the compiler synthesizes for `declaration` to its cases."""
        if not self.needs_coding_keys(declaration):
            return {}
        cases = declaration.list_cases()
        keys = {"CodingKeys": [case.name for case in cases] or declaration.list_stored_properties()}
        for case in cases:
            # An associated value without a label has the key `_0`, `_1` and so on, which no rename changes.
            labels = [text.split(":")[0] if ":" in text else f"_{index}" for index, text in enumerate(case.parameters)]
            if any(":" in text for text in case.parameters):
                name = case.name.strip("`")
                keys[f"{name[0].upper()}{name[1:]}CodingKeys"] = labels
        return {name: cases for name, cases in keys.items() if cases and not self.find_parts(declaration, f".{name}")}

    def find_omitted_keys(self, declaration: Declaration) -> Iterator[tuple[Declaration, str]]:
        """Yields each property or case that `CodingKeys` neither lists nor names in backticks in a comment."""
        if self.needs_coding_keys(declaration):
            for keys in self.find_parts(declaration, ".CodingKeys"):
                listed_names = {case.name for case in keys.list_cases()}
                for name in [case.name for case in declaration.list_cases()] or declaration.list_stored_properties():
                    if name not in listed_names and f"`{name}`" not in keys.body:
                        yield keys, name


def find_violations(root: Path) -> Iterator[str]:
    declarations = load_declarations(root)
    index = TypeIndex(declarations)
    for declaration in declarations:
        line_number = declaration.source.count("\n", 0, declaration.body_start) + 1
        prefix = f"{declaration.path.relative_to(root)}:{line_number}: {declaration.name}"
        for name in index.find_missing_keys(declaration):
            yield f"{prefix} needs `enum {name}: String, CodingKey` with explicit raw values."
        for _, name in index.find_omitted_keys(declaration):
            yield f"{prefix}.CodingKeys needs a case for {name}, or the comment: // Omits `{name}`."
        if declaration.has_string_raw_type:
            for case in declaration.list_cases():
                if case.string_value is None:
                    yield f"{prefix}.{case.name} needs an explicit raw value."
        elif declaration.kind == "enum" and "CodingKey" in declaration.inherited_types:
            yield f"{prefix} needs the raw type String."
    for path in list_source_files(root):
        if not path.is_relative_to(root / REFLECTING_MODULE) and REFLECTION.search(blank_literals(path.read_text())):
            yield f"{path.relative_to(root)}: reflection turns an identifier into text. Use a string literal."


if __name__ == "__main__":
    sys.exit("\n".join(find_violations(ROOT)) or None)
