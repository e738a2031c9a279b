import Foundation

/// The endless sequence of intervals, from one moment on, within which time alone changes nothing. An interval ends at
/// one of the given times of day or instants, at the end of a Day, or where the UTC offset changes.
package struct Transitions: Sequence, IteratorProtocol {
    private var current: Moment
    private let instants: [Date]
    private let times: (Moment) -> [ClockTime]

    /// - Parameter times: Returns the times of day at which the interval that starts at a moment can end.
    package init(from start: Moment, instants: [Date] = [], times: @escaping (Moment) -> [ClockTime] = { _ in [] }) {
        (current, self.instants, self.times) = (start, instants.filter { $0 > start.instant }, times)
    }

    package mutating func next() -> (start: Moment, end: Moment)? {
        let start = current
        let boundary = start.next(stoppingAt: times(start))
        let instant = instants.filter { $0 > start.instant && $0 < boundary.instant }.min()
        current = instant.map(start.calendar.moment(at:)) ?? boundary
        return (start, current)
    }
}

extension Moment {
    /// The first moment of a later Day.
    package var nextDayStart: Moment { Transitions(from: self).first { $0.end.day > day }?.end ?? self }
}
