import Foundation
import OffDesktop
import OffFoundation

extension Command {
    static let passcode = Command(name: "passcode", summary: "Say whether a passcode locks the app") { invocation in
        try invocation.reportPasscode(of: invocation.access())
    }

    static let passcodeSet = Command(
        name: "passcode set", summary: "Set or replace the passcode",
        details: "It is asked for in a terminal, and otherwise read as one line from standard input."
    ) { invocation in
        let access = try invocation.access()
        let isTerminal = isatty(STDIN_FILENO) == 1
        let passcode =
            try isTerminal ? invocation.console.promptForSecret("New passcode") : invocation.console.readInputLine()
        let confirmation = try isTerminal ? invocation.console.promptForSecret("Once more") : passcode
        await access.setPasscode(passcode, repeated: confirmation, current: nil)
        try invocation.reportPasscode(of: access)
    }

    static let passcodeReset = Command(
        name: "passcode reset", summary: "Remove a forgotten passcode", details: "No data and no paired device is lost."
    ) { invocation in
        let access = try invocation.access()
        access.resetPasscode()
        try invocation.reportPasscode(of: access)
    }
}

extension Invocation {
    @MainActor
    fileprivate func reportPasscode(of access: AccessManager) throws {
        try access.error.throwIfPresent()
        try console.report(["passcode": access.hasPasscode]) {
            access.hasPasscode ? "A passcode locks the app." : "There is no passcode."
        }
    }
}

extension DoctorCheck {
    static let devices = DoctorCheck(name: "Access") { invocation in
        let access = try invocation.access()
        return "\(access.hasPasscode ? "A passcode" : "No passcode"), \(access.devices.count.counting("paired device"))"
    }
}
