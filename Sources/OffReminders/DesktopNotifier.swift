import Foundation
import OffCore
import OffFoundation

/// Displays a notification by running the desktop's notification program directly, without a shell.
package struct DesktopNotifier: Notifier {
    private static let timeoutSeconds: TimeInterval = 10

    #if os(macOS)
        private static let program = "osascript"
        private static let installationHint = "it comes with macOS, in /usr/bin"

        private static func arguments(for reminder: Reminder) -> [String] {
            let script = [
                "on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run",
            ]
            return script.flatMap { ["-e", $0] } + [reminder.title, reminder.text]
        }
    #else
        private static let program = "notify-send"
        private static let installationHint = "install libnotify-bin or libnotify"

        /// Escapes the text, because the desktop parses it as markup and `notify-send` interprets backslashes.
        private static func arguments(for reminder: Reminder) -> [String] {
            let escapes: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\"]
            let text = reminder.text.unicodeScalars.map { escapes[$0] ?? String($0) }.joined()
            return ["--app-name=Off", "--icon=off", "--", reminder.title, text]
        }
    #endif

    package init() {}

    /// Returns the URL of `program` in `PATH`, or throws `notificationFailed` if it is not found.
    package func locate() throws(ReminderError) -> URL {
        let directories = ProcessInfo.processInfo.environment["PATH", default: "/usr/bin"].split(separator: ":")
        let candidates = directories.map { "\($0)/\(Self.program)" }
        guard let path = candidates.first(where: FileManager.default.isExecutableFile) else {
            throw .notificationFailed(reason: "\(Self.program) was not found (\(Self.installationHint))")
        }
        return URL(filePath: path)
    }

    package func deliver(_ reminder: Reminder) async throws(ReminderError) {
        let process = Process()
        process.executableURL = try locate()
        process.arguments = Self.arguments(for: reminder)
        process.standardInput = FileHandle.nullDevice
        process.standardOutput = FileHandle.nullDevice
        process.standardError = FileHandle.nullDevice
        let (exitStatuses, continuation) = AsyncStream<Int32>.makeStream()
        process.terminationHandler = { continuation.yield($0.terminationStatus) }
        do { try process.run() } catch { throw .notificationFailed(reason: "\(Self.program) could not be started") }
        DispatchQueue.global().asyncAfter(deadline: .now() + Self.timeoutSeconds) { continuation.finish() }

        switch await exitStatuses.first(where: { _ in true }) {
        case 0: return
        case nil:
            if process.isRunning { kill(process.processIdentifier, SIGKILL) }
            throw .notificationFailed(reason: "the desktop did not answer")
        default: throw .notificationFailed(reason: "\(Self.program) failed, as it does outside a desktop session")
        }
    }
}

extension ReminderServices {
    package static func desktop(client: any HTTPClient) -> ReminderServices {
        ReminderServices(notifier: DesktopNotifier(), ntfy: NtfyClient(client: client), calendar: ICalendarWriter())
    }
}
