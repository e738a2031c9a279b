import Foundation
import OffFoundation

/// The sums of products for `DailyRegression`, grouped by the gap to the previous observation.
///
/// They are computed in one pass, so the cost of evaluating a correlation does not grow with the number of Days.
struct LaggedProducts {
    struct Fit {
        let difference: Double
        /// The residual sum of squares of the group term after regression on the other terms.
        let groupWeight: Double
        /// The sum of squared errors.
        let residual: Double
        let degreesOfFreedom: Int
        /// Minus twice the restricted log likelihood, up to a constant.
        let deviance: Double
    }

    /// Three row-major square matrices of products: current × current, current × previous, and previous × previous.
    private struct Sums {
        /// The Days since the previous observation, or `nil` for the first one.
        let gap: Int?
        var days = 0.0
        var currentProducts = [Double](repeating: 0, count: size * size)
        var crossProducts = [Double](repeating: 0, count: size * size)
        var previousProducts = [Double](repeating: 0, count: size * size)
    }

    /// The columns are constant, weekend, trend, group and value.
    private static let size = 5
    private static let group = 3
    private static let value = 4

    private var sums: [Sums] = []
    private let count: Int

    init(_ observations: [DailyRegression.Observation]) {
        count = observations.count
        guard let first = observations.first?.day else { return }
        var previous: (day: Day, row: [Double])?
        for observation in observations {
            let day = observation.day
            let row: [Double] = [
                1, day.weekday.isWeekend ? 1 : 0, Double(day - first) / 100, observation.isInGroup ? 1 : 0,
                observation.value,
            ]
            add(row, after: previous?.row ?? row, gap: previous.map { day - $0.day })
            previous = (day, row)
        }
    }

    /// Fits by generalised least squares. Returns `nil` if the group is collinear with the other terms.
    func fit(correlation: Double) -> Fit? {
        let (size, group, value) = (Self.size, Self.group, Self.value)
        var matrix = [Double](repeating: 0, count: size * size)
        var logDeterminants = 0.0
        for sum in sums {
            let lagCorrelation = sum.gap.map { pow(correlation, Double($0)) } ?? 0
            let innovationVariance = 1 - lagCorrelation * lagCorrelation
            logDeterminants += sum.days * log(innovationVariance)
            for cell in matrix.indices {
                let lagged = sum.crossProducts[cell] - lagCorrelation * sum.previousProducts[cell]
                matrix[cell] += (sum.currentProducts[cell] - lagCorrelation * lagged) / innovationVariance
            }
        }

        var degreesOfFreedom = count
        for column in 0...group {
            let pivot = matrix[column * size + column]
            // Skips a collinear term, such as the weekend under a weekday-only plan.
            guard pivot > 1e-7 else {
                if column == group { return nil }
                continue
            }
            degreesOfFreedom -= 1
            logDeterminants += log(pivot)
            for row in (column + 1)..<size {
                let factor = matrix[row * size + column] / pivot
                for other in (column + 1)..<size {
                    matrix[row * size + other] -= factor * matrix[column * size + other]
                }
            }
        }
        let weight = matrix[group * size + group]
        let residual = max(1e-12, matrix[value * size + value])
        return Fit(
            difference: matrix[group * size + value] / weight, groupWeight: weight, residual: residual,
            degreesOfFreedom: degreesOfFreedom, deviance: Double(degreesOfFreedom) * log(residual) + logDeterminants)
    }

    private mutating func add(_ row: [Double], after previous: [Double], gap: Int?) {
        let index = sums.firstIndex { $0.gap == gap } ?? sums.count
        if index == sums.count { sums.append(Sums(gap: gap)) }
        sums[index].days += 1
        for cell in 0..<(Self.size * Self.size) {
            let (left, right) = cell.quotientAndRemainder(dividingBy: Self.size)
            sums[index].currentProducts[cell] += row[left] * row[right]
            sums[index].crossProducts[cell] += row[left] * previous[right] + previous[left] * row[right]
            sums[index].previousProducts[cell] += previous[left] * previous[right]
        }
    }
}
