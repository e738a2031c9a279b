"""Writes the rows of docs/ledger.md as Swift, to complete iPhone/Declarations/SwiftUI.swift."""

import re
from collections.abc import Iterator

OPTION_SETS = {"AccessibilityTraits", "Axis.Set", "DatePickerComponents", "Edge.Set"}
# The ledger lists these properties beside the constants of their types.
PROPERTIES = {
    "Alignment": {"horizontal": "HorizontalAlignment", "vertical": "VerticalAlignment"},
    "Angle": {"degrees": "Double"},
    "EdgeInsets": dict.fromkeys(["top", "leading", "bottom", "trailing"], "CGFloat"),
    "GridItem": {"size": "Size", "spacing": "CGFloat?", "alignment": "Alignment?"},
    "StrokeStyle": {"lineWidth": "CGFloat", "lineCap": "CGLineCap", "lineJoin": "CGLineJoin", "dash": "[CGFloat]"},
    "UnitPoint": {"x": "CGFloat", "y": "CGFloat"},
}
# The constraint on a generic parameter, by how the declaration uses it.
CONSTRAINTS = [
    (r"_ (?:title|content|label|value|hint): (S)\b", "StringProtocol"),
    (r"@ViewBuilder \w+: (?:@escaping )?\(\w*\) -> (\w+)", "View"),
    (r"_ view: (\w+)", "View"),
    (r"_ shape: (\w+)", "Shape"),
    (r"_ modifier: (\w+)", "ViewModifier"),
    (r"_ object: (\w+)", "AnyObject & Observable"),
    (r"_ selectability: (\w+)", "TextSelectability"),
    (r"buttonStyle<(\w+)>", "ButtonStyle"),
    (r"pickerStyle<(\w+)>", "PickerStyle"),
    (r"textFieldStyle<(\w+)>", "TextFieldStyle"),
    (r"(?:fill|stroke\w*|foregroundStyle|tint|Background)<(S)>|init<(S)>\(_ style", "ShapeStyle"),
    (r"(?:of value|id value|trigger|Animation\?, value): (\w+)", "Equatable"),
    (r"(?:_ id|_ tag|for data): (\w+)", "Hashable"),
    (r"navigationDestination<(D)", "Hashable"),
    (r"value: (P)\?", "Hashable"),
    (r"item: Binding<(Item)", "Identifiable"),
    (r"value: (?:Binding<(V)>|(V)\?)", "BinaryFloatingPoint"),
    (r"@ToolbarContentBuilder \w+: \(\) -> (\w+)", "ToolbarContent"),
    (r"@TabContentBuilder<\w+> \w+: \(\) -> (\w+)", "TabContent<SelectionValue>"),
]
# Generic requirements of initializers: owner pattern, declaration pattern and `where` clause.
INITIALIZER_REQUIREMENTS = [
    ("Label", "systemImage", "Title == Text, Icon == Image"),
    ("Button", "systemImage", "Label == SwiftUI.Label<Text, Image>"),
    (
        "Button|Link|Toggle|Picker|DatePicker|TextField|SecureField|ProgressView|NavigationLink",
        "_ title(?!.*systemImage)",
        "Label == Text",
    ),
    ("Slider|ProgressView", "^(?!.*(_ title|label))", "Label == EmptyView"),
    ("NavigationLink", "value", "Destination == Never"),
    ("NavigationStack", "^(?!.*path)", "Data == NavigationPath"),
    ("NavigationStack", "path", "Data: RangeReplaceableCollection, Data.Element: Hashable"),
    ("ForEach", r"data: Data, @", "ID == Data.Element.ID, Data.Element: Identifiable"),
    ("ForEach", "Range<Int>", "Data == Range<Int>, ID == Int"),
]


def render_member(owner: str, text: str) -> str:
    generics = match[1].split(", ") if (match := re.match(r"[\w ]+<([\w, ]+)>\(", text)) else []
    found = {
        name: constraint
        for pattern, constraint in CONSTRAINTS
        for match in re.finditer(pattern, text)
        for name in match.groups()
        if name in generics
    }
    clauses = [f"{name}: {constraint}" for name, constraint in found.items()]
    if text.startswith("init"):
        clauses += [
            clause
            for owners, pattern, clause in INITIALIZER_REQUIREMENTS
            if re.fullmatch(owners, owner) and re.search(pattern, text)
        ]
    if owner in {"View", "Shape", "InsettableShape"} and not re.search(r"\) -> [\w <>,]+$", text):
        text += " -> some View"
    text = text.replace("_ action: @escaping @Sendable", "@_inheritActorContext _ action: @escaping @Sendable")
    isolation = "" if owner.endswith("Action") else "nonisolated "
    body = "self" if " -> some " in text else "fatalError()"
    return f"{isolation}public {text}{' where ' * bool(clauses)}{', '.join(clauses)} {{ {body} }}"


def render_overloads(owner: str, text: str) -> Iterator[str]:
    """Yields the declaration, plus a preferred LocalizedStringKey overload if it takes a StringProtocol."""
    declared = render_member(owner, text)
    if "S: StringProtocol" in declared:
        keyed = re.sub(r": S\b", ": LocalizedStringKey", text).replace("<S>", "").replace("<S, ", "<")
        yield render_member(owner, keyed)
        yield f"@_disfavoredOverload {declared}"
    else:
        yield "@_disfavoredOverload " * ("AttributedString" in text) + declared


def render_swift(ledger: str, manual_declarations: str) -> str:
    rows = [
        (owner, re.findall(r"`(.+?)`", cell))
        for owner, cell in re.findall(r"^\| `([\w.]+)` \|(.*?)\| [\d.]+ \|", ledger, re.M)
    ]
    declared = set(re.findall(r"\b(?:struct|enum|protocol) (\w+)", manual_declarations)) | {"GridItem.Size"}
    complete_types = set(
        re.findall(r"(?:@propertyWrapper.* struct|public enum|public protocol) (\w+)", manual_declarations)
    )
    complete_types = complete_types - {"View", "Shape", "InsettableShape", "ShapeStyle"} | {
        "GridItem.Size",
        "ButtonStyleConfiguration",
    }
    lines = ["import Foundation", "import Observation"]
    for owner in sorted({owner for owner, _ in rows} - declared):
        parent, _, name = owner.rpartition(".")
        kind = "OptionSet, Sendable { public let rawValue: Int; public init(rawValue: Int) { fatalError() } }"
        declaration = f"public struct {name}: {kind if owner in OPTION_SETS else 'Hashable, Sendable {}'}"
        lines.append(f"extension {parent} {{ {declaration} }}" if parent else declaration)
    for owner, entries in rows:
        for entry in entries if owner not in complete_types else []:
            if "(" in entry:
                is_manually_declared = entry in manual_declarations and (
                    entry == "init()" or not entry.startswith("init")
                )
                members = [] if is_manually_declared else list(render_overloads(owner, entry))
            elif entry in PROPERTIES.get(owner, {}):
                members = [f"public var {entry}: {PROPERTIES[owner][entry]} {{ fatalError() }}"]
            elif owner in {"EnvironmentValues", "Path", "ShapeStyle"}:
                members = []
            else:
                members = [f"nonisolated public static var `{entry}`: Self {{ fatalError() }}"]
            lines += [f"extension {owner} {{ {item} }}" for item in members]
    return "\n".join(lines) + "\n"
