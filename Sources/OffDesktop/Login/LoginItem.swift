import Synchronization

package enum LoginState: Sendable {
    case off, on
    /// The login item belongs to an installation with another data directory, and must not be replaced.
    case taken
}

/// The system entry that starts Off at login. Changing it may take seconds and does not affect the running process.
package protocol LoginItem: Sendable {
    var state: LoginState { get }
    func turnOn() throws
    func turnOff() throws
}

/// An in-memory login item for previews and tests.
package final class MockLoginItem: LoginItem {
    private let isOn = Mutex(false)

    package init() {}

    package var state: LoginState { isOn.withLock { $0 } ? .on : .off }
    package func turnOn() { isOn.withLock { $0 = true } }
    package func turnOff() { isOn.withLock { $0 = false } }
}
