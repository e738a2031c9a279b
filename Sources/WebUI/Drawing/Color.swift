public struct Color: ShapeStyle, Hashable {
    private let red: Double
    private let green: Double
    private let blue: Double
    private let alpha: Double

    public init(red: Double, green: Double, blue: Double, opacity: Double = 1) {
        self.red = red
        self.green = green
        self.blue = blue
        alpha = opacity
    }

    public init(white: Double, opacity: Double = 1) {
        self.init(red: white, green: white, blue: white, opacity: opacity)
    }

    public static let clear = Color(white: 0, opacity: 0)
    public static let black = Color(white: 0)
    public static let white = Color(white: 1)

    public func opacity(_ opacity: Double) -> Color {
        Color(red: red, green: green, blue: blue, opacity: alpha * opacity)
    }

    public func _paint(in environment: EnvironmentValues) -> _Paint { _Paint(source: .color(self)) }

    var hex: String {
        func byte(_ channel: Double) -> Int { channel > 0 ? Int((min(channel, 1) * 255).rounded()) : 0 }
        let value = byte(red) << 24 | byte(green) << 16 | byte(blue) << 8 | byte(alpha)
        let digitCount = alpha < 1 ? 8 : 6
        // Writes the bytes directly, because concatenating a string per channel would cost more than laying out the
        // view.
        return String(unsafeUninitializedCapacity: digitCount + 1) { text in
            text[0] = UInt8(ascii: "#")
            for index in 1...digitCount {
                let digit = UInt8(value >> (32 - 4 * index) & 0xF)
                text[index] = digit < 10 ? UInt8(ascii: "0") + digit : UInt8(ascii: "a") + digit - 10
            }
            return digitCount + 1
        }
    }
}

extension Color: View {
    public var body: some View { Rectangle().fill(self) }
}

extension ShapeStyle where Self == Color {
    public static var clear: Color { Color.clear }
    public static var black: Color { Color.black }
    public static var white: Color { Color.white }
}
