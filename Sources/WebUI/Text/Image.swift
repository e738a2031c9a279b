public struct Image: Sendable {
    private let name: String

    /// A name that is missing from `icons.txt` renders as an empty square, and `Scripts/check_ledger.py` reports it.
    public init(systemName: String) {
        name = systemName
    }
}

extension Image: View {
    /// Paths on a 24 by 24 grid, by SF Symbol name. A second path, after `|`, is filled.
    private static let drawings: [String: [String]] = {
        let lines = String(decoding: Assets.data("icons.txt") ?? Data(), as: UTF8.self).split(separator: "\n")
        let pairs = lines.map { $0.split(separator: " ", maxSplits: 1) }.filter { $0.count == 2 && $0[0] != "#" }
        return Dictionary(
            pairs.map {
                (String($0[0]), $0[1].split(separator: "|", omittingEmptySubsequences: false).map(String.init))
            }
        ) { first, _ in first }
    }()

    public var body: some View {
        _Primitive { context in
            let paths = (Self.drawings[name] ?? ["M5 5h14v14H5z"]).enumerated().map { index, path in
                Element("path", index == 0 ? "" : "filled").with(["d": path])
            }
            let svg = Element("svg", "", paths).with(["viewBox": "0 0 24 24", "aria-hidden": "true"])
            let icon = Element("i", "icon", [svg])
            let text = context.environment.text
            if let font = text.font { icon.style("font-size", (font.size / 16).css + "rem") }
            if let weight = text.weight ?? text.font?.explicitWeight {
                icon.style("stroke-width", (0.9 + Double(weight.value) / 500).css)
            }
            return [icon]
        }
    }
}

public struct Label<Title: View, Icon: View>: View {
    private let title: Title
    private let icon: Icon

    public init(@ViewBuilder title: () -> Title, @ViewBuilder icon: () -> Icon) {
        self.title = title()
        self.icon = icon()
    }

    public var body: some View {
        HStack(alignment: .firstTextBaseline) {
            icon
            title
        }
    }
}

extension Label where Title == Text, Icon == Image {
    public init<S: StringProtocol>(_ title: S, systemImage name: String) {
        self.init(title: { Text(title) }, icon: { Image(systemName: name) })
    }
}
