import OffCore
import OffFoundation
import OffUI

/// The paywall. It opens only on request, and unlocks only colour themes.
struct SupporterScreen: View {
    @Environment(AnalyticsManager.self) private var analytics: AnalyticsManager?
    @Environment(ClockManager.self) private var clock
    @Environment(PaywallManager.self) private var paywall
    @Environment(\.openURL) private var openURL
    @Environment(\.scenePhase) private var scenePhase
    @State private var typedID = ""
    /// Whether the last action was a restore, so that its error is displayed next to the Restore button.
    @State private var wasRestoring = false

    var body: some View {
        Page(paywall.isSupporter ? "Thank you" : "Support Off", subtitle: subtitle) {
            themesCard
            if paywall.isSupporter { membershipCard } else { checkoutSection }
            if let id = paywall.supporter?.id { supporterIDCard(id) }
            if !paywall.isSupporter { restoreCard }
        }
        // The entitlement is most likely to have changed when the user returns from the checkout.
        .onChange(of: scenePhase, initial: true) { if scenePhase == .active { checkEntitlement() } }
        .trackScreenView(.supporter)
    }
}

extension SupporterScreen {
    private var subtitle: String {
        paywall.isSupporter
            ? "You help to keep Off free of adverts. Choose your colours in Appearance."
            : "Off has no adverts and sells no data. Your plan, your pause and everything you record are free."
    }

    private var themesCard: some View {
        let extraThemes = ColorTheme.allCases.filter { $0 != .standard }
        return Card("\(extraThemes.count) more colour themes", subtitle: "Each in light and dark.") {
            Columns(minimum: 130, spacing: Theme.Space.medium) {
                ForEach(extraThemes, id: \.self) { theme in
                    VStack(spacing: Theme.Space.small) {
                        ThemeSample(theme: theme).overlay { Theme.controlShape.strokeBorder(.line) }
                        Text(theme.name).secondaryStyle(.label)
                    }
                }
            }
        }
    }

    @ViewBuilder private var checkoutSection: some View {
        Button("Become a supporter") {
            wasRestoring = false
            guard let link = paywall.beginCheckout() else { return }
            analytics?.record(.did(.checkoutOpened))
            openURL(link)
        }
        .buttonStyle(.primary)
        Text("The checkout opens on the web, and shows the price before you pay. Off never sees your card.")
            .secondaryStyle(.footnote)
            .multilineTextAlignment(.center)
            .frame(maxWidth: .infinity)
        if let link = paywall.checkoutLink {
            status
            Button("I have paid: check again", action: checkEntitlement).buttonStyle(.secondary).disabled(
                paywall.isChecking)
            // A browser may block the pop-up tab, but it never blocks a link.
            Link("Open the checkout again", destination: link).buttonStyle(.quiet).frame(maxWidth: .infinity)
        } else if !wasRestoring, let error = paywall.error {
            ErrorNotice(error)
        }
    }

    private var membershipCard: some View {
        Card("You are a supporter") {
            status
            Button("Check again", action: checkEntitlement).buttonStyle(.secondary).disabled(paywall.isChecking)
            if let link = paywall.supporter?.entitlement?.managementLink {
                Link("Manage or cancel", destination: link).buttonStyle(.secondary)
            }
        }
    }

    @ViewBuilder private var status: some View {
        if let entitlement = paywall.supporter?.entitlement {
            let text = statusText(of: entitlement)
            Notice(text, kind: entitlement.isActive ? .success : .information).announcing(text)
        }
        if paywall.isChecking { ProgressView("Checking") }
        if !wasRestoring, let error = paywall.error { ErrorNotice(error) }
    }

    private func supporterIDCard(_ id: String) -> some View {
        Card(
            "Your supporter id", subtitle: "Keep it somewhere private. It restores a purchase, and no backup holds it."
        ) {
            Text(id).font(.system(.subheadline, design: .monospaced))
                .textSelection(.enabled)
                .fullWidth()
                .padding(Theme.Space.medium)
                .filled(.insetFill)
        }
    }

    private var restoreCard: some View {
        Card("Already a supporter?", subtitle: "Enter the id from the machine where you paid.") {
            Field("Supporter id") {
                TextField("Supporter id", text: $typedID)
                    .textInputAutocapitalization(.never)
                    .autocorrectionDisabled()
                    .privacySensitive()
                    .onSubmit(restorePurchase)
            }
            if wasRestoring, let error = paywall.error { ErrorNotice(error) }
            Button("Restore", action: restorePurchase).buttonStyle(.secondary).disabled(paywall.isChecking)
        }
    }

    private func statusText(of entitlement: EntitlementSnapshot) -> String {
        let calendar = clock.now.calendar
        let checkedAt = calendar.moment(at: entitlement.checkedAt)
        let entitlementText =
            switch entitlement.status {
            case .notBought: "No payment has arrived yet."
            case .lifetime: "Yours for good."
            case .active(let end): "Active until \(calendar.moment(at: end).date.nameWithYear)."
            case .lapsed(let end): "Your support ended on \(calendar.moment(at: end).date.nameWithYear)."
            }
        return
            "\(entitlementText) Checked \(checkedAt.date.name(relativeTo: clock.now.date)) at \(checkedAt.time.name)."
    }

    private func checkEntitlement() {
        guard paywall.supporter != nil else { return }
        wasRestoring = false
        Task { await paywall.check() }
    }

    private func restorePurchase() {
        wasRestoring = true
        Task { await paywall.restore(id: typedID) }
    }
}

struct SupporterScreenPreviews: PreviewProvider {
    static var previews: some View {
        SupporterScreen().withPreviewManagers().previewDisplayName("Not a supporter")
    }
}
