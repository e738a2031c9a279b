import Foundation

/// A SplitMix64 generator, which makes samples, simulations and property tests reproducible from a seed.
package struct SeededRandom: RandomNumberGenerator, Sendable {
    private var state: UInt64

    package init(seed: UInt64) { state = seed }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
        return mixed ^ (mixed >> 31)
    }

    package mutating func nextBool(_ probability: Double) -> Bool {
        Double.random(in: 0..<1, using: &self) < probability
    }
    package mutating func number(in range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
    /// Returns a random element of `options`, which must not be empty.
    package mutating func pick<Option>(_ options: [Option]) -> Option { options[number(in: 0...(options.count - 1))] }

    /// Returns a sample from the standard normal distribution.
    package mutating func normal() -> Double {
        let radius = (-2 * log(1 - Double.random(in: 0..<1, using: &self))).squareRoot()
        return radius * cos(2 * .pi * Double.random(in: 0..<1, using: &self))
    }

    package mutating func recordID() -> RecordID {
        RecordID(uuid: UUID(uuid: unsafeBitCast((next(), next()), to: uuid_t.self)))
    }
}
