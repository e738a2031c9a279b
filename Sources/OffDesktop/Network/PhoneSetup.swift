/// Whether phone access is enabled, and the setup progress of the latest phone.
package struct PhoneSetup: Equatable, Codable, Sendable {
    package var isOn = false
    package var kind = PhoneKind.iPhone
    /// The current step, or `nil` if all steps are complete.
    package var step: PhoneStep? = .download

    package init() {}

    package func isDone(_ other: PhoneStep) -> Bool { step.map { other.rawValue < $0.rawValue } ?? true }

    private enum CodingKeys: String, CodingKey {
        case isOn = "isOn"
        case kind = "kind"
        case step = "step"
    }
}

package enum PhoneStep: Int, CaseIterable, Codable, Sendable {
    case download = 1
    case trust, pair, install

    package var title: String {
        switch self {
        case .download: "Get Off’s certificate"
        case .trust: "Trust it"
        case .pair: "Pair the phone"
        case .install: "Put Off on the Home Screen"
        }
    }
}

package enum PhoneKind: String, CaseIterable, Codable, Sendable {
    case iPhone = "iPhone"
    case android = "android"

    /// Returns `nil` if `userAgent` is neither iOS nor Android.
    package init?(userAgent: String) {
        let userAgentTokens: [(text: String, kind: PhoneKind)] = [
            ("Android", .android), ("iPhone", .iPhone), ("iPad", .iPhone),
        ]
        guard let match = userAgentTokens.first(where: { userAgent.contains($0.text) }) else { return nil }
        self = match.kind
    }

    package var name: String { self == .iPhone ? "iPhone" : "Android" }

    /// Returns the instructions for `step`, which both the computer and the phone display.
    package func instructions(for step: PhoneStep) -> [String] {
        switch (step, self) {
        case (.download, .iPhone): ["In Safari, press “Download the certificate”, and then Allow."]
        case (.download, .android): ["In Chrome, press “Download the certificate”, and keep the file."]
        case (.trust, .iPhone):
            [
                "Open Settings, Profile Downloaded, More Details, and press the certificate. Its SHA-256 fingerprint "
                    + "must be the one on the computer. If it is not, remove the profile.",
                "Go back and press Install.",
                "In Settings, General, About, Certificate Trust Settings, turn on full trust for Off.",
            ]
        case (.trust, .android):
            [
                "In Settings, search for “CA certificate”. Press Install anyway, and choose off.crt.",
                "Search for “Trusted credentials”, and open Off under User. Its SHA-256 fingerprint must be the one on "
                    + "the computer. If it is not, uninstall it.",
            ]
        case (.pair, _): []
        case (.install, .iPhone):
            ["In Safari, press Share, and then Add to Home Screen.", "Open Off from its new icon."]
        case (.install, .android):
            ["In Chrome’s menu, press Add to Home screen, and then Install.", "Open Off from its new icon."]
        }
    }
}
