public struct Slider<Label: View>: View {
    private let value: Binding<Double>
    private let bounds: ClosedRange<Double>
    private let step: Double?
    private let label: Label

    public init<V: BinaryFloatingPoint>(
        value: Binding<V>, in bounds: ClosedRange<V>, step: V.Stride = 1, @ViewBuilder label: () -> Label
    ) where V.Stride: BinaryFloatingPoint {
        self.init(value, bounds: bounds, step: Double(step), label: label())
    }

    private init<V: BinaryFloatingPoint>(_ value: Binding<V>, bounds: ClosedRange<V>, step: Double?, label: Label) {
        self.value = Binding(get: { Double(value.wrappedValue) }, set: { value.wrappedValue = V($0) })
        self.bounds = Double(bounds.lowerBound)...Double(bounds.upperBound)
        self.step = step
        self.label = label
    }

    public var body: some View {
        _Primitive { context in
            let input = Element("input", "slider").expanding(height: false).with([
                "type": "range", "min": bounds.lowerBound.css, "max": bounds.upperBound.css, "step": step?.css ?? "any",
                "value": value.wrappedValue.css,
            ])
            let fraction = (value.wrappedValue - bounds.lowerBound) / max(bounds.upperBound - bounds.lowerBound, 1e-9)
            input.style("--share", fraction.css)
            context.registerControl(input) { text in
                guard var number = Double(text), number.isFinite else { return }
                if let step, step > 0 {
                    number = bounds.lowerBound + ((number - bounds.lowerBound) / step).rounded() * step
                }
                value.wrappedValue = min(max(number, bounds.lowerBound), bounds.upperBound)
            }
            return [context.named(input, after: label)]
        }
    }
}

extension Slider where Label == EmptyView {
    public init<V: BinaryFloatingPoint>(value: Binding<V>, in bounds: ClosedRange<V> = 0...1)
    where V.Stride: BinaryFloatingPoint {
        self.init(value, bounds: bounds, step: nil, label: EmptyView())
    }

    public init<V: BinaryFloatingPoint>(value: Binding<V>, in bounds: ClosedRange<V>, step: V.Stride = 1)
    where V.Stride: BinaryFloatingPoint {
        self.init(value, bounds: bounds, step: Double(step), label: EmptyView())
    }
}
