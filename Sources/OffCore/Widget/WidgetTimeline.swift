import Foundation
import OffFoundation
import OffRules
import OffShield

/// The widget's entries for the next week. The app writes them on entering the background, because the widget cannot
/// open the database.
public struct WidgetTimeline: Codable, Sendable {
    private static let fileName = "glances"
    private static let days = 7
    /// Bounds the computation, because 20 rules can change state hundreds of times a Day. The timeline then ends early.
    private static let maximumStepCount = 120

    private var entries: [WidgetEntry] = []
    private let zone: String
    private let knownLimits: [ReachedLimit]

    /// - Parameter dayHistory: Returns the history with the given Day as today.
    package init(
        gate: Gate, dayHistory: (Day) -> DayHistory, knownLimits: [ReachedLimit], from now: Moment,
        in systemZone: TimeZone
    ) {
        (zone, self.knownLimits) = (systemZone.identifier, knownLimits)
        var streaks: [Day: Int] = [:]
        var forecastEnd = now.instant
        for (moment, end) in gate.statusTransitions(from: now).prefix(Self.maximumStepCount) {
            guard moment.day < now.day + Self.days else { break }
            let (status, day) = (PlanStatus(gate: gate, at: moment), moment.day)
            let dayHistory = dayHistory(day)
            streaks[day] = streaks[day] ?? Streak(dayHistory.months.lazy.flatMap(\.days)).current
            var entry = WidgetEntry(
                date: entries.last?.date ?? moment.instant, headline: status.headline, detail: status.detail,
                isClosed: status.reason.closes, streak: status.ruleStatuses.isEmpty ? nil : streaks[day],
                isCheckedIn: dayHistory.checkIn(on: day) != nil && dayHistory.status(of: day).state != .pending,
                day: day.number)
            if entry != entries.last {
                entry.date = moment.instant
                entries.append(entry)
            }
            forecastEnd = end.instant
        }
        entries.append(.unknown(from: forecastEnd))
    }

    package func save(in files: any ShieldFiles) throws {
        try files.write(JSONEncoder().encode(self), named: Self.fileName)
    }

    /// Returns at least one entry, starting with the one for `instant`. Stale entries are replaced with placeholders.
    public static func entries(in files: (any ShieldFiles)?, from instant: Date, zone: TimeZone) -> [WidgetEntry] {
        guard let files, let data = try? files.data(named: fileName),
            let timeline = try? JSONDecoder().decode(Self.self, from: data), timeline.zone == zone.identifier,
            let currentIndex = timeline.entries.lastIndex(where: { $0.date <= instant })
        else { return [.unknown(from: instant)] }
        let limits = (try? ShieldStore(files).reachedLimits()) ?? []
        let limitReachedDays = Set(limits.filter { !timeline.knownLimits.contains($0) }.map(\.day))
        return timeline.entries[currentIndex...].map { entry in
            var entry = entry
            if entry.day.map(limitReachedDays.contains) == true {
                (entry.headline, entry.detail, entry.isClosed) = (
                    "Limit reached", "Open Off to see what is closed.", true
                )
            }
            return entry
        }
    }

    private enum CodingKeys: String, CodingKey {
        case entries = "glances"
        case zone = "zone"
        case knownLimits = "knownLimits"
    }
}
