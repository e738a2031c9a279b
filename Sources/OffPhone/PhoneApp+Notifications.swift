import Foundation
import OffApp
import OffCore
import OffFoundation

extension PhoneApp {
    /// Handles a tap on a check-in reminder or on one of its action buttons.
    ///
    /// - Parameters:
    ///   - action: An ID from `LocalNotification.answers`. Any other value opens the check-in.
    ///   - delivered: The delivery time. It determines the Day, because the response may come on a later Day.
    public func handleReminderResponse(_ action: String, delivered: Date) async {
        guard let adherence = PlanAdherence(rawValue: action) else {
            let day = try? refreshedManagers().clock.currentMoment().calendar.moment(at: delivered).day
            inbox.link = "off://check-in" + (day.map { "?day=\($0)" } ?? "")
            return
        }
        do {
            let managers = try refreshedManagers()
            let now = managers.clock.currentMoment()
            managers.checkIn.save(
                [.adherence(adherence)], on: now.calendar.moment(at: delivered).day, isEdit: true,
                plans: managers.plan.timeline, at: now)
            if let error = managers.checkIn.error { throw error }
        } catch {
            try? await services.notifications.add(
                LocalNotification(
                    id: "not-saved", title: "Your answer was not saved", text: error.localizedDescription,
                    asksForCheckIn: false, due: nil))
        }
        await prepareForBackground()
    }
}
