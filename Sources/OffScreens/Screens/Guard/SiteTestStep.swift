import OffCore
import OffDesktop
import OffRules
import OffUI

/// Opens a site in the plan to test blocking. If none is blocked now, it first starts one minute of quiet time.
struct SiteTestStep: View {
    @Environment(ClockManager.self) private var clock
    @Environment(GateManager.self) private var gate
    @Environment(PlanManager.self) private var planManager
    @Environment(QuietManager.self) private var quiet
    @Environment(\.openURL) private var openURL
    @Environment(\.reload) private var reload
    @State private var error: QuietError?

    var body: some View {
        if let siteTest = SiteTrial(gate: gate.current, at: clock.now) {
            HStack(spacing: Theme.Space.medium) {
                AppIconTile(siteTest.app, size: 40)
                Text(
                    siteTest.isClosed
                        ? "\(siteTest.app.name) is closed now. Open it, and you should see the pause."
                        : "Your plan has \(siteTest.app.name) open now. Off can close your apps for one minute, so that you see the pause."
                )
                .fullWidth()
            }
            if let error { ErrorNotice(error) }
            Button("Try \(siteTest.app.name)") { openTestSite(siteTest) }.buttonStyle(.primary)
        } else {
            Text("Open a page that your plan closes, and you should see the pause.")
        }
    }

    private func openTestSite(_ siteTest: SiteTrial) {
        if !siteTest.isClosed {
            quiet.start(minutes: SiteTrial.quietMinutes, plans: planManager.timeline, at: clock.currentMoment())
            error = quiet.error
            guard error == nil else { return }
            reload()
        }
        openURL(siteTest.address)
    }
}
