import OffFoundation
import OffTransfer

/// A habit in Loop Habit Tracker's data model, with Loop's rules for evaluating each day.
struct LoopHabit {
    /// The values of a Boolean habit. A numeric habit stores its amount multiplied by 1,000 instead.
    enum Code: Int, CaseIterable {
        case unknown = -1
        case no, notDue, done, skipped

        var exportedName: String {
            switch self {
            case .unknown: "unknown"
            case .no: "no"
            case .notDue: "yes_auto"
            case .done: "yes_manual"
            case .skipped: "skip"
            }
        }
    }

    let name: String
    /// The habit is due `times` times in every `days` days.
    var frequency = (times: 1, days: 1)
    var isNumeric = false
    var target: (amount: Double, isAtMost: Bool)?
    var values: [Day: Int] = [:]

    /// Converts `habits`, and numbers duplicate names so that the user can select one.
    static func makePayload(_ habits: [LoopHabit]) -> ImportContents.Payload {
        var counts: [String: Int] = [:]
        return .habits(
            habits.map { habit in
                let name = habit.name.trimmed.isEmpty ? "Habit" : habit.name.trimmed
                let count = counts[name.matchKey, default: 0] + 1
                counts[name.matchKey] = count
                return Habit(name: count == 1 ? name : "\(name) (\(count))", marks: habit.marks)
            })
    }

    /// Adds the days that Loop's export marks as not due, because its database stores only explicit entries.
    mutating func addDaysNotDue() {
        guard !isNumeric, (1...366).contains(frequency.days), (1..<frequency.days).contains(frequency.times) else {
            return
        }
        let completedDays = values.filter { $0.value == Code.done.rawValue }.keys.sorted(by: >)
        var nextPeriodStart: Day?
        for (last, first) in zip(completedDays, completedDays.dropFirst(frequency.times - 1)) {
            let length = periodLength(from: first)
            guard last - first < length else { continue }
            // These completions cover one period. If it overlaps the next, it is shifted earlier but still includes
            // `last`.
            var end = first + (length - 1)
            if let nextPeriodStart, nextPeriodStart <= end { end = max(last, nextPeriodStart - 1) }
            let start = end - (length - 1)
            nextPeriodStart = start
            for day in start...end where (values[day] ?? Code.no.rawValue) <= Code.no.rawValue {
                values[day] = Code.notDue.rawValue
            }
        }
    }

    /// Loop treats a period of 30 or 31 days as a calendar month.
    private func periodLength(from day: Day) -> Int {
        (30...31).contains(frequency.days) ? (day + 1).month.days.count : min(max(frequency.days, 1), 366)
    }

    private func sumAmount(in days: ClosedRange<Day>) -> Double {
        days.compactMap { values[$0] }.filter { $0 > Code.skipped.rawValue }.reduce(0.0) { $0 + Double($1) } / 1000
    }

    /// Evaluates a `target` for a multi-day period. Every day of a period that reaches it is `done` or `rest`.
    private func computeMarks(reaching target: Double) -> [Day: Habit.Mark] {
        let entries = values.filter { $0.value >= 0 }
        guard let first = entries.keys.min(), let last = entries.keys.max() else { return [:] }
        var marks: [Day: Habit.Mark] = [:]
        for day in entries.keys {
            let length = periodLength(from: day)
            for period in [day...(day + (length - 1)), (day - (length - 1))...day] where sumAmount(in: period) >= target
            {
                for day in period.clamped(to: first...last) {
                    marks[day] = values[day, default: 0] > Code.skipped.rawValue ? .done : .rest
                }
            }
        }
        for (day, value) in entries where marks[day] == nil {
            // The last period is incomplete, so it is not marked as missed.
            marks[day] = value == Code.skipped.rawValue || last - day < periodLength(from: day) - 1 ? .rest : .missed
        }
        return marks
    }

    private var marks: [Day: Habit.Mark]? {
        guard isNumeric || values.values.contains(where: { $0 > Code.skipped.rawValue }) else {
            return values.compactMapValues { value in
                switch Code(rawValue: value) {
                case .done: .done
                case .no: .missed
                case .notDue, .skipped: .rest
                case .unknown, nil: nil
                }
            }
        }
        guard let target else { return nil }
        if frequency.days > 1, !target.isAtMost { return computeMarks(reaching: target.amount) }
        var marks: [Day: Habit.Mark] = [:]
        for (day, value) in values where value >= 0 {
            // The target applies to the period that ends on `day`.
            let amount = sumAmount(in: (day - (periodLength(from: day - 30) - 1))...day)
            let isMet = target.isAtMost ? amount <= target.amount : amount >= target.amount
            marks[day] = value == Code.skipped.rawValue ? .rest : isMet ? .done : .missed
        }
        return marks
    }
}
