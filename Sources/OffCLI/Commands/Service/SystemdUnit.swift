import Foundation

/// A systemd user unit. Its output is written to the systemd journal.
struct SystemdUnit: LoginService {
    private static let name = "off.service"
    /// The variables that locate private CA certificates. They are copied because a service does not inherit them.
    private static let certificateVariables = ["CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR"]

    let run = SystemdUnit.output

    var file: URL {
        let configHome = ProcessInfo.processInfo.environment["XDG_CONFIG_HOME", default: ""]
        let configuration = configHome.hasPrefix("/") ? URL(filePath: configHome) : Self.home.appending(path: ".config")
        return configuration.appending(path: "systemd/user/\(Self.name)")
    }

    func makeDefinition(running arguments: [String]) -> Data {
        let command = arguments.map(formatArgument)
        let variables = Self.certificateVariables.compactMap { name -> String? in
            guard let path = ProcessInfo.processInfo.environment[name], !path.isEmpty else { return nil }
            return "Environment=" + Self.quoted("\(name)=\(URL(filePath: path).absoluteURL.path)") + "\n"
        }
        let unit = """
            [Unit]
            Description=Off
            Documentation=man:off(1)

            [Service]
            \(variables.joined())ExecStart=\(command.joined(separator: " "))
            Restart=on-failure
            RestartSec=30
            NoNewPrivileges=yes

            [Install]
            WantedBy=default.target

            """
        return Data(unit.utf8)
    }

    func formatArgument(_ argument: String) -> String {
        Self.quoted(argument).replacingOccurrences(of: "$", with: "$$")
    }

    func setStartsAtLogin(_ isOn: Bool) throws {
        try runCommand("systemctl", "--user", "daemon-reload")
        try runCommand("systemctl", "--user", isOn ? "enable" : "disable", Self.name)
    }

    func start() throws {
        try setStartsAtLogin(true)
        try runCommand("systemctl", "--user", "restart", Self.name)
    }

    func stop() throws {
        try runCommand("systemctl", "--user", "disable", "--now", Self.name)
    }

    var isRunning: Bool { (try? runCommand("systemctl", "--user", "is-active", Self.name)) != nil }

    /// Quotes `argument` for a unit file. systemd expands `%` even inside quotes, and also `$` in a command line.
    private static func quoted(_ argument: String) -> String {
        let escapes: [Unicode.Scalar: String] = [
            "\\": "\\\\", "\"": "\\\"", "\n": "\\n", "\r": "\\r", "%": "%%",
        ]
        return "\"\(argument.unicodeScalars.map { escapes[$0] ?? String($0) }.joined())\""
    }
}
