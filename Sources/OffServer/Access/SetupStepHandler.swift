import OffDesktop

/// A callback that reports a phone's completed setup step to the Settings screen.
package typealias SetupStepHandler = @MainActor @Sendable (PhoneStep, PhoneKind?) -> Void

extension HTTPRequest {
    var phoneKind: PhoneKind? { headers["User-Agent"].flatMap(PhoneKind.init(userAgent:)) }
}
