/// The 64-bit FNV-1a hash. Unlike `Hasher`, it is stable across processes and fast on short input.
package struct FNV1a {
    package private(set) var value: UInt64 = 0xCBF2_9CE4_8422_2325

    package init() {}

    package mutating func add(_ data: Data) {
        data.withUnsafeBytes { for byte in $0 { add(byte) } }
    }

    mutating func add(_ text: String) {
        var text = text
        text.withUTF8 { for byte in $0 { add(byte) } }
        add(0)
    }

    private mutating func add(_ byte: UInt8) {
        value = (value ^ UInt64(byte)) &* 0x100_0000_01B3
    }
}
