import Foundation
import OffApp
import OffCore
import OffFoundation
import OffRules
import Testing

/// What one device says about its completed Days and about today.
@MainActor
struct HistoryObservation {
    let today: Day
    let hasPlan: Bool
    let firstPlanDay: Day?
    let keptDays: Set<Day>
    /// The rules of each kept Day.
    let keptDayRules: [Day: [Rule]]
    /// The streak at the end of yesterday.
    let streak: Int
    /// The apps and hours that the rules block today.
    private(set) var blocks: Set<String> = []
    let latestQuietTimeEnd: Date?

    init(of device: SyncDevice) {
        let managers = device.managers(loading: [.gate, .stats])
        let (now, timeline) = (managers.clock.now, managers.plan.timeline)
        let statuses = (min(timeline.firstDay ?? now.day, now.day)..<now.day).map(managers.stats.dayHistory.status(of:))
        (today, hasPlan, firstPlanDay) = (now.day, managers.plan.hasPlan, timeline.firstOwnPlan?.effectiveFrom)
        keptDays = Set(statuses.filter { $0.state == .kept }.map(\.day))
        keptDayRules = Dictionary(uniqueKeysWithValues: keptDays.map { ($0, timeline.plan(on: $0)?.rules ?? []) })
        streak = Streak(statuses).current
        latestQuietTimeEnd = managers.quiet.running(at: now)?.end
        var gate = managers.gate.current
        gate.quietTimes = []
        for hour in [5, 12, 20] {
            let moment = now.calendar.moment(at: now.calendar.instant(of: ClockTime(hour: hour), on: now.day))
            for app in [SocialApp.x, .reddit, .tiktok] {
                switch gate.bypassOptions(to: Target(.app(app)), at: moment) {
                case .strict: blocks.formUnion(["\(app) at \(hour)", "\(app) at \(hour), strict"])
                case .pass, .noPassesLeft: blocks.insert("\(app) at \(hour)")
                default: break
                }
            }
        }
    }
}
