public struct Animation: Equatable, Sendable {
    fileprivate let duration: TimeInterval
    fileprivate let curve: String

    public static let `default` = easeInOut
    public static let easeInOut = easeInOut(duration: 0.35)

    public static func easeInOut(duration: TimeInterval) -> Animation {
        Animation(duration: duration, curve: "ease-in-out")
    }

}

extension View {
    /// Applies a CSS transition, which the style sheet disables under `prefers-reduced-motion`.
    ///
    /// The transition remains set between changes of `value`, because removing it would interrupt a running one.
    public func animation<V: Equatable>(_ animation: Animation?, value: V) -> some View {
        editElements { element in
            guard element.style("--motion") == nil else { return }
            element.classes += " animated"
            element.style("--motion", animation.map { "\($0.duration.css)s \($0.curve)" } ?? "0s")
        }
    }
}
