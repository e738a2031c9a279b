import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffServer
import OffStorage

extension Command {
    static let serve = Command(
        name: "serve", summary: "Serve the app on this computer, and open it in the browser",
        details: """
            If Off is already running on the same data, that one is opened instead. Ctrl-C or SIGTERM stops it.

            Browsers of other accounts must be paired. With --lan or --public-url every browser must be, yours too, and \
            Off prints an address that pairs one. Settings can let a phone in too, with no option.
            """,
        options: [.port, .noOpen] + ListenerConfiguration.options,
        examples: ["serve --lan", "serve --public-url https://off.example.org"]
    ) { invocation in
        // The default port is fixed because bookmarks and the browser extension depend on it.
        let port = try invocation.port ?? (BuildConfiguration.compiled == .prod ? 6330 : 6331)
        let configuration = try ListenerConfiguration(invocation)
        guard BuildConfiguration.compiled != .mock else {
            return try await invocation.serve(.demo, on: port, configuration)
        }
        switch try await ServerLock.claim(directory: invocation.dataDirectory().url) {
        case .running(let text):
            let server = RunningServer(lockText: text)
            guard server.endpoint != nil || !configuration.policy.isRemote else {
                throw Failure(
                    code: "alreadyRunning",
                    message: "Off is already running at \(server.address), for this computer only. Stop it first.")
            }
            try invocation.reportStartup(
                server, access: invocation.access(), isNew: false, as: "Off is already running at")
        case .granted(let lock):
            try await invocation.serveWithRecovery(on: port, lock: lock) { invocation, port in
                try await invocation.serve(
                    invocation.storage(allowsSnapshot: false), on: port, configuration, lock: lock)
            }
        }
    }

    static let demo = Command(
        name: "demo", summary: "Open Off on four months of sample data",
        details: "The demo lives in memory, on any free port. It neither reads nor changes your own data.",
        options: [.port, .noOpen]
    ) { invocation in
        try await invocation.serve(.demo, on: invocation.port ?? 0, ListenerConfiguration(invocation))
    }
}

extension Option {
    static let port = Option("port", "N", help: "Listen on this port; 0 takes any free one")
    static let noOpen = Option("no-open", help: "Do not open the browser")
}

extension Invocation {
    var port: UInt16? {
        get throws { try value(.port, expecting: "a number from 0 to 65535") { UInt16($0) } }
    }

