import Foundation
import OffFoundation

/// The last reminders that were sent on one channel.
struct ReminderLog: Equatable, Codable, Sendable {
    var lastDay: Day?
    var lastInsightWeek: Day?

    private enum CodingKeys: String, CodingKey {
        case lastDay = "lastDay"
        case lastInsightWeek = "lastInsightWeek"
    }
}

extension SettingKey where Value == [ReminderChannel: ReminderLog] {
    static let reminderLogs = device("reminderLogs")
}

/// A reminder that is scheduled with the operating system for later delivery.
package struct PlannedReminder: Equatable, Sendable {
    /// The local calendar date, so that the reminder fires at `time` in any time zone.
    package let date: Day
    package let time: ClockTime
    package let reminder: Reminder
}

/// Determines the due reminder: at most one per day, between the configured time and the end of the day.
///
/// Only today is considered, so missed days cause no backlog. It uses local time and `Day` values, so a time zone
/// change neither shifts nor repeats a reminder.
struct ReminderSchedule {
    let settings: ReminderSettings
    let hasCheckedIn: Bool
    /// The week of the unread insight, if any.
    let newInsightWeek: Day?
    let now: Moment

    /// Returns the reminder to send now with the updated log, or `nil` if none is due.
    func findDueReminder(after log: ReminderLog) -> (reminder: Reminder, log: ReminderLog)? {
        // A westward time zone change can move the day back by up to two. A later `lastDay` indicates a clock error.
        if let last = log.lastDay, (now.day...now.day + 2).contains(last) { return nil }
        guard hasReachedScheduledTime else { return nil }
        if let scheduledAt = settings.scheduledAt, scheduledAt <= now.instant,
            scheduledAt > now.calendar.instant(of: settings.time, on: now.day)
        {
            return nil
        }
        let week = newInsightWeek == log.lastInsightWeek ? nil : newInsightWeek
        return makeReminder(asksForCheckIn: !hasCheckedIn, hasInsight: week != nil).map {
            let announced = settings.forInsight ? week : nil
            return ($0, ReminderLog(lastDay: now.day, lastInsightWeek: announced ?? log.lastInsightWeek))
        }
    }

    /// Returns the reminders for the next `days` days, assuming no user action.
    func planReminders(days: Int) -> [PlannedReminder] {
        let first = hasReachedScheduledTime ? now.day + 1 : now.day
        return (first..<first + days).compactMap { day in
            let hasInsight = day == first && newInsightWeek != nil
            return makeReminder(asksForCheckIn: day > now.day || !hasCheckedIn, hasInsight: hasInsight).map {
                PlannedReminder(date: settings.time < now.dayStart ? day + 1 : day, time: settings.time, reminder: $0)
            }
        }
    }

    private var hasReachedScheduledTime: Bool {
        now.time.minutes(since: now.dayStart) >= settings.time.minutes(since: now.dayStart)
    }

    private func makeReminder(asksForCheckIn: Bool, hasInsight: Bool) -> Reminder? {
        let mentionsInsight = hasInsight && settings.forInsight
        guard asksForCheckIn && settings.forCheckIn else { return mentionsInsight ? .insight : nil }
        return .checkIn(customText: settings.customText, mentionsInsight: mentionsInsight)
    }
}
