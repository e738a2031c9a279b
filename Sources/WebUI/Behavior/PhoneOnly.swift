// No-op versions of SwiftUI APIs that an iPhone needs and a browser either handles itself or does not support.

public struct SensoryFeedback: Equatable, Sendable {
    public static let selection = SensoryFeedback()
    public static let success = SensoryFeedback()
    public static let error = SensoryFeedback()
}

/// Returns its value unscaled, because browser zoom already scales every length.
@propertyWrapper
public struct ScaledMetric<Value: BinaryFloatingPoint> {
    public let wrappedValue: Value

    public init(wrappedValue: Value, relativeTo textStyle: Font.TextStyle) { self.wrappedValue = wrappedValue }
}

/// Always `false`, because the browser does not report focus to the server.
@propertyWrapper
public struct FocusState<Value: Hashable> {
    public struct Binding {}

    private let unfocused: Value

    public init() where Value == Bool { unfocused = false }

    public var wrappedValue: Value {
        get { unfocused }
        nonmutating set {}
    }

    public var projectedValue: Binding { Binding() }
}

public struct ToolbarItemPlacement: Sendable {
    public static let keyboard = ToolbarItemPlacement()
}

public protocol ToolbarContent {}

/// A no-op. It is used only for the keyboard toolbar, which the browser provides.
public struct ToolbarItemGroup<Content: View>: ToolbarContent {
    public init(placement: ToolbarItemPlacement, @ViewBuilder content: () -> Content) {}
}

extension View {
    public func sensoryFeedback<T: Equatable>(
        _ feedback: SensoryFeedback, trigger: T, condition: @escaping (T, T) -> Bool
    ) -> some View { self }

    public func focused(_ condition: FocusState<Bool>.Binding) -> some View { self }

    public func toolbar<Content: ToolbarContent>(content: () -> Content) -> some View { self }
}
