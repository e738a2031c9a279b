import OffFoundation

/// The retention policy. It counts backups instead of elapsed days, so inactivity or a wrong clock deletes none.
struct BackupRotation {
    static let days = 7
    static let weeklyBackupCount = 4
    static let monthlyBackupCount = 6
    static let safeguardDayCount = 5

    let calendar: DayCalendar

    /// Returns the backups to delete. Manual backups and the most recent backup are always retained.
    func findExpiredBackups(among backups: [BackupSnapshot]) -> [BackupSnapshot] {
        let backups = backups.latestFirst
        guard let latest = backups.first else { return [] }
        // Backups dated after `latest` indicate a clock error. Each partition has its own quota, so neither evicts the
        // other.
        let partitions = Dictionary(grouping: backups) { $0.madeAt > latest.madeAt }
        let retained = Set(partitions.values.flatMap(selectRetainedBackups) + [latest])
        return backups.filter { $0.reason != .manual && !retained.contains($0) }
    }

    private func selectRetainedBackups(among backups: [BackupSnapshot]) -> [BackupSnapshot] {
        let daily = backups.filter { $0.reason == .daily }
        var retained = selectLatest(of: daily, inEach: \.self, count: Self.days)
        retained += selectLatest(of: daily, inEach: \.monday, count: Self.weeklyBackupCount)
        retained += selectLatest(of: daily, inEach: \.month, count: Self.monthlyBackupCount)
        // All safeguard backups of a day are retained: after repeated restores, only the first has the latest records.
        for reason in [BackupSnapshot.Reason.beforeRestore, .beforeRemoval] {
            let safeguards = backups.filter { $0.reason == reason }
            let days = selectLatest(of: safeguards, inEach: \.self, count: Self.safeguardDayCount).map(day)
            retained += safeguards.filter { days.contains(day(of: $0)) }
        }
        return retained
    }

    /// Returns the most recent backup in each of the last `count` periods that have one.
    private func selectLatest<Period: Hashable>(
        of backups: [BackupSnapshot], inEach period: (Day) -> Period, count: Int
    )
        -> [BackupSnapshot]
    {
        var seenPeriods: Set<Period> = []
        let latestPerPeriod = backups.filter { seenPeriods.insert(period(day(of: $0))).inserted }
        return Array(latestPerPeriod.sorted { $0.madeAt > $1.madeAt }.prefix(count))
    }

    private func day(of backup: BackupSnapshot) -> Day { calendar.moment(at: backup.madeAt).day }
}
