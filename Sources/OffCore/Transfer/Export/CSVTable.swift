import Foundation
import OffFoundation
import OffRules
import OffStorage

/// A kind of record that can be exported as CSV.
package enum CSVTable: String, CaseIterable, Sendable {
    case checkIns = "check-ins"
    case usage = "usage"
    case pauses = "pauses"
    case moods = "moods"

    package var name: String { self == .usage ? "Measured use" : rawValue.sentenceCased }

    package func data(for records: Records, at now: Moment) -> Data {
        switch self {
        case .checkIns: Self.makeCheckInsDocument(in: records, at: now).data
        case .usage: Self.makeUsageDocument(in: records).data
        case .pauses: Self.makePausesDocument(in: records, at: now).data
        case .moods: Self.makeMoodsDocument(in: records).data
        }
    }

    private static func makeCheckInsDocument(in records: Records, at now: Moment) -> CSVDocument {
        let dayHistory = DayHistory(records, at: now)
        let usage = Dictionary(grouping: records.usage, by: \.day)
        let moods = records.moods.byID
        let ratings = Attribute.allCases.map(\.rawValue)
        var document = CSVDocument(
            ["day", "state", "plan", "adherence"] + ratings + [
                "urgeLevel", "minutes", "mood", "note", "measurementWrong", "measured", "beyondMinutes",
            ])
        for checkIn in records.checkIns.sorted(by: { $0.day < $1.day }) {
            let day = checkIn.day
            let (status, usageSummary) = (dayHistory.status(of: day), dayHistory.usageSummary(of: day))
            var cells = [day.description, status.state.rawValue, dayHistory.plans.plan(on: day)?.name]
            cells.append(checkIn.adherence?.rawValue)
            cells += Attribute.allCases.map { checkIn.ratings[$0]?.rawValue.description }
            cells.append(checkIn.urgeLevel?.rawValue)
            cells.append(
                (usage[day] ?? (dayHistory.isWatched(day) ? [] : nil)).map { formatNumber(UsageSpan.minutes(in: $0)) })
            cells.append(moods[day].map { formatNumber($0.value) })
            cells += [checkIn.note, checkIn.measurementWrong ? "true" : nil, status.measured?.rawValue]
            document.add(cells + [status.measured == nil ? nil : usageSummary.map { formatNumber($0.overrunMinutes) }])
        }
        return document
    }

    private static func makeUsageDocument(in records: Records) -> CSVDocument {
        var document = CSVDocument(["day", "app", "minutes", "opens", "estimated"])
        for appUsage in AppUsage.aggregate(records.usage) {
            document.add([
                "\(appUsage.day)", "\(appUsage.app)", formatNumber(appUsage.minutes), "\(appUsage.opens)",
                "\(appUsage.isEstimated)",
            ])
        }
        return document
    }

    private static func makePausesDocument(in records: Records, at now: Moment) -> CSVDocument {
        var document = CSVDocument(["day", "time", "app", "need", "outcome", "walkedAway"])
        let urges = records.urges.sorted { $0.at < $1.at }
        for (urge, settled) in zip(urges, urges.resolvingOutcomes(using: records.usage, at: now.instant)) {
            let dateCells = ["\(urge.day)", "\(now.calendar.moment(at: urge.at).time)"]
            let outcomes = [urge.outcome.rawValue, "\(settled.outcome == .resisted)"]
            document.add(dateCells + [urge.app?.description, urge.need?.rawValue] + outcomes)
        }
        return document
    }

    private static func makeMoodsDocument(in records: Records) -> CSVDocument {
        var document = CSVDocument(["day", "mood", "source"])
        for mood in records.moods.sorted(by: { $0.day < $1.day }) {
            document.add(["\(mood.day)", formatNumber(mood.value), mood.source])
        }
        return document
    }

    private static func formatNumber(_ value: Double) -> String { ((value * 100).rounded() / 100).description }
}
