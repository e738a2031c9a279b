import Foundation
import Observation
import OffCore
import OffFoundation

enum AppTab: String, CaseIterable {
    case home = "/"
    case progress = "/progress"
    case library = "/library"
    case settings = "/settings"
}

/// The navigation state of one window or browser tab.
@MainActor @Observable
final class AppState {
    struct CheckInRequest: Identifiable {
        /// The Day originally requested. It stays fixed, so that selecting another Day does not present a new form.
        let id: Day
        var day: Day
    }

    private static let checkInPrefix = "/check-in?day="
    private static let planAddress = "/plan"
    private static let extensionAddress = "/extension"

    /// The tabs that currently display `PlanScreen`.
    private var planTabs: Set<AppTab> = []
    var selectedTab = AppTab.home
    /// Whether `ExtensionStep` is displayed, at the end of onboarding or through a link from the extension.
    var isAddingExtension = false
    var checkIn: CheckInRequest?
    /// The displayed pause. `UrgeScreen` sets its record ID, so that a reload finds the same record.
    var pause: PauseLink?
    /// The number of external links opened while Off was running.
    private(set) var openedLinkCount = 0

    var isPausing: Bool {
        get { pause != nil }
        set { pause = newValue ? pause ?? PauseLink() : nil }
    }

    subscript(isShowingPlanIn tab: AppTab) -> Bool {
        get { planTabs.contains(tab) }
        set { planTabs = newValue ? planTabs.union([tab]) : planTabs.subtracting([tab]) }
    }

    /// The path that restores this navigation state.
    var address: String { pause?.path ?? checkIn.map { "\(Self.checkInPrefix)\($0.day)" } ?? tabAddress }

    /// Navigates to a path such as `/settings`, or to a link such as `off://pause?app=x`.
    func open(_ address: String) {
        pause = PauseLink(address)
        if address.hasPrefix(Self.checkInPrefix), let day = Day(String(address.dropFirst(Self.checkInPrefix.count))) {
            startCheckIn(on: day)
        }
        let path = String(address.prefix { $0 != "?" })
        selectedTab = AppTab(rawValue: path) ?? selectedTab
        if path == Self.extensionAddress { isAddingExtension = true }
        if path == Self.planAddress { (selectedTab, planTabs) = (.home, [.home]) }
    }

    /// - Parameter today: The default Day for `off://check-in`, or `nil` if there is no plan yet.
    func follow(_ link: String, today: Day?) {
        openedLinkCount += 1
        open(link)
        guard let components = URLComponents(string: link), components.host == "check-in", let today else { return }
        let requestedDay = components.queryItems?.first { $0.name == "day" }?.value.flatMap { Day($0) }
        if checkIn == nil { startCheckIn(on: requestedDay ?? today) }
    }

    func startCheckIn(on day: Day) { checkIn = CheckInRequest(id: day, day: day) }

    private var tabAddress: String {
        if isAddingExtension { return Self.extensionAddress }
        return planTabs.contains(selectedTab) ? Self.planAddress : selectedTab.rawValue
    }
}
