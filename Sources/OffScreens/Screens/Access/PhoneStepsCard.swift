import OffDesktop
import OffUI

/// Guides the setup of one phone. Only the current step is expanded, and it advances when Off detects its completion.
struct PhoneStepsCard: View {
    @Environment(AccessManager.self) private var access
    @Environment(NetworkManager.self) private var network

    private let endpoint: NetworkEndpoint
    private let trust: NetworkEndpoint.CertificateDownload

    init(endpoint: NetworkEndpoint, trust: NetworkEndpoint.CertificateDownload) {
        (self.endpoint, self.trust) = (endpoint, trust)
    }

    var body: some View {
        if let step = network.setup.step { stepsCard(at: step) } else { completedCard }
    }

    private var completedCard: some View {
        Card("Your phone is set up", subtitle: "It opens Off at this address, over an encrypted connection.") {
            CopyableText(endpoint.address)
            PairingCodeSection(endpoint: endpoint, isMainAction: false)
            Button("Set up another phone") { network.restartSetup() }.buttonStyle(.quiet).frame(maxWidth: .infinity)
        }
        .announcing("Your phone is set up")
    }

    private func stepsCard(at currentStep: PhoneStep) -> some View {
        Card("Set up your phone", subtitle: "Keep this page open. It moves on when your phone has done a step.") {
            HStack(spacing: Theme.Space.small) {
                ForEach(PhoneKind.allCases, id: \.self) { kind in
                    Choice(kind.name, isSelected: network.setup.kind == kind) { network.choose(kind) }
                }
            }
            ForEach(PhoneStep.allCases, id: \.self) { step in
                GuidedStep(
                    step.rawValue, step.title, currentStep: currentStep.rawValue, isDone: network.setup.isDone(step)
                ) {
                    detail(of: step)
                }
            }
            HStack(spacing: Theme.Space.small) {
                if currentStep != .download { Button("Start over") { network.restartSetup() } }
                Button("Skip this step") { network.notice(currentStep) }
            }
            .buttonStyle(.quiet)
            .frame(maxWidth: .infinity)
        }
    }

    private func detail(of step: PhoneStep) -> some View {
        VStack(spacing: Theme.Space.medium) {
            switch step {
            case .download: downloadStep
            case .trust:
                instructions(for: .trust)
                fingerprintSection
                Text("Then go back to Off’s page in the phone’s browser.").fullWidth()
            case .pair:
                PairingCodeSection(endpoint: endpoint)
                fingerprintSection
            case .install:
                instructions(for: .install)
                Text("If it asks to be paired again, give it a new code.").secondaryStyle().fullWidth()
                PairingCodeSection(endpoint: endpoint, isMainAction: false)
            }
        }
    }

    @ViewBuilder private var fingerprintSection: some View {
        Text("The certificate on the phone must have this SHA-256 fingerprint.").secondaryStyle().fullWidth()
        CopyableText(trust.fingerprint)
    }

    private var downloadStep: some View {
        Columns(minimum: 250) {
            if let code = access.qrCode(for: trust) {
                QRCodeView(code: code, label: "QR code for Off’s certificate").frame(maxWidth: .infinity)
            }
            VStack(spacing: Theme.Space.medium) {
                Text("With the phone on this computer’s Wi-Fi, scan the code or open this address.").fullWidth()
                CopyableText(trust.address)
                instructions(for: .download)
                Text("If nothing opens, let Off through this computer’s firewall.").secondaryStyle().fullWidth()
            }
        }
    }

    private func instructions(for step: PhoneStep) -> some View {
        ForEach(network.setup.kind.instructions(for: step), id: \.self) { Text($0).fullWidth() }
    }
}
