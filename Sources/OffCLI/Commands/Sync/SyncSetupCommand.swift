import Foundation
import OffCore
import OffFoundation
import OffRules

extension Command {
    static let syncSetup = Command(
        name: "sync setup", summary: "Turn sync on through a folder or a WebDAV server, and sync once",
        details: """
            Give every device the same place and the same passphrase. If this fails, nothing is set up. Past days \
            keep the rules that they had, and a looser plan starts tomorrow.

            Off asks for the passphrase and the server's password at a terminal. A script gives them in files, or in \
            OFF_SYNC_PASSPHRASE and OFF_SYNC_PASSWORD: other users can see a command's arguments.
            """,
        options: [
            .syncDirectory, .webDAV, .user, .deviceName, .continuingPlan, .passphraseFile, .passwordFile, .encoding,
        ],
        examples: [
            "sync setup --folder ~/Dropbox --name laptop",
            "sync setup --webdav https://cloud.example.org/remote.php/dav/files/ana/ --user ana",
        ]
    ) { invocation in
        try invocation.requireAtMostOne(of: .syncDirectory, .webDAV)
        let directory = invocation.text(.syncDirectory).map {
            $0.isEmpty || $0.hasPrefix("~/") ? $0 : URL(filePath: $0).path
        }
        guard let location = directory ?? invocation.text(.webDAV) else {
            throw ArgumentError("Give --folder DIR or --webdav URL.")
        }
        let (sync, now) = try invocation.sync()

        var setup = SyncSetup(
            kind: directory == nil ? .webdav : .directory, location: location,
            deviceName: invocation.text(.deviceName) ?? "")
        setup.plan = invocation.choice(.continuingPlan) ?? setup.plan
        if setup.kind == .webdav, let user = invocation.text(.user) {
            setup.user = user
            setup.password = try invocation.readSecret("Password", file: .passwordFile, variable: "OFF_SYNC_PASSWORD")
                .text
        }
        let passphrase = try invocation.readSecret("Passphrase", file: .passphraseFile, variable: "OFF_SYNC_PASSPHRASE")
        setup.passphrase = passphrase.text
        if passphrase.isInteractive { setup.repeatedPassphrase = try invocation.console.promptForSecret("Once more") }
        await sync.connect(setup, at: now.instant)
        try invocation.report(sync, at: now)
    }
}

extension Invocation {
    private static let maximumSecretBytes = 16_384

    fileprivate func readSecret(_ name: String, file option: Option, variable: String) throws -> (
        text: String, isInteractive: Bool
    ) {
        if let file = path(option) {
            guard let data = try? FileHandle(forReadingFrom: file).read(upToCount: Self.maximumSecretBytes) ?? Data()
            else {
                throw Failure(code: "cannotRead", message: "Off cannot read \(file.path).")
            }
            return (String(try decodeText(data, source: file.path).prefix { !$0.isNewline }), false)
        }
        if let value = ProcessInfo.processInfo.environment[variable] { return (value, false) }
        guard isatty(STDIN_FILENO) == 1 else {
            throw ArgumentError("Give the \(name.lowercased()) with \(option.synopsis) or in \(variable).")
        }
        return (try console.promptForSecret(name), true)
    }
}

extension Option {
    fileprivate static let syncDirectory = Option("folder", "DIR", .directory, help: "A folder that your devices share")
    fileprivate static let webDAV = Option("webdav", "URL", help: "A folder on a WebDAV server")
    fileprivate static let user = Option("user", "NAME", help: "The account on that server")
    fileprivate static let deviceName = Option(
        "name", "NAME", help: "What to call this device; by default its host name")
    fileprivate static let continuingPlan = Option(
        "plan", "WHICH", .cases(of: PlanChoice.self),
        help: "If this device and the others have different plans, the one that goes on; remote by default")
    fileprivate static let passphraseFile = Option(
        "passphrase-file", "FILE", .file, help: "Read the passphrase from this file's first line")
    fileprivate static let passwordFile = Option(
        "password-file", "FILE", .file, help: "Read the server's password from this file's first line")
}
