/// A set of time intervals in milliseconds since 1970. The ranges are sorted, non-empty and non-adjacent.
package struct TimeSet: Equatable, Sendable {
    package private(set) var ranges: [Range<Int>] = []

    /// Creates a set from `ranges` in any order, merging those that overlap.
    package init(_ ranges: [Range<Int>] = []) {
        for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) where !range.isEmpty {
            if let last = self.ranges.last, range.lowerBound <= last.upperBound {
                self.ranges[self.ranges.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
            } else {
                self.ranges.append(range)
            }
        }
    }

    package var isEmpty: Bool { ranges.isEmpty }
    package var milliseconds: Int { ranges.reduce(0) { $0 + $1.count } }

    package func union(_ other: TimeSet) -> TimeSet { TimeSet(ranges + other.ranges) }
    package func subtracting(_ other: TimeSet) -> TimeSet { TimeSet(ranges.flatMap(other.gaps(in:))) }
    package func intersection(_ other: TimeSet) -> TimeSet { subtracting(subtracting(other)) }

    package func overlaps(_ range: Range<Int>) -> Bool {
        ranges(endingAfter: range.lowerBound).first?.overlaps(range) == true
    }

    /// The parts of `range` that this set does not cover.
    package func gaps(in range: Range<Int>) -> [Range<Int>] {
        var gaps: [Range<Int>] = []
        var start = range.lowerBound
        for covered in ranges(endingAfter: start) {
            guard covered.lowerBound < range.upperBound else { break }
            if start < covered.lowerBound { gaps.append(start..<covered.lowerBound) }
            start = covered.upperBound
        }
        if start < range.upperBound { gaps.append(start..<range.upperBound) }
        return gaps
    }

    private func ranges(endingAfter instant: Int) -> ArraySlice<Range<Int>> {
        var (low, high) = (0, ranges.count)
        while low < high {
            let middle = (low + high) / 2
            if ranges[middle].upperBound > instant { high = middle } else { low = middle + 1 }
        }
        return ranges[low...]
    }
}
