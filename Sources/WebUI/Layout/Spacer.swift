public struct Spacer: View {
    private let minLength: CGFloat?

    public init(minLength: CGFloat? = nil) {
        self.minLength = minLength
    }

    public var body: some View {
        _Primitive { context in
            let spacer = Element().expanding(width: context.axis != .vertical, height: context.axis != .horizontal)
            let length = minLength ?? Element.defaultSpacing
            return [spacer.style(context.axis == .horizontal ? "min-width" : "min-height", length.px)]
        }
    }
}

public struct Divider: View {
    public init() {}

    public var body: some View {
        _Primitive { context in
            let isVertical = context.axis == .horizontal
            let line = Element("div", "divider").expanding(width: !isVertical, height: isVertical)
            line.stage = .painted
            return [line]
        }
    }
}
