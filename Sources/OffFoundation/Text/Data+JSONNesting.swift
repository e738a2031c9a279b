import Foundation

extension Data {
    /// How deep this UTF-8 JSON nests, and whether it ends inside a string, list or object.
    package var jsonNesting: (maximumDepth: Int, isTruncated: Bool) {
        var (depth, maximumDepth, isInString, isEscaped) = (0, 0, false, false)
        withUnsafeBytes { bytes in
            for byte in bytes {
                switch byte {
                case _ where isEscaped: isEscaped = false
                case UInt8(ascii: "\""): isInString.toggle()
                case _ where isInString: isEscaped = byte == UInt8(ascii: "\\")
                case UInt8(ascii: "["), UInt8(ascii: "{"): depth += 1
                case UInt8(ascii: "]"), UInt8(ascii: "}"): depth -= 1
                default: break
                }
                maximumDepth = Swift.max(maximumDepth, depth)
            }
        }
        return (maximumDepth, depth > 0 || isInString)
    }
}
