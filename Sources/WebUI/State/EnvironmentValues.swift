public protocol EnvironmentKey {
    associatedtype Value
    static var defaultValue: Value { get }
}

public struct EnvironmentValues {
    public var colorScheme = ColorScheme.light
    public var scenePhase = ScenePhase.active
    public var isEnabled = true

    /// Objects keyed by their type, and values keyed by their key's type. Rarely changed values are stored here too,
    /// which keeps the struct cheap to copy.
    var custom: [ObjectIdentifier: Any] = [:]
    var text = TextAppearance()
    /// Nearly every control sets these two properties. They are classes, so that each adds only one word to the struct.
    var inheritedStyles: InheritedStyles?
    var buttonAppearance: ButtonAppearance?

    public init() {}

    public subscript<K: EnvironmentKey>(key: K.Type) -> K.Value {
        get { custom[ObjectIdentifier(key)].flatMap { $0 as? K.Value } ?? K.defaultValue }
        set { custom[ObjectIdentifier(key)] = newValue }
    }

    public var timeZone: TimeZone {
        get { self[stored: TimeZone.self] ?? .current }
        set { self[stored: TimeZone.self] = newValue }
    }

    public internal(set) var dismiss: DismissAction {
        get { self[stored: DismissAction.self] ?? DismissAction {} }
        set { self[stored: DismissAction.self] = newValue }
    }

    public var openURL: OpenURLAction { OpenURLAction() }

    var previewFilter: (@MainActor (String) -> Bool)? {
        get { self[stored: PreviewFilter.self]?.isIncluded }
        set { self[stored: PreviewFilter.self] = newValue.map(PreviewFilter.init) }
    }

    /// Accesses the value stored for the built-in `type`.
    subscript<T>(stored type: T.Type) -> T? {
        get { custom[ObjectIdentifier(type)].flatMap { $0 as? T } }
        set { custom[ObjectIdentifier(type)] = newValue }
    }

    func object<T: AnyObject>(_ type: T.Type) -> T? { self[stored: type] }
}

private struct PreviewFilter {
    let isIncluded: @MainActor (String) -> Bool
}

public enum ColorScheme: Sendable, CaseIterable {
    case light
    case dark
}

public enum ScenePhase: Sendable, Comparable {
    case background
    case inactive
    case active
}

public struct DismissAction: Sendable {
    let action: @MainActor () -> Void

    @MainActor public func callAsFunction() { action() }
}

public struct OpenURLAction: Sendable {
    /// Opens a web address in a new tab.
    @MainActor public func callAsFunction(_ url: URL) {
        guard url.isWebAddress else { return }
        Renderer.current.get()?.onRequest(.open(url))
    }
}

extension URL {
    /// Whether the scheme is HTTP or HTTPS. Only such URLs are sent to the browser, because `javascript:` would
    /// execute.
    var isWebAddress: Bool { ["http", "https"].contains(scheme?.lowercased()) }
}
