import OffCore
import OffInsight

extension BootstrapManager {
    /// Sends the reminders that are due. A long-running host calls it after each `tick`.
    package func sendDueReminders(_ managers: AppManagers) async {
        // Today's check-in may be in unreadable data, or may not have synced yet after a wake from sleep.
        guard error == nil, managers.sync?.isCatchingUp != true else { return }
        await managers.reminder?.sendDue(
            hasCheckedIn: managers.checkIn.hasCheckedInToday && !managers.stats.isTodayPending,
            newInsightWeek: managers.insight.unreadWeek,
            at: managers.clock.now)
    }
}
