import Foundation
import OffFoundation

/// The entry point of `off`. It parses the arguments, runs the command and maps the result to an exit status.
@main
enum Program {
    @MainActor
    static func main() async {
        // All files that Off creates are accessible only to their owner.
        umask(0o077)
        // A closed pipe or a file size limit must produce a reportable error instead of terminating the process.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        StopSignals.installExitCleanup()

        let commandArguments = arguments.dropFirst().map { String(decoding: $0, as: UTF8.self) }
        let console = Console(outputsJSON: commandArguments.prefix { $0 != "--" }.contains(Option.json.longName))
        do {
            for (index, bytes) in arguments.enumerated().dropFirst()
            where String(validating: bytes, as: UTF8.self) == nil {
                let error = TextError.unknownEncoding(source: "Argument \(index)", encoding: .utf8)
                throw Failure(code: error.code, message: "\(error.reason). Set the terminal's encoding to UTF-8.")
            }
            switch try InvocationParser(commands: Command.all, console: console).parse(commandArguments) {
            case .help(let command): try console.print(HelpText(commands: Command.all).text(for: command))
            case .version:
                try console.report(["version": BuildConfiguration.version]) { "off \(BuildConfiguration.version)" }
            case .run(let invocation): try await invocation.run()
            }
        } catch let status as ExitStatus {
            exit(status.rawValue)
        } catch {
            console.report(error)
            exit((error is ArgumentError ? ExitStatus.argumentError : .failed).rawValue)
        }
        exit(0)
    }

    /// The process arguments. On Linux, `CommandLine` is empty if a preloaded library such as libfaketime calls
    /// `setenv`.
    private static var arguments: [Data] {
        guard CommandLine.arguments.isEmpty,
            let bytes = try? FileHandle(forReadingAtPath: "/proc/self/cmdline")?.readToEnd()
        else {
            return CommandLine.arguments.indices.compactMap { index in
                CommandLine.unsafeArgv[index].map { Data(bytes: $0, count: strlen($0)) }
            }
        }
        return bytes.dropLast().split(separator: 0, omittingEmptySubsequences: false)
    }
}

/// Thrown by a command that has already reported its error.
enum ExitStatus: Int32, Error {
    case failed = 1
    case argumentError = 2
}
