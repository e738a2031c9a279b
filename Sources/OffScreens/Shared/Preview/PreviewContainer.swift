import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffUI

/// Bootstraps Managers with mock Stores and a fixed clock, so that previews are deterministic.
@MainActor
final class PreviewContainer {
    /// Wednesday 18 March 2026, 15:20 UTC.
    static let instant = Date(timeIntervalSince1970: 1_773_847_200)
    static let today = DayCalendar(zone: .gmt).moment(at: instant).day

    private let scenario: Scenario
    let isPhone: Bool

    init(_ scenario: Scenario, onPhone isPhone: Bool = false) { (self.scenario, self.isPhone) = (scenario, isPhone) }

    /// Created lazily, because the gallery lists many previews and renders only one.
    private(set) lazy var managers: AppManagers = {
        let clock = MockClock(now: Self.instant)
        var services = HostServices()
        if isPhone {
            services.shield = .mock(isGranted: scenario == .severalRules)
        } else {
            services.access = .mock
            services.certificates = MockCertificateIssuer()
            services.extensionPackager = MockExtensionPackager()
            services.loginItem = MockLoginItem()
            services.dns = .mock
        }
        services.reminders = .mock
        services.library = MockLibraryService()
        services.analytics = MockAnalyticsService()
        services.purchases = MockPurchaseService()
        let managers = AppManagers(
            storage: scenario.storage(clock: clock), clock: clock, configuration: AppConfiguration([.paywall: true]),
            services: services)
        managers.bootstrap.bootstrap(managers)
        managers.network?.start(MockNetworkListener(), control: .settings) { [access = managers.access] in
            access?.announce($0)
        }
        return managers
    }()
}

extension View {
    func withPreviewManagers(_ scenario: Scenario = .fourMonthsIn, onPhone isPhone: Bool = false) -> some View {
        modifier(PreviewManagers(PreviewContainer(scenario, onPhone: isPhone)))
    }
}

private struct PreviewManagers: ViewModifier {
    @State private var container: PreviewContainer

    init(_ container: PreviewContainer) { _container = State(initialValue: container) }

    func body(content: Content) -> some View {
        content.withManagers(container.managers).environment(\.isPhone, container.isPhone)
    }
}
