import Foundation
import OffFoundation

/// Fits value = group + weekend + linear trend, with AR(1) errors.
///
/// It is a Prais–Winsten fit, with the correlation raised to the power of the gap across missing Days. The correlation
/// is estimated by restricted maximum likelihood, because an estimate from the residuals is biased low and makes the
/// interval too narrow.
package struct DailyRegression: Sendable {
    package struct Observation: Sendable {
        package let day: Day
        package let value: Double
        package let isInGroup: Bool

        package init(day: Day, value: Double, isInGroup: Bool) {
            self.day = day
            self.value = value
            self.isInGroup = isInGroup
        }
    }

    /// The variance of rounding to integer ratings, which applies even if all ratings are equal.
    private static let minimumVariance = 1.0 / 12

    /// The estimated coefficient of the group term.
    package let difference: Double
    package let standardError: Double
    package let degreesOfFreedom: Int
    package let correlation: Double

    /// `observations` must be in order, with one per Day. Returns `nil` if the group is collinear with the other terms,
    /// such as when the broken Days are exactly the weekends.
    package init?(_ observations: [Observation]) {
        let products = LaggedProducts(observations)
        guard let ordinaryFit = products.fit(correlation: 0), ordinaryFit.degreesOfFreedom > 1 else { return nil }
        let isExact = ordinaryFit.residual < 1e-6
        correlation = isExact ? 0 : Self.findMinimum(in: -0.5...0.98) { products.fit(correlation: $0)?.deviance }
        guard let fit = products.fit(correlation: correlation) else { return nil }
        difference = fit.difference
        // Estimating the correlation from the same data costs one degree of freedom and inflates the variance. In
        // simulation, this factor gives one month of data the same coverage as three.
        let variance =
            max(Self.minimumVariance, fit.residual / Double(fit.degreesOfFreedom))
            * (1 + 2 / Double(fit.degreesOfFreedom))
        standardError = (variance / fit.groupWeight).squareRoot()
        degreesOfFreedom = fit.degreesOfFreedom - 1
    }

    /// Minimizes `cost` by golden-section search, to a tolerance of about 0.001.
    private static func findMinimum(in range: ClosedRange<Double>, of cost: (Double) -> Double?) -> Double {
        let ratio = (5.0.squareRoot() - 1) / 2
        var (near, far) = (range.lowerBound, range.upperBound)
        var best = near + ratio * (far - near)
        var minimumCost = cost(best) ?? .infinity
        for _ in 0..<16 {
            let next = near + far - best
            let nextCost = cost(next) ?? .infinity
            if nextCost < minimumCost {
                (far, best, minimumCost) = (best, next, nextCost)
            } else {
                (near, far) = (far, next)
            }
        }
        return best
    }
}
