import Observation
import OffFoundation

/// Manages whether Off starts at login. The operating system stores the setting.
@MainActor @Observable
package final class LoginManager {
    package private(set) var state = LoginState.off
    package private(set) var error: LoginError?

    private let item: any LoginItem
    @ObservationIgnored private var lastChange: Task<Void, Never>?

    package init(item: any LoginItem) { self.item = item }

    package func load() { state = item.state }

    /// Updates `state` optimistically, and reverts it if the system call fails. Changes are applied in order.
    @discardableResult
    package func setStartsAtLogin(_ isOn: Bool) -> Task<Void, Never> {
        (state, error) = (isOn ? .on : .off, nil)
        let change = Task { [item, lastChange] in
            await lastChange?.value
            do {
                try await Task.detached { try isOn ? item.turnOn() : item.turnOff() }.value
            } catch {
                self.error = .serviceRefused(cause: error.localizedDescription)
            }
            load()
        }
        lastChange = change
        return change
    }
}

package enum LoginError: CodedError, Equatable {
    case serviceRefused(cause: String)

    package var code: String {
        switch self {
        case .serviceRefused: "serviceRefused"
        }
    }

    package var errorDescription: String? {
        switch self {
        case .serviceRefused(let cause):
            "This computer did not take the change. Use its own list of programs that start at login. It said: \(cause)"
        }
    }
}
