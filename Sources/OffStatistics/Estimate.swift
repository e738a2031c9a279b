/// A difference in rating points, with its confidence interval.
package struct Estimate: Equatable, Sendable {
    package let difference: Double
    package let low: Double
    package let high: Double

    package init(difference: Double, low: Double, high: Double) {
        self.difference = difference
        self.low = low
        self.high = high
    }
}
