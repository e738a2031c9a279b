import Foundation

/// Student's t distribution.
package struct StudentT: Sendable {
    private let degrees: Int

    package init(degreesOfFreedom: Int) { degrees = max(1, degreesOfFreedom) }

    /// Returns the two-sided critical value for the significance level `errorRate`.
    package func criticalValue(errorRate: Double) -> Double {
        var (low, high) = (0.0, Double.pi / 2)
        for _ in 0..<36 {
            let middle = (low + high) / 2
            if coverage(angle: middle) < 1 - errorRate { low = middle } else { high = middle }
        }
        return tan(high) * Double(degrees).squareRoot()
    }

    /// Returns P(|T| ≤ t) for t = tan(angle) × √degrees. For integer degrees of freedom this is a finite series, so it
    /// needs no incomplete beta function.
    private func coverage(angle: Double) -> Double {
        let isOdd = !degrees.isMultiple(of: 2)
        let cosine = cos(angle)
        var (sum, term, power) = (0.0, isOdd ? cosine : 1, isOdd ? 1 : 0)
        while power <= degrees - 2 {
            sum += term
            term *= cosine * cosine * Double(power + 1) / Double(power + 2)
            power += 2
        }
        return isOdd ? 2 / .pi * (angle + sin(angle) * sum) : sin(angle) * sum
    }
}
