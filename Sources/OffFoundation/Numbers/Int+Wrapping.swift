extension Int {
    /// Divides by `divisor`, rounding toward negative infinity.
    func flooredQuotient(by divisor: Int) -> Int { (self - wrapped(to: divisor)) / divisor }

    /// Returns the remainder in `0..<modulus`, even for a negative value.
    func wrapped(to modulus: Int) -> Int { (self % modulus + modulus) % modulus }
}
