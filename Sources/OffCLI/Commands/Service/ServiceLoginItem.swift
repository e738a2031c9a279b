import Foundation
import OffDesktop

/// Adapts `LoginService` to the `LoginItem` protocol that the screens use.
struct ServiceLoginItem: LoginItem {
    private let arguments: [String]
    private let directoryArgument: String

    init(_ invocation: Invocation) throws {
        (arguments, directoryArgument) = (
            try invocation.makeServiceArguments(), try invocation.makeDataDirectoryArgument()
        )
    }

    var state: LoginState {
        let service = Command.loginService
        guard let installed = try? String(contentsOf: service.file, encoding: .utf8) else { return .off }
        return installed.contains(service.formatArgument(directoryArgument)) ? .on : .taken
    }

    func turnOn() throws {
        if state == .off { try Command.loginService.enable(running: arguments) }
    }

    func turnOff() throws {
        if state == .on { try Command.loginService.disable() }
    }
}
