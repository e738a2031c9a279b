import OffFoundation

/// The status, check-in, usage and pauses of one Day.
package struct DayCard: Identifiable, Equatable, Sendable {
    package let status: DayStatus
    package let checkIn: CheckInSnapshot?
    package let usageSummary: DayUsageSummary?
    /// The Day's pauses with resolved outcomes, earliest first.
    package let pauses: [UrgeSnapshot]
    package let wasCoveredByReserve: Bool
    /// Whether the Day's check-in can still be created or edited.
    package let isOpen: Bool

    package init(day: Day, dayHistory: DayHistory, urges: [UrgeSnapshot], streak: Streak? = nil) {
        status = dayHistory.status(of: day)
        checkIn = dayHistory.checkIn(on: day)
        usageSummary = dayHistory.usageSummary(of: day)
        pauses = urges.filter { $0.day == day }
        wasCoveredByReserve = streak?.coveredDays.contains(day) == true
        isOpen = CheckInManager.openDays(today: dayHistory.today).contains(day) || checkIn?.wasConfirmed == true
    }

    package var id: Day { day }
    package var day: Day { status.day }
    package var state: DayState { status.state }
    package var pausesResisted: Int { pauses.count { $0.outcome == .resisted } }

    /// Sentences that describe the measured usage and explain the Day's state.
    package var remarks: [String] {
        let reason: String? =
            switch (checkIn?.adherence, status.measured) {
            case (.yes, .beyond) where state == .partly:
                "You answered yes, so it counts as partly kept and your streak waits."
            case (.yes, .beyond): "You said that the measurement is wrong, so it counts as kept."
            default: nil
            }
        let disconnectionText = usageSummary?.disconnected.map {
            "\($0) was disconnected on this day\(usageSummary?.isWatched == true ? "" : ", so only your answer counts")."
        }
        let reserve = wasCoveredByReserve ? "A reserve covered this day, so your streak went on." : nil
        return [usageSummary?.sentence, reason, disconnectionText, reserve].compactMap(\.self)
    }
}
