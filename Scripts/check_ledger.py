"""Checks WebUI's public symbols against the declarations in docs/ledger.md. Needs a debug build."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NEWEST_IOS = 18
# Protocol and result builder requirements. Screens do not call these by name.
REQUIRED = re.compile(r"\.(body|Body|rawValue|path\(in:\)|init\((rawValue|arrayLiteral):\)|build\w+\(.*\))$|^Never\.")
# Where WebUI takes one concrete case of Apple's generic parameter.
NARROWED = {("NavigationStack", "Binding<[Value]>"): "Binding<Data>", ("TabView", "()->[Tab<SelectionValue>]"): "()->C"}


@dataclass(frozen=True)
class Parameter:
    label: str
    type: str
    has_default: bool


@dataclass(frozen=True)
class Declaration:
    owner: str
    name: str
    parameters: tuple[Parameter, ...]
    text: str

    def accepts(self, other: "Declaration", arguments: list[Parameter]) -> bool:
        if (self.owner, self.name) != (other.owner, other.name):
            return False
        remaining = list(arguments)
        for parameter in self.parameters:
            argument_type = NARROWED.get((self.owner, remaining[0].type), remaining[0].type) if remaining else None
            if (
                remaining
                and remaining[0].label == parameter.label
                and parameter.type in (argument_type, f"{argument_type}?")
            ):
                remaining.pop(0)
            elif not parameter.has_default:
                return False
        return not remaining


def parse_declaration(owner: str, text: str) -> Declaration:
    stripped_text = re.sub(r"@isolated\(any\)|@\w+(<\w+>)?", "", text)
    head = re.search(r"(init|subscript|(?:func|case) +([\w+]+)) *(<[^>]*>)?\(", stripped_text)
    assert head, f"cannot read: {text}"
    chunks, depth = [""], 0
    for character in stripped_text[head.end() :].replace("->", "→"):
        depth += (character in "([<{") - (character in ")]>}")
        if depth < 0:
            break
        if character == "," and depth == 0:
            chunks.append("")
        else:
            chunks[-1] += character.replace("→", "->")
    return Declaration(owner, head[2] or head[1], tuple(parse_parameter(chunk) for chunk in chunks if chunk), text)


def parse_parameter(text: str) -> Parameter:
    declared, equals, _ = text.partition(" = ")
    names, _, kind = declared.partition(":") if ":" in declared else ("_", "", declared)
    kind = re.sub(r"_ \w+: |\s", "", kind).replace("->()", "->Void")
    return Parameter(names.split()[0], re.sub(r"\b(Self|Font|GridItem)\.", "", kind), bool(equals))


def extract_public_symbols() -> Iterator[tuple[list[str], str]]:
    """Yields the path components and declaration text of each public WebUI symbol."""
    target = json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))["target"]["triple"]
    with tempfile.TemporaryDirectory() as directory:
        options = ["-module-name", "WebUI", "-target", target, "-output-dir", directory, "-skip-synthesized-members"]
        if sys.platform == "darwin":
            options += ["-sdk", subprocess.check_output(["xcrun", "--show-sdk-path"], text=True).strip()]
        subprocess.run(["swift", "symbolgraph-extract", "-I", str(ROOT / ".build/debug/Modules"), *options], check=True)
        for file in Path(directory).glob("*.json"):
            for symbol in json.loads(file.read_text())["symbols"]:
                yield symbol["pathComponents"], "".join(part["spelling"] for part in symbol["declarationFragments"])


def check_ledger() -> Iterator[str]:
    rows = re.findall(r"^\| `([\w.]+)` \|(.*?)\| ([\d.]+) \|", (ROOT / "docs/ledger.md").read_text(), re.MULTILINE)
    names, listed = set(), []
    for owner, cell, version in rows:
        if float(version) > NEWEST_IOS:
            yield f"{owner} {cell} needs iOS {version}"
        entries = re.findall(r"`(.+?)`", cell)
        names |= {owner} | {f"{owner}.{entry}" for entry in entries if "(" not in entry}
        listed += [parse_declaration(owner, entry) for entry in entries if "(" in entry]

    # Core Graphics has these on macOS, so there WebUI does not declare them.
    found, used = {name for name in names if name.startswith("CGLine")}, set()
    for path, text in extract_public_symbols():
        name = ".".join(path)
        found.add(name)
        if "(" in name:
            declaration = parse_declaration(".".join(path[:-1]), text)
            for arguments in [
                list(declaration.parameters),
                [item for item in declaration.parameters if not item.has_default],
            ]:
                matches = {
                    apple_declaration
                    for apple_declaration in listed
                    if apple_declaration.accepts(declaration, arguments)
                }
                used |= matches
                if not matches and not REQUIRED.search(name):
                    yield f"no declaration in the ledger takes {[item.label for item in arguments]} of {name}: {text}"
        elif name not in names and not REQUIRED.search(name):
            yield f"not in the ledger: {name}"
    yield from (f"not in WebUI: {name}" for name in sorted(names - found))
    yield from (f"not in WebUI: {item.owner}: {item.text}" for item in listed if item not in used)


def check_icons() -> Iterator[str]:
    rendered = {line.split()[0] for line in (ROOT / "Sources/WebUI/Assets/icons.txt").read_text().splitlines()}
    for file in (ROOT / "Sources/OffScreens").rglob("*.swift"):
        source = file.read_text()
        names = re.findall(r'system(?:Name|Image): "([\w.]+)"', source)
        if re.search(r"enum Icon: String", source):
            names += [raw or case for case, raw in re.findall(r'^ *case (\w+)(?: = "(.+)")?$', source, re.MULTILINE)]
        yield from (f"{file}: icons.txt has no drawing for {name}" for name in names if name not in rendered)


if __name__ == "__main__":
    sys.exit("\n".join([*check_ledger(), *check_icons()]) or 0)
