import Foundation
import OffFoundation

/// Compares a trial's assignment with random reassignments. docs/evidence.md describes the method.
///
/// The regression only increases power. Randomisation controls the error rate for any distribution of ratings.
package enum RandomisationTest {
    package struct Observation {
        package let day: Day
        package let value: Double
        package let pair: Int
        package let isStricter: Bool

        package init(day: Day, value: Double, pair: Int, isStricter: Bool) {
            self.day = day
            self.value = value
            self.pair = pair
            self.isStricter = isStricter
        }
    }

    private static let correlation = 0.4
    private static let permutationCount = 4000
    private static let errorRate = 0.05
    /// A sum of squares below this value is treated as rounding error.
    private static let epsilon = 1e-9

    /// Returns the stricter-minus-usual difference and the interval of shifts that the test does not reject, or `nil`
    /// if that interval is unbounded.
    /// - Parameter observations: In chronological order.
    package static func estimate(from observations: [Observation], pairs: Int) -> Estimate? {
        let adjust = makeAdjustment(for: observations.map(\.day))
        let values = adjust(observations.map(\.value))
        // Each pair's component of the regressor. Swapping a pair's periods negates its component.
        let parts = (0..<pairs).map { pair in
            adjust(observations.map { $0.pair != pair ? 0 : $0.isStricter ? 0.5 : -0.5 })
        }
        let products = parts.map { part in parts.map { dotProduct(part, $0) } }
        let assignmentProducts = products.map { $0.reduce(0, +) }
        let squares = assignmentProducts.reduce(0, +)
        guard squares > epsilon else { return nil }
        let valueProducts = parts.map { dotProduct($0, values) }
        let difference = valueProducts.reduce(0, +) / squares
        let residualProducts = zip(valueProducts, assignmentProducts).map { $0 - difference * $1 }

        // The standardised coefficient is linear in the shift, so each permutation is at least as extreme as the actual
        // assignment on one interval of shifts around the difference. The actual assignment's interval is unbounded.
        var (lowerOffsets, upperOffsets) = ([Double.infinity], [Double.infinity])
        var rng = SeededRandom(seed: 1)
        for _ in 0..<permutationCount {
            var swapped = rng.next() & (1 << UInt64(pairs) - 1)
            var (residual, crossProduct, permutedSquares) = (0.0, squares, squares)
            while swapped != 0 {
                let pair = swapped.trailingZeroBitCount
                swapped &= swapped - 1
                residual -= 2 * residualProducts[pair]
                crossProduct -= 2 * assignmentProducts[pair]
                permutedSquares +=
                    4 * (products[pair][pair] - assignmentProducts[pair] + sum(of: products[pair], at: swapped) * 2)
            }
            let scale = (max(0, permutedSquares) * squares).squareRoot()
            let isDegenerate = permutedSquares < epsilon || scale - abs(crossProduct) < epsilon
            let (first, second) = (residual / (crossProduct + scale), residual / (crossProduct - scale))
            lowerOffsets.append(isDegenerate ? .infinity : -min(first, second))
            upperOffsets.append(isDegenerate ? .infinity : max(first, second))
        }
        let rank = permutationCount - Int(errorRate * Double(permutationCount + 1))
        let (low, high) = (difference - lowerOffsets.sorted()[rank], difference + upperOffsets.sorted()[rank])
        guard low.isFinite, high.isFinite else { return nil }
        return Estimate(
            difference: difference.roundedToFourDecimals, low: low.roundedToFourDecimals,
            high: high.roundedToFourDecimals)
    }

    /// Returns a function that removes autocorrelation, the mean, the weekend effect and a linear trend from a series.
    private static func makeAdjustment(for days: [Day]) -> ([Double]) -> [Double] {
        let lagCorrelations = [0] + zip(days, days.dropFirst()).map { pow(correlation, Double($1 - $0)) }
        func adjusted(_ series: [Double], for terms: [[Double]]) -> [Double] {
            let whitened = zip(lagCorrelations, zip(series, [0] + series)).map { weight, values in
                (values.0 - weight * values.1) / (1 - weight * weight).squareRoot()
            }
            return terms.reduce(whitened) { remainder, term in
                let coefficient = dotProduct(remainder, term) / dotProduct(term, term)
                return zip(remainder, term).map { $0 - coefficient * $1 }
            }
        }
        let covariates: [[Double]] = [
            days.map { _ in 1 }, days.map { $0.weekday.isWeekend ? 1 : 0 }, days.map { Double($0 - days[0]) },
        ]
        let terms: [[Double]] = covariates.reduce([]) { terms, series in
            let term = adjusted(series, for: terms)
            return dotProduct(term, term) > epsilon ? terms + [term] : terms
        }
        return { adjusted($0, for: terms) }
    }

    private static func dotProduct(_ first: [Double], _ second: [Double]) -> Double {
        var (total, index) = (0.0, first.count)
        while index > 0 {
            index -= 1
            total += first[index] * second[index]
        }
        return total
    }

    /// - Parameter bits: A bit mask of the indices to sum.
    private static func sum(of values: [Double], at bits: UInt64) -> Double {
        var (total, bits) = (0.0, bits)
        while bits != 0 {
            total += values[bits.trailingZeroBitCount]
            bits &= bits - 1
        }
        return total
    }
}
