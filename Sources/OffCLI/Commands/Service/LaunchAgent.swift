import Foundation

/// A launchd agent for macOS. Its output is written to ~/Library/Logs/Off.log.
struct LaunchAgent: LoginService {
    private static let label = "app.off.server"
    private let domain = "gui/\(getuid())"

    var file = LaunchAgent.home.appending(path: "Library/LaunchAgents/\(LaunchAgent.label).plist")
    var run: ([String]) throws -> String = LaunchAgent.output
    var sleepBeforeRetry: () -> Void = { Thread.sleep(forTimeInterval: 0.5) }

    func makeDefinition(running arguments: [String]) throws -> Data {
        let log = Self.home.appending(path: "Library/Logs/Off.log").path
        let encoder = PropertyListEncoder()
        encoder.outputFormat = .xml
        return try encoder.encode(
            JobDefinition(label: Self.label, arguments: arguments, standardOutputPath: log, standardErrorPath: log))
    }

    func formatArgument(_ argument: String) -> String {
        let escapes: [Character: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;"]
        return "<string>\(argument.map { escapes[$0] ?? String($0) }.joined())</string>"
    }

    /// Does nothing, because launchd loads every agent in the directory at login.
    func setStartsAtLogin(_ isOn: Bool) {}

    /// Restarts the agent. Retries because launchd can reject `bootstrap` for several seconds after an unload.
    func start() throws {
        try stop()
        for _ in 0..<20 {
            if (try? runCommand("launchctl", "bootstrap", domain, file.path)) != nil { return }
            sleepBeforeRetry()
        }
        try runCommand("launchctl", "bootstrap", domain, file.path)
    }

    /// Unloads the agent and polls until it exits. `bootout` returns early, and launchd allows 20 seconds for the exit.
    func stop() throws {
        guard state != nil else { return }
        let bootout = Result { try runCommand("launchctl", "bootout", "\(domain)/\(Self.label)") }
        for _ in 0..<50 {
            if state == nil { return }
            sleepBeforeRetry()
        }
        _ = try bootout.get()
        throw Failure(code: "serviceRefused", message: "launchd has not stopped Off yet. Try again in a moment.")
    }

    var isRunning: Bool { state?.contains("state = running") == true }

    /// The output of `launchctl print`, or `nil` if the agent is not loaded.
    private var state: String? { try? runCommand("launchctl", "print", "\(domain)/\(Self.label)") }
}

private struct JobDefinition: Encodable {
    enum CodingKeys: String, CodingKey {
        case label = "Label"
        case arguments = "ProgramArguments"
        case standardOutputPath = "StandardOutPath"
        case standardErrorPath = "StandardErrorPath"
        case runsAtLoad = "RunAtLoad"
        case keepAlive = "KeepAlive"
        case throttleSeconds = "ThrottleInterval"
        case materializesDatalessFiles = "MaterializeDatalessFiles"
    }

    let label: String
    let arguments: [String]
    let standardOutputPath: String
    let standardErrorPath: String
    let runsAtLoad = true
    let keepAlive = ["SuccessfulExit": false]
    let throttleSeconds = 30
    /// Without this, launchd keeps Off from reading sync files that are online only.
    let materializesDatalessFiles = true
}
