import Foundation

/// A system service that starts Off at login, consisting of a definition file and service manager commands.
protocol LoginService {
    var file: URL { get }
    func makeDefinition(running arguments: [String]) throws -> Data
    /// Returns `argument` escaped as it appears in the definition file.
    func formatArgument(_ argument: String) -> String
    /// Enables or disables starting at login, without starting or stopping the service now.
    func setStartsAtLogin(_ isOn: Bool) throws
    /// Starts the service, or restarts it if it is running with a previous definition.
    func start() throws
    func stop() throws
    var isRunning: Bool { get }
    /// Runs the service manager with the given arguments and returns its output.
    var run: ([String]) throws -> String { get }
}

extension LoginService {
    var isInstalled: Bool { FileManager.default.fileExists(atPath: file.path) }

    /// Writes the definition and starts the service. On failure, restores the previous definition and running state.
    func install(running arguments: [String]) throws {
        let previousDefinition = try? Data(contentsOf: file)
        let wasRunning = previousDefinition != nil && isRunning
        try write(arguments)
        do {
            try start()
        } catch {
            try previousDefinition?.write(to: file, options: .atomic) ?? FileManager.default.removeItem(at: file)
            if wasRunning { try? start() }
            throw error
        }
    }

    func remove() throws {
        guard isInstalled else { return }
        try stop()
        try FileManager.default.removeItem(at: file)
    }

    /// Writes the definition and enables starting at login, for a server that is already running.
    func enable(running arguments: [String]) throws {
        try write(arguments)
        do {
            try setStartsAtLogin(true)
        } catch {
            try FileManager.default.removeItem(at: file)
            throw error
        }
    }

    func disable() throws {
        try setStartsAtLogin(false)
        try FileManager.default.removeItem(at: file)
    }

    private func write(_ arguments: [String]) throws {
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try makeDefinition(running: arguments).write(to: file, options: .atomic)
    }

    @discardableResult
    func runCommand(_ arguments: String...) throws -> String { try run(arguments) }

    static func output(of arguments: [String]) throws -> String {
        let pipe = Pipe()
        let exit = DispatchSemaphore(value: 0)
        let process = try Process.start(arguments, output: pipe) { exit.signal() }
        let output = String(decoding: try pipe.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
        exit.wait()
        guard process.terminationStatus == 0 else {
            let cause = output.trimmingCharacters(in: .whitespacesAndNewlines)
            throw Failure(code: "serviceRefused", message: "'\(arguments.joined(separator: " "))' failed: \(cause)")
        }
        return output
    }

    static var home: URL {
        URL(filePath: ProcessInfo.processInfo.environment["HOME"] ?? NSHomeDirectory())
    }
}
