@MainActor
@propertyWrapper
public struct Environment<Value>: BoundProperty {
    private final class Box {
        var environment: EnvironmentValues?
    }

    private let read: (EnvironmentValues) -> Value
    private let box = Box()

    public init(_ keyPath: KeyPath<EnvironmentValues, Value>) {
        read = { $0[keyPath: keyPath] }
    }

    public init(_ objectType: Value.Type) where Value: AnyObject & Observable {
        read = { environment in
            guard let object = environment.object(objectType) else {
                fatalError("No \(objectType) is in the environment. An ancestor must call .environment(_:) with one.")
            }
            return object
        }
    }

    public init<T: AnyObject & Observable>(_ objectType: T.Type) where Value == T? {
        read = { $0.object(objectType) }
    }

    public var wrappedValue: Value { read(box.environment ?? EnvironmentValues()) }

    func bind(to context: Context, index: Int) {
        box.environment = context.environment
    }
}

extension View {
    public func environment<T: AnyObject & Observable>(_ object: T?) -> some View {
        editEnvironment { $0.custom[ObjectIdentifier(T.self)] = object }
    }

    public func environment<V>(_ keyPath: WritableKeyPath<EnvironmentValues, V>, _ value: V) -> some View {
        editEnvironment { $0[keyPath: keyPath] = value }
    }
}
