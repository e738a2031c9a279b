import Foundation
import OffStorage

extension Command {
    static let service = Command(name: "service", summary: "Start Off when you log in")

    static let serviceInstall = Command(
        name: "service install", summary: "Start Off now, and at every login",
        details:
            "It uses a systemd user unit on Linux and a launchd agent on macOS. The options are passed to 'off serve'.",
        options: servingOptions
    ) { invocation in
        try loginService.install(running: invocation.makeServiceArguments())
        try invocation.report(loginService)
    }

    static let serviceStatus = Command(name: "service status", summary: "Say whether Off starts at login, and runs") {
        try $0.report(loginService)
    }

    static let serviceRemove = Command(name: "service remove", summary: "Stop Off, and no longer start it at login") {
        try loginService.remove()
        try $0.report(loginService)
    }

    fileprivate static let servingOptions = serve.options.filter { $0.name != Option.noOpen.name }

    static var loginService: any LoginService {
        #if os(macOS)
            LaunchAgent()
        #else
            SystemdUnit()
        #endif
    }
}

private struct ServiceReport: Encodable {
    let installed: Bool
    let running: Bool
    let file: String

    private enum CodingKeys: String, CodingKey {
        case installed = "installed"
        case running = "running"
        case file = "file"
    }
}

extension Invocation {
    /// Returns the service's command line: `off serve` with the options of this invocation.
    func makeServiceArguments() throws -> [String] {
        _ = try port
        guard let executable = Bundle.main.executablePath else {
            throw Failure(code: "failed", message: "Off cannot tell where its own executable is.")
        }
        // The data directory is always passed, because a service does not inherit the installing shell's environment.
        return [executable, "serve", Option.noOpen.longName, try makeDataDirectoryArgument()]
            + Command.servingOptions.flatMap(makeArguments)
    }

    func makeDataDirectoryArgument() throws -> String {
        "\(Option.dataDirectory.longName)=\(try dataDirectory().url.path)"
    }

    /// Returns the arguments that reproduce `option`, with paths made absolute.
    fileprivate func makeArguments(_ option: Option) -> [String] {
        texts(option).map { text in
            let value =
                option.value == .file || option.value == .directory ? URL(filePath: text).absoluteURL.path : text
            return option.placeholder == nil ? option.longName : "\(option.longName)=\(value)"
        }
    }

    fileprivate func report(_ service: any LoginService) throws {
        let report = ServiceReport(
            installed: service.isInstalled, running: service.isInstalled && service.isRunning, file: service.file.path)
        try console.report(report) {
            guard report.installed else { return "Off does not start at login. 'off service install' sets that up." }
            return
                "Off starts at login, \(report.running ? "and is running" : "but is not running now") (\(report.file))."
        }
    }
}
