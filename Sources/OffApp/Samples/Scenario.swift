import Foundation
import OffCore
import OffFoundation
import OffRules
import OffStorage

/// A named data fixture for previews, the demo and tests.
package enum Scenario: String, CaseIterable, Sendable {
    case newcomer = "newcomer"
    case firstDay = "firstDay"
    case threeDaysIn = "threeDaysIn"
    case afterBrokenDay = "afterASlip"
    case daysToConfirm = "daysToConfirm"
    case changePending = "changePending"
    case onABreak = "onABreak"
    case severalRules = "severalRules"
    case inATrial = "inATrial"
    case afterATrial = "afterATrial"
    case fourMonthsIn = "fourMonthsIn"
    case tenYearsIn = "tenYearsIn"

    /// Generates the records up to `now`. The result is deterministic for a given `now`.
    package func records(at now: Moment) -> Records {
        guard let historyDayCount else { return Records() }
        var generator = SampleDataGenerator(days: historyDayCount, until: now)
        switch self {
        case .afterBrokenDay: generator.addBrokenDay()
        case .daysToConfirm: generator.records.checkIns.removeAll { $0.day >= now.day - 4 }
        case .changePending: generator.addPendingChange()
        case .severalRules: generator.addMultipleRules()
        case .onABreak: generator.records.breaks = [BreakSnapshot(from: now.day - 1, through: now.day + 4)]
        case .inATrial: generator.addTrial(from: now.day - 17)
        case .afterATrial: generator.addTrial(from: now.day - 58)
        default: break
        }
        return generator.records
    }

    /// Returns a small data set with at least one record of every kind.
    package static func makeRecordsOfEveryKind(at now: Moment) throws -> Records {
        var records = Scenario.onABreak.records(at: now)
        records.settings = [try SettingSnapshot(.appearance, .dark, updatedAt: now.instant)]
        records.moods = [MoodSnapshot(day: now.day - 1, value: 10.0 / 3, source: "daylio", updatedAt: now.instant)]
        records.quietTimes = [QuietTime(start: now.instant - 7200, end: now.instant - 3600)]
        records.ruleSets = [PlanTimeline(records).makeRuleSet(on: now.day - 2, evidence: .sameDay)].compactMap(\.self)
        records.trials = Scenario.afterATrial.records(at: now).trials
        records.insights = [InsightSnapshot(week: now.day.monday - 7, text: "A steady week.", generatedBy: "off")]
        return records
    }

    /// Returns mock storage that contains the records of this scenario.
    package func storage(clock: any WallClock) -> Storage {
        .mock(MockDatabase(records(at: DayCalendar(zone: clock.zone).moment(at: clock.now))))
    }

    /// The number of Days of data before today, or `nil` for no data.
    private var historyDayCount: Int? {
        switch self {
        case .newcomer: nil
        case .firstDay: 0
        case .threeDaysIn: 3
        case .afterBrokenDay, .daysToConfirm, .changePending, .onABreak, .severalRules: 24
        case .inATrial, .afterATrial, .fourMonthsIn: 122
        case .tenYearsIn: 3652
        }
    }
}
