import Foundation

extension Process {
    /// Starts a program from `PATH` without a shell. `output` must be a `Pipe` or a `FileHandle`.
    static func start(_ arguments: [String], output: Any, onExit: @escaping @Sendable () -> Void = {}) throws -> Process
    {
        let process = Process()
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments = arguments
        process.standardInput = FileHandle.nullDevice
        process.standardOutput = output
        process.standardError = output
        process.terminationHandler = { _ in onExit() }
        try process.run()
        return process
    }
}
