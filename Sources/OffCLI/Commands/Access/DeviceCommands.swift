import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffServer
import OffStorage

extension Command {
    static let devices = Command(name: "devices", summary: "List the paired phones, browsers and extensions") {
        invocation in
        let devices = try invocation.access().devices
        try invocation.console.report(["devices": devices.map { DeviceReport($0) }]) {
            let rows = devices.map {
                (
                    label: "\($0.id)",
                    value: "\($0.name) (\($0.scope.rawValue)), \($0.formatLastUse(seenAt: .now).lowercased())"
                )
            }
            return rows.isEmpty
                ? "No device is paired. 'off devices pair' pairs one." : invocation.console.formatTable(rows)
        }
    }

    static let devicesPair = Command(
        name: "devices pair", summary: "Show a code that pairs one device",
        details: "It works once, for \(Invitation.minutesValid) minutes, and ends any earlier code of the same scope. "
            + "For a browser on another device, Off must be running and open to your phone.",
        options: [.scope, .localBrowser],
        examples: ["devices pair", "devices pair --local", "devices pair --scope guard"]
    ) { invocation in
        let access = try invocation.access()
        let scope: DeviceScope = invocation.choice(.scope) ?? .browser
        if scope == .browser, !invocation.has(.localBrowser) {
            access.announce(try await invocation.findServerEndpoint())
        }
        guard let invitation = access.createInvitation(scope) else { return try access.error.throwIfPresent() }
        let link = access.endpoint.map { invitation.link(at: $0.address) }
        let report = InvitationReport(code: invitation.code, scope: scope, expiresAt: invitation.expiresAt, url: link)
        if !invocation.console.outputsJSON, let code = access.qrCode(for: invitation) {
            try invocation.console.printQRCode(code)
        }
        try invocation.console.report(report) {
            let instruction = access.endpoint.map { "Scan this, or open \($0.address) and enter" } ?? "Enter"
            let text =
                "\(instruction) the code \(invitation.code). It works once, for \(Invitation.minutesValid) minutes."
            if let trust = access.endpoint?.trust { return "\(text)\n\(trust.instructions)" }
            return access.endpoint?.isEncrypted == false ? "\(text)\n\(NetworkEndpoint.unencryptedWarning)" : text
        }
    }

    static let devicesToken = Command(
        name: "devices token", summary: "Make a token for a script or a phone's automation",
        details: """
            The token is shown only this once. It can ask the gate, report use, take a pass, add a site to a rule \
            and start a quiet time. It cannot read check-ins.
            """,
        options: [.deviceName, .tokenScope], examples: ["devices token --name Shortcuts"]
    ) { invocation in
        let access = try invocation.access()
        let scope: DeviceScope = invocation.choice(.tokenScope) ?? .automation
        guard let paired = access.addDevice(named: invocation.text(.deviceName) ?? "", scope: scope) else {
            return try access.error.throwIfPresent()
        }
        try invocation.console.report(DeviceReport(paired.device, token: paired.token)) { paired.token }
    }

    static let devicesRevoke = Command(
        name: "devices revoke", summary: "Shut a device out",
        details: "ID is shown by 'off devices'. Pages that the device has open stop within a second.",
        operands: [Operand("ID")]
    ) { invocation in
        let access = try invocation.access()
        guard let device = access.devices.first(where: { $0.id == RecordID(invocation.operands[0]) }) else {
            throw AccessError.unknownDevice
        }
        access.revoke(device.id)
        try access.error.throwIfPresent()
        // Revocation must succeed even if the database cannot be opened.
        if device.scope != .browser, let managers = try? invocation.managers(for: [.clock]) {
            managers.watch.recordRemoval(of: device, at: managers.clock.now)
        }
        try invocation.console.report(["revoked": DeviceReport(device)]) {
            "\(device.name.singleLine) can no longer reach Off."
        }
    }
}

extension Option {
    fileprivate static let scope = Option("scope", "SCOPE", .cases(of: DeviceScope.self), help: "What to pair")
    fileprivate static let localBrowser = Option("local", help: "For a browser of another account on this computer")
    fileprivate static let tokenScope = Option(
        "scope", "SCOPE", .oneOf(["automation", "guard"]), help: "What it is for")
    fileprivate static let deviceName = Option("name", "NAME", help: "What to call it in the list of devices")
}

extension Invocation {
    /// Returns a loaded `AccessManager` without opening the main database.
    @MainActor
    func access() throws -> AccessManager {
        let access = AccessManager(
            store: SQLiteAccessStore(directory: try dataDirectory()), services: .desktop, clock: SystemClock())
        access.load()
        try access.failure.throwIfPresent()
        return access
    }

    @MainActor
    fileprivate func findServerEndpoint() async throws -> NetworkEndpoint {
        guard let text = try await ServerLock.getAnnouncement(in: dataDirectory().url),
            let endpoint = RunningServer(lockText: text).endpoint
        else {
            throw Failure(
                code: "notReachable",
                message: "No other device can reach Off. Turn on “Use Off on my phone” in Settings, or start it with "
                    + "'off serve --lan'. "
                    + "For a browser on this computer, run 'off devices pair --local'.")
        }
        return endpoint
    }
}

extension Console {
    /// Prints `code` black on white if color is enabled, because many scanners cannot read an inverted QR code.
    fileprivate func printQRCode(_ code: QRCode) throws {
        let usesColor = styled("", .bold) != ""
        let lines = code.blockLines.map { usesColor ? "\u{1B}[30;107m\($0)\u{1B}[0m\n" : "\($0)\n" }
        try write(Data(lines.joined().utf8))
    }
}

private struct DeviceReport: Encodable {
    let id: RecordID
    let name: String
    let scope: DeviceScope
    let pairedAt: Date
    let lastSeenAt: Date
    let token: String?

    init(_ device: DeviceSnapshot, token: String? = nil) {
        (id, name, scope) = (device.id, device.name, device.scope)
        (pairedAt, lastSeenAt, self.token) = (device.pairedAt, device.lastSeenAt, token)
    }

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case name = "name"
        case scope = "scope"
        case pairedAt = "pairedAt"
        case lastSeenAt = "lastHeardAt"
        case token = "token"
    }
}

private struct InvitationReport: Encodable {
    let code: String
    let scope: DeviceScope
    let expiresAt: Date
    @Nullable var url: String?

    private enum CodingKeys: String, CodingKey {
        case code = "code"
        case scope = "scope"
        case expiresAt = "expiresAt"
        case url = "url"
    }
}
