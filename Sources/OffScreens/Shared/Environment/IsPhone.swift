import OffUI

extension EnvironmentValues {
    /// Whether this is the iPhone app, which has no CLI and cannot read other apps' files.
    package var isPhone: Bool {
        get { self[IsPhoneKey.self] }
        set { self[IsPhoneKey.self] = newValue }
    }
}

private struct IsPhoneKey: EnvironmentKey {
    static let defaultValue = false
}
