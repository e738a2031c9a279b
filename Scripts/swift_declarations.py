"""Parses the type declarations of formatted Swift source, as far as the checks of serialized names need them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SOURCE_DIRECTORIES = ["Sources", "iPhone"]
# These files declare Apple's types, for type checking on Linux.
EXCLUDED_DIRECTORY = "iPhone/Declarations"
LITERAL_START = re.compile(r'//.*|(?P<hashes>#*)(?P<quote>"""|")|#/.*?/#|(?<=[(=:,] |.\()/(?![ /])(?:\\.|[^/\n])+/')
MODIFIERS = r"^ *(?:(?:@\w+(?:\([^)\n]*\))?|[a-z]+(?:\([a-z ]+\))?) +)*?"
DECLARATION = re.compile(
    MODIFIERS + r"(?P<kind>struct|class|enum|actor|protocol|extension) (?P<name>[A-Z_][\w.]*)(?:<[^{]*?>)?"
    r"(?:\s*:(?P<inherited>[^{]*?))?(?:\swhere\s[^{]*)?\s*\{",
    re.MULTILINE,
)


@dataclass(frozen=True)
class EnumCase:
    name: str
    # The offset in the file at which `name` ends.
    name_end: int
    # The associated values as written, such as `until: Date`.
    parameters: list[str]
    string_value: str | None


@dataclass(frozen=True)
class Declaration:
    """One type, protocol or extension. Its body is `source[body_start:body_end]`."""

    path: Path
    source: str
    kind: str
    # Qualified by the enclosing types, as in `Schedule.Plan`.
    name: str
    inherited_types: list[str]
    body_start: int
    body_end: int
    # The body, with spaces in place of comments, literals and the contents of nested braces.
    members: str

    @property
    def body(self) -> str:
        return self.source[self.body_start : self.body_end]

    @property
    def has_string_raw_type(self) -> bool:
        return self.kind == "enum" and self.inherited_types[:1] == ["String"]

    def list_cases(self) -> list[EnumCase]:
        cases = []
        members = blank_nested_text(self.members, "(", ")")
        for statement in re.finditer(r"^ *(?:indirect )?case\s((?:.*,\s*\n)*.*)", members, re.MULTILINE):
            for case in re.finditer(r"(`?\w+`?)(?:\((\s*)\))?[^,]*", statement[1]):
                offset = statement.start(1)
                parameters = self.members[offset + case.start(2) : offset + case.end(2)] if case[2] else ""
                name_end = self.body_start + offset + case.end(1)
                literal = re.compile(r'\s*=\s*"(.*?)"').match(self.source, name_end)
                cases.append(EnumCase(case[1], name_end, split_list(parameters), literal[1] if literal else None))
        return cases

    def list_stored_properties(self) -> list[str]:
        names = []
        members = blank_nested_text(self.members, "(", ")")
        for match in re.finditer(f"({MODIFIERS})" + r"(?:let|var) ((?:.*,\n)*.*)", members, re.MULTILINE):
            accessors = self.body[match.start(2) :].partition("{")[2]
            is_computed = "{" in match[2].partition("=")[0] and not re.match(r"\s*(did|will)Set", accessors)
            if not is_computed and not re.search(r"\b(static|lazy)\b", match[1]):
                bindings = re.sub(r"<.*>|\[.*?\]", "", match[2])
                names += re.findall(r"(?:^|,)\s*(`?\w+`?)", bindings)
        return names


def split_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def blank_text(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def blank_nested_text(text: str, opening: str, closing: str) -> str:
    """Replaces everything inside each outermost pair of `opening` and `closing` with spaces. Offsets are kept."""
    parts, depth, copied_length = [], 0, 0
    for match in re.finditer(f"[{opening}{closing}]", text):
        depth += 1 if match[0] == opening else -1
        if (match[0], depth) == (opening, 1):
            parts.append(text[copied_length : match.end()])
            copied_length = match.end()
        elif depth == 0:
            parts.append(" " * (match.start() - copied_length))
            copied_length = match.start()
    return "".join(parts) + text[copied_length:]


def find_literal_end(source: str, start: re.Match[str]) -> int:
    """Returns the offset after the comment or literal whose `LITERAL_START` match is `start`."""
    if not start["quote"]:
        return start.end()
    terminator, escape = start["quote"] + start["hashes"], "\\" + start["hashes"]
    offset, interpolation_depth = start.end(), 0
    while interpolation_depth or not source.startswith(terminator, offset):
        if interpolation_depth and (nested := LITERAL_START.match(source, offset)):
            offset = find_literal_end(source, nested)
            continue
        if interpolation_depth:
            interpolation_depth += {"(": 1, ")": -1}.get(source[offset], 0)
        elif source.startswith(escape, offset):
            offset += len(escape)
            interpolation_depth = int(source[offset] == "(")
        if offset >= len(source):
            raise ValueError(f"The string literal at offset {start.start()} is not terminated.")
        offset += 1
    return offset + len(terminator)


def blank_literals(source: str) -> str:
    """Replaces comments, string literals and regular expression literals with spaces. Offsets are kept."""
    parts, offset = [], 0
    while match := LITERAL_START.search(source, offset):
        end = find_literal_end(source, match)
        parts += [source[offset : match.start()], blank_text(source[match.start() : end])]
        offset = end
    return "".join(parts) + source[offset:]


def find_closing_brace(code: str, body_start: int) -> int:
    depth = 1
    for brace in re.compile("[{}]").finditer(code, body_start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.start()
    raise ValueError(f"The brace before offset {body_start} is not closed.")


def parse_declarations(path: Path) -> Iterator[Declaration]:
    source = path.read_text()
    code = blank_literals(source)
    enclosing: list[Declaration] = []
    for match in DECLARATION.finditer(code):
        start = match.end()
        end = find_closing_brace(code, start)
        enclosing = [declaration for declaration in enclosing if declaration.body_end > start]
        name = f"{enclosing[-1].name}.{match['name']}" if enclosing else match["name"]
        members = blank_nested_text(code[start:end], "{", "}")
        inherited_types = split_list(match["inherited"] or "")
        enclosing.append(Declaration(path, source, match["kind"], name, inherited_types, start, end, members))
        yield enclosing[-1]


def list_source_files(root: Path) -> list[Path]:
    paths = [path for directory in SOURCE_DIRECTORIES for path in (root / directory).rglob("*.swift")]
    return sorted(path for path in paths if not path.is_relative_to(root / EXCLUDED_DIRECTORY))


def load_declarations(root: Path) -> list[Declaration]:
    return [declaration for path in list_source_files(root) for declaration in parse_declarations(path)]