    @MainActor
    fileprivate func serve(
        _ storage: Storage, on port: UInt16, _ configuration: ListenerConfiguration, lock: ServerLock? = nil
    )
        async throws
    {
        defer { withExtendedLifetime(lock) {} }
        let signals = StopSignals.shared
        let container = try AppContainer(
            storage: storage, loginItem: storage.directory == nil ? nil : try? ServiceLoginItem(self))
        guard let access = container.managers.access else {
            preconditionFailure("The desktop always has AccessServices.")
        }
        try access.failure.throwIfPresent()
        let refresher = StateRefresher(container)
        let network = container.managers.network
        let onStep: SetupStepHandler = { network?.notice($0, on: $1) }
        let control = AccessControl(access: access, policy: configuration.policy, onStep: onStep)
        let tabs = TabHost(extraScript: OfflineRoutes.extraScript(under: configuration.policy))
        let routes = control.protectRoutes(container.routes(tabs: tabs))
        // Uploads can be several gigabytes, and /tmp is often a tmpfs.
        let uploadDirectory = try storage.directory?.createSubdirectory("uploads")
        func listen(_ options: HTTPServer.Options) throws -> HTTPServer {
            var options = options
            options.uploadDirectory = uploadDirectory ?? options.uploadDirectory
            return try HTTPServer(options: options, routes: routes) { request in
                refresher.refreshIfNeeded()
                return control.checkAccess(for: request)
            }
        }

        let plain = try listen(configuration.makePlainOptions(port: port))
        defer { plain.stop() }
        let encrypted = try configuration.encrypted.map(listen)
        defer { encrypted?.stop() }

        var hasStarted = false
        func publish(_ endpoint: NetworkEndpoint?) {
            access.announce(endpoint)
            if hasStarted { lock?.append(RunningServer.lockLine(for: endpoint)) }
        }
        let externalPort = (encrypted ?? plain).port
        publish(configuration.endpoint(port: externalPort))
        defer { network?.stop() }
        if let listenerControl = configuration.control, listenerControl == .command || !container.managers.isDemo {
            let listener = PhoneListener(
                port: configuration.encryptedPort, plainPort: plain.port, policy: configuration.policy, onStep: onStep,
                listen: listen)
            network?.start(listener, control: listenerControl, onChange: publish)
            // A listener that was enabled in Settings must not prevent startup if it fails.
            if listenerControl == .command { try network?.error.throwIfPresent() }
            if let error = network?.error { console.warn(error.localizedDescription) }
        }

        let server = RunningServer(address: "http://127.0.0.1:\(plain.port)", endpoint: access.endpoint)
        lock?.append(server.lockText)
        hasStarted = true
        container.dns?.start(beforeLookup: refresher.refreshIfNeeded)
        defer { container.dns?.stop() }
        let refreshTask = Task {
            await refresher.runRefreshLoop {
                control.tick()
                network?.tick()
                if let endpoint = configuration.endpoint(port: externalPort), endpoint != access.endpoint {
                    publish(endpoint)
                }
            }
        }
        defer {
            refreshTask.cancel()
            tabs.closeAll()
            access.saveLastSeenTimes()
        }

        let prefix = container.managers.isDemo ? "The demo of Off is at" : "Off is running at"
        try reportStartup(server, access: access, isNew: true, as: prefix)
        if network?.endpoint != nil, access.endpoint?.trust == nil { console.warn(NetworkEndpoint.noPrivateAddress) }
        await signals.wait()
    }

    /// Prints the server's addresses and opens the browser, with a pairing link if local browsers must also pair.
    @MainActor
    fileprivate func reportStartup(_ server: RunningServer, access: AccessManager, isNew: Bool, as prefix: String)
        throws
    {
        let invitation = server.endpoint?.admitsOwner == false ? access.createOwnerInvitation() : nil
        let signIn = invitation?.link(at: server.address)
        if let error = access.error { console.warn(error.localizedDescription) }
        let report = StartupReport(
            url: server.address, alreadyRunning: !isNew, signInUrl: signIn, deviceUrl: server.endpoint?.address,
            encrypted: server.endpoint?.isEncrypted, trustUrl: server.endpoint?.trust?.address,
            fingerprint: server.endpoint?.trust?.fingerprint)
        try console.report(report) {
            var lines = ["\(prefix) \(server.address)"]
            if let signIn {
                lines.append("Pair this computer's browser, within \(Invitation.minutesValid) minutes: \(signIn)")
            }
            if let endpoint = server.endpoint {
                lines.append(
                    "Other devices reach it at \(endpoint.address), once paired in Settings or by 'off devices pair'.")
            }
            if let trust = server.endpoint?.trust { lines.append(trust.instructions) }
            return lines.joined(separator: "\n")
        }
        if server.endpoint?.isEncrypted == false { console.warn(NetworkEndpoint.unencryptedWarning) }
        if !has(.noOpen) { SystemBrowser.open(invitation?.makeOwnerLink(at: server.address) ?? server.address) }
    }
}

private struct StartupReport: Encodable {
    let url: String
    let alreadyRunning: Bool
    let signInUrl: String?
    let deviceUrl: String?
    let encrypted: Bool?
    let trustUrl: String?
    let fingerprint: String?

    private enum CodingKeys: String, CodingKey {
        case url = "url"
        case alreadyRunning = "alreadyRunning"
        case signInUrl = "signInUrl"
        case deviceUrl = "deviceUrl"
        case encrypted = "encrypted"
        case trustUrl = "trustUrl"
        case fingerprint = "fingerprint"
    }
}
