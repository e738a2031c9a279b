public struct ProgressView: View {
    private let title: String?
    /// The completed fraction, or `nil` to display a spinner.
    private let fraction: Double?

    public init() {
        title = nil
        fraction = nil
    }

    public init<S: StringProtocol>(_ title: S) {
        self.title = String(title)
        fraction = nil
    }

    public init<V: BinaryFloatingPoint>(value: V?, total: V = 1.0) {
        title = nil
        fraction = value.map { Double($0 / total) }
    }

    public init<S: StringProtocol, V: BinaryFloatingPoint>(_ title: S, value: V?, total: V = 1.0) {
        self.title = String(title)
        fraction = value.map { Double($0 / total) }
    }

    public var body: some View {
        if let title {
            VStack(alignment: fraction == nil ? .center : .leading) {
                if fraction == nil { indicator }
                Text(title)
                if fraction != nil { indicator }
            }
        } else {
            indicator
        }
    }

    private var indicator: some View {
        _Primitive { _ in
            let indicator = Element("div", fraction == nil ? "spinner" : "bar")
            indicator.stage = .effects
            indicator.with(["role": "progressbar", "aria-label": title ?? "In progress"])
            guard let fraction else { return [indicator] }
            let clampedFraction = fraction > 0 ? min(fraction, 1) : 0
            indicator.children = [Element("i").style("width", clampedFraction.percent)]
            return [indicator.with(["aria-valuenow": (clampedFraction * 100).rounded().css]).expanding(height: false)]
        }
    }
}
