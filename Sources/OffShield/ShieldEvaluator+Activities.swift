import Foundation

/// Twenty rules can have hundreds of edges a Day, and iOS takes 20 activities. So only the coming edges are registered,
/// and each call moves them on. With the daily one, the count and two for travel, that makes 16, and 17 while an
/// obsolete activity is retained by its own callback.
extension ShieldEvaluator {
    static let countPrefix = "count "
    /// The number of consecutive callbacks that iOS can drop before only the daily activity remains.
    private static let maximumEdgeCount = 12
    /// iOS calls back only for an interval in which the phone is used, so each lasts almost the maximum of one week
    /// from its edge. This also keeps a short pass or window above the minimum of 15 minutes.
    private static let activityDurationSeconds: TimeInterval = 6 * 86_400

    /// Returns the activities to register, in descending priority.
    func activities() -> [ShieldActivity] {
        guard !table.targets.isEmpty else { return [] }
        let edges = upcomingEdges().map { Self.makeActivity("edge", from: $0, zone: .gmt) }
        return edges + wallActivities() + [makeCountActivity(), makeDailyActivity()].compactMap(\.self)
    }

    /// Returns the thresholds that the elapsed time allows. iOS has reported limits spuriously at a Day's first unlock,
    /// so the others are neither registered nor accepted yet.
    func thresholds() -> [ShieldActivity.Threshold] {
        let elapsed = now.instant.timeIntervalSince(clock.start(of: now.day))
        return limits().filter { Double($0.minutes * 60) <= elapsed }
    }

    private func limits() -> [ShieldActivity.Threshold] {
        var names: Set<String> = []
        return table.slots(on: now.day).compactMap { rule, hours in
            let targets = rule.targets.filter { table.isActive($0, on: now.day) }.map { table.targets[$0] }
                .filter { !$0.tokens.isEmpty }
            // A threshold without tokens would count all usage of the phone.
            guard let minutes = rule.minutesLeft, hours.isEverOpen, !targets.isEmpty, !isSpent(rule) else { return nil }
            let tokens = targets.flatMap(\.tokens)
            let name = "\(now.day) \(minutes) \(Self.computeDigest(tokens.map(\.data)))"
            guard names.insert(name).inserted else { return nil }
            return ShieldActivity.Threshold(
                name: name, tokens: Set(tokens), minutes: minutes, scopes: Set(targets.map(\.scope)))
        }
    }

    private func makeCountActivity() -> ShieldActivity? {
        let thresholds = thresholds()
        guard !thresholds.isEmpty else { return nil }
        let (start, end) = (clock.start(of: now.day), clock.start(of: now.day + 1))
        let hash = Self.computeDigest(thresholds.map { Data($0.name.utf8) })
        return ShieldActivity(
            name: "\(Self.countPrefix)\(Int(start.timeIntervalSince1970)) \(hash)",
            start: Self.components(start, zone: .gmt), end: Self.components(end, zone: .gmt), thresholds: thresholds)
    }

    /// Returns a repeating activity that restarts the callbacks after the phone has been unused for a week.
    private func makeDailyActivity() -> ShieldActivity {
        func time(_ minutes: Int) -> DateComponents { DateComponents(hour: minutes / 60 % 24, minute: minutes % 60) }
        let start = now.rulePeriod.dayStart
        return ShieldActivity(
            name: "daily \(start)", start: time(start), end: time(start + ShieldClock.minutesPerDay - 1), repeats: true)
    }

    /// Extensions are not notified of zone changes. A zone change across an edge triggers a callback by leaving the
    /// first of these activities or entering the second.
    private func wallActivities() -> [ShieldActivity] {
        guard now.rulePeriod.zone == nil else { return [] }
        let edges = edges(on: now.day)
        return [edges.last { $0 <= now.minute }, edges.first { $0 > now.minute }].compactMap(\.self).map {
            Self.makeActivity(
                "wall", from: Date(timeIntervalSince1970: Double(now.wallMinutes - now.minute + $0) * 60), zone: nil)
        }
    }

    private func upcomingEdges() -> [Date] {
        var edges: [Date] = []
        var (reading, minutes) = (now, self.edges(on: now.day))
        while edges.count < Self.maximumEdgeCount {
            let minute = minutes.first { $0 > reading.minute } ?? ShieldClock.minutesPerDay
            let next = clock.read(reading.instant(after: minute - reading.minute))
            if next.day != reading.day { minutes = self.edges(on: next.day) }
            edges.append(next.instant)
            reading = next
        }
        let dayStart = clock.start(of: now.day)
        edges += limits().map { dayStart + Double($0.minutes * 60) }
        // Also adds the next whole minute, in case iOS ignores the seconds and calls back early.
        for end in (table.quiet + table.passes).flatMap({ [$0.start, $0.end] }) where end > now.instant {
            edges += [1, 60].map { Date(timeIntervalSince1970: (end.timeIntervalSince1970 / $0).rounded(.up) * $0) }
        }
        return Array(Set(edges).filter { $0 > now.instant }.sorted().prefix(Self.maximumEdgeCount))
    }

    private func edges(on day: Int) -> [Int] {
        Set(table.slots(on: day).flatMap(\.hours.edges) + [0, ShieldClock.minutesPerDay]).sorted()
    }

    private static func makeActivity(_ kind: String, from start: Date, zone: TimeZone?) -> ShieldActivity {
        ShieldActivity(
            name: "\(kind) \(Int(start.timeIntervalSince1970))", start: components(start, zone: zone),
            end: components(start + activityDurationSeconds, zone: zone))
    }

    /// Sets the Gregorian calendar explicitly, because the device's calendar may number years differently.
    private static func components(_ instant: Date, zone: TimeZone?) -> DateComponents {
        var components = utcCalendar.dateComponents([.year, .month, .day, .hour, .minute, .second], from: instant)
        components.calendar = Calendar(identifier: .gregorian)
        components.timeZone = zone
        return components
    }

    private static let utcCalendar = {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = .gmt
        return calendar
    }()

    /// Returns an FNV-1a hash, because Swift's `Hasher` is seeded per process.
    private static func computeDigest(_ parts: [Data]) -> String {
        var hash: UInt64 = 0xCBF2_9CE4_8422_2325
        for part in parts {
            part.withUnsafeBytes { for byte in $0 { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01B3 } }
        }
        return String(hash, radix: 36)
    }
}
