public struct GridItem: Sendable {
    public enum Size: Sendable {
        case fixed(CGFloat)
        case flexible(minimum: CGFloat = 10, maximum: CGFloat = .infinity)
        case adaptive(minimum: CGFloat, maximum: CGFloat = .infinity)
    }

    public var size: Size
    public var spacing: CGFloat?
    public var alignment: Alignment?

    public init(_ size: Size = .flexible(), spacing: CGFloat? = nil, alignment: Alignment? = nil) {
        self.size = size
        self.spacing = spacing
        self.alignment = alignment
    }

    fileprivate var track: String {
        switch size {
        case .fixed(let width): width.px
        case .flexible(let minimum, let maximum): "minmax(\(minimum.px),\(maximum.isFinite ? maximum.px : "1fr"))"
        case .adaptive(let minimum, _): "repeat(auto-fill,minmax(min(\(minimum.px),100%),1fr))"
        }
    }
}

public struct LazyVGrid<Content: View>: View {
    private let columns: [GridItem]
    private let alignment: HorizontalAlignment
    private let spacing: CGFloat?
    private let content: Content

    public init(
        columns: [GridItem], alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
        @ViewBuilder content: () -> Content
    ) {
        self.columns = columns
        self.alignment = alignment
        self.spacing = spacing
        self.content = content()
    }

    public var body: some View {
        _Primitive { context in
            var context = context
            context.axis = nil
            context.proposal = .init()
            let cells = context.render(content)
            for (index, cell) in cells.enumerated() where !columns.isEmpty {
                layOutCell(cell, in: columns[index % columns.count])
            }
            if columns.allSatisfy({ cellAlignment(in: $0).vertical == .top }) {
                Element.markDeferrableElements(among: cells)
            }
            let columnGap = columns.first?.spacing ?? Element.defaultSpacing
            let grid = Element("div", "g", cells).expanding(height: false)
                .style("grid-template-columns", columns.map(\.track).joined(separator: " "))
                .style("gap", "\((spacing ?? Element.defaultSpacing).px) \(columnGap.px)")
                .style("justify-content", alignment.css)
                .style("place-items", cellAlignment(in: columns.first).css)
            return [grid]
        }
    }

    private func cellAlignment(in column: GridItem?) -> Alignment {
        column?.alignment ?? Alignment(horizontal: alignment, vertical: .center)
    }

    private func layOutCell(_ cell: Element, in column: GridItem) {
        if case .adaptive(_, let maximum) = column.size {
            cell.expansionWidth = cell.expansionWidth.map { min($0, maximum) }
        }
        let alignment = cellAlignment(in: column)
        guard alignment != cellAlignment(in: columns.first) else { return }
        cell.style("justify-self", alignment.horizontal.css)
        if cell.expansionHeight == nil { cell.style("align-self", alignment.vertical.css) }
    }
}
