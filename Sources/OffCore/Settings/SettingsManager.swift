import Foundation
import Observation
import OffFoundation
import OffStorage

/// Manages the appearance settings.
@MainActor @Observable
package final class SettingsManager {
    package private(set) var appearance = Appearance.system
    package private(set) var colorTheme = ColorTheme.standard
    package private(set) var hidesFirstSteps = false
    package private(set) var error: SettingsError?

    private let store: any SettingsStore

    package init(store: any SettingsStore) { self.store = store }

    package var observedData: [ChangeSource] {
        [.setting(.appearance), .setting(.colorTheme), .setting(.hidesFirstSteps)]
    }

    package func load() {
        error = .catching(reloadState)
    }

    @discardableResult
    package func setAppearance(_ appearance: Appearance, at now: Moment) -> Bool {
        set(appearance, for: .appearance, at: now)
    }

    @discardableResult
    package func setColorTheme(_ theme: ColorTheme, at now: Moment) -> Bool { set(theme, for: .colorTheme, at: now) }

    @discardableResult
    package func hideFirstSteps(at now: Moment) -> Bool { set(true, for: .hidesFirstSteps, at: now) }

    private func set<Value>(_ value: Value, for key: SettingKey<Value>, at now: Moment) -> Bool {
        error = .catching {
            try store.set(value, for: key, at: now.instant)
            try reloadState()
        }
        return error == nil
    }

    private func reloadState() throws {
        appearance = try store.value(for: .appearance) ?? .system
        colorTheme = try store.value(for: .colorTheme) ?? .standard
        hidesFirstSteps = try store.value(for: .hidesFirstSteps) ?? false
    }
}

package enum SettingsError: ManagerError, Equatable {
    case storage(StorageError)

    package var code: String {
        switch self {
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .storage(let error): error.errorDescription
        }
    }
}
