/// A shape style resolved for one colour scheme.
public struct _Paint: Sendable {
    enum Source: Sendable {
        case color(Color)
        case css(String)
    }

    let source: Source

    var css: String {
        switch source {
        case .color(let color): color.hex
        case .css(let css): css
        }
    }

    func opacity(_ opacity: Double) -> _Paint {
        switch source {
        case .color(let color): _Paint(source: .color(color.opacity(opacity)))
        case .css(let css): _Paint(source: .css("color-mix(in srgb,\(css) \(opacity.percent),transparent)"))
        }
    }
}

/// A style resolved for both colour schemes, so that the first response is correct before the scheme is known.
struct ResolvedPaint {
    let color: String

    static let currentColor = ResolvedPaint(color: "currentColor")
}

extension ResolvedPaint {
    init(_ style: some ShapeStyle, in environment: EnvironmentValues) {
        var environment = environment
        environment.colorScheme = .light
        let light = style._paint(in: environment).css
        environment.colorScheme = .dark
        let dark = style._paint(in: environment).css
        self.init(color: light == dark ? light : "light-dark(\(light),\(dark))")
    }
}
