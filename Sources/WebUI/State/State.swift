/// A property wrapper that is bound to its view's node before each evaluation of `body`.
@MainActor
protocol BoundProperty {
    /// - Parameter index: The index of the property among the view's stored properties.
    func bind(to context: Context, index: Int)
}

@MainActor
@propertyWrapper
public struct State<Value>: BoundProperty {
    private final class Storage {
        var value: Value
        weak var renderer: Renderer?

        init(_ value: Value) { self.value = value }
    }

    /// References the persistent storage. It is rebound on each pass, because views are recreated.
    private final class Box {
        var storage: Storage

        init(_ storage: Storage) { self.storage = storage }
    }

    private let initialValue: Value
    private let box: Box

    public init(wrappedValue value: Value) {
        initialValue = value
        box = Box(Storage(value))
    }

    public init(initialValue value: Value) {
        self.init(wrappedValue: value)
    }

    public var wrappedValue: Value {
        get { box.storage.value }
        nonmutating set { projectedValue.wrappedValue = newValue }
    }

    public var projectedValue: Binding<Value> {
        let storage = box.storage
        return Binding(
            get: { storage.value },
            set: {
                let isUnchanged = (storage.value as? any Equatable)?.equals($0) == true
                storage.value = $0
                if !isUnchanged { storage.renderer?.invalidate() }
            })
    }

    func bind(to context: Context, index: Int) {
        box.storage = context.node.state(at: index) { Storage(initialValue) }
        box.storage.renderer = context.pass.renderer
    }
}

extension State where Value: ExpressibleByNilLiteral {
    public init() {
        self.init(wrappedValue: nil)
    }
}

extension Equatable {
    fileprivate func equals(_ other: Any) -> Bool { (other as? Self).map { $0 == self } ?? false }
}
