import Foundation
import Observation
import OffCore
import OffFoundation
import OffStorage

/// Manages the language model settings, the API key and the user's consent. The key is never held in its state.
@MainActor @Observable
package final class AIManager {
    package enum KeySource: String, Encodable, Sendable {
        case environment = "environment"
        case file = "file"
    }

    package enum ConnectionTest: Equatable, Sendable {
        case idle, running, passed
        case failed(AIError)
    }

    private static let settingsKey = SettingKey<AISettings>.device("ai")
    private static let consentKey = SettingKey<AIConsent>.device("aiConsent")
    private static let remoteModelKey = SettingKey<RemoteModel>.device("aiRemoteModel")

    package private(set) var settings = AISettings()
    /// The consent for the current recipient, or `nil` if the user has not given it.
    package private(set) var consent: AIConsent?
    package private(set) var keySource: KeySource?
    package private(set) var connectionTest = ConnectionTest.idle
    package private(set) var error: AIError?
    private var remoteModel: RemoteModel?

    private let store: any SettingsStore
    private let secrets: any SecretStore
    private let client: any HTTPClient
    private let clock: any WallClock
    private let environment: (String) -> String?
    /// A service that replaces every provider, if set.
    private let mockService: (any AIService)?
    @ObservationIgnored private var connectionTestTask: Task<Void, Never>?
    @ObservationIgnored private var revision = 0

    package init(
        store: any SettingsStore, secrets: any SecretStore, client: any HTTPClient,
        clock: any WallClock = SystemClock(),
        environment: @escaping (String) -> String? = { _ in nil }, mockService: (any AIService)? = nil
    ) {
        self.store = store
        self.secrets = secrets
        self.client = client
        self.clock = clock
        self.environment = environment
        self.mockService = mockService
    }

    /// Uses a mock service if `storage` is in memory, so that the demo reads no real key and sends no request.
    package convenience init(storage: Storage, client: any HTTPClient, clock: any WallClock) {
        guard let directory = storage.directory else {
            self.init(
                store: storage.settings, secrets: MockSecretStore(), client: MockHTTPClient(), clock: clock,
                mockService: MockAIService.demo)
            return
        }
        self.init(
            store: storage.settings, secrets: directory.secrets, client: client, clock: clock,
            environment: { ProcessInfo.processInfo.environment[$0] })
    }

    /// The base URL of requests, or `nil` if no model is selected.
    package var address: URL? {
        switch settings.provider {
        case .off: nil
        case .local: URL(service: settings.address)
        case .claude: URL(service: readEnvironmentVariable("ANTHROPIC_BASE_URL") ?? ClaudeAIService.hostedAddress)
        }
    }

    /// The host that `address` forwards requests to: as the server last reported it, or else by the model's name.
    package var forwardingHost: String? {
        guard let remoteModel, (remoteModel.address, remoteModel.model) == (settings.address, settings.model) else {
            return settings.forwardingHost
        }
        return remoteModel.host
    }

    /// The display name of the recipient of requests.
    package var recipient: String? {
        address.map { address in
            forwardingHost.map { "\($0) (by way of \(address.serviceName))" } ?? address.serviceName
        }
    }

    /// The only API for sending user data to a model. It is `nil` without consent.
    package var model: ConsentedModel? {
        guard let consent else { return nil }
        let service = Result { () throws(AIError) in try self.makeService() }
        return ConsentedModel(
            name: mockService?.model ?? settings.model, service: service, includesNotes: consent.includesNotes,
            verifyRecipient: { await self.refreshRecipient(expectedRemoteHost: consent.forwardingHost) })
    }

    package var terms: AIRequestContext { AIRequestContext(settings: settings, consent: consent, revision: revision) }

    package var observedData: [ChangeSource] {
        [.setting(Self.settingsKey), .setting(Self.consentKey), .setting(Self.remoteModelKey)]
    }

    package func load() {
        error = .catching(reloadState)
    }

    /// An empty `key` keeps the stored key unless the address has changed, so that a key is never sent to a new host.
    @discardableResult
    package func save(_ draft: AISettings, key: String = "", at now: Moment) -> Bool {
        performUpdate {
            let (draft, key) = (try draft.validated(), key.trimmed)
            guard key.fits(characterLimit: 1000), key.isVisibleASCII else { throw AIError.invalidKey }
            if draft.address != settings.address { try secrets.setSecret(nil, named: Self.secretName(.local)) }
            if (draft.provider, draft.address, draft.forwardingHost)
                != (settings.provider, settings.address, settings.forwardingHost)
            {
                try store.removeSetting(named: Self.consentKey.name)
            }
            if !key.isEmpty, draft.provider != .off {
                try secrets.setSecret(key, named: Self.secretName(draft.provider))
            }
            try store.set(draft, for: Self.settingsKey, at: now.instant)
        }
    }

    @discardableResult
    package func removeKey() -> Bool {
        performUpdate { try secrets.setSecret(nil, named: Self.secretName(settings.provider)) }
    }

    @discardableResult
    package func giveConsent(includingNotes: Bool, at now: Moment) -> Bool {
        performUpdate {
            guard let address else { throw addressError }
            let consent = AIConsent(address: address, forwardingHost: forwardingHost, includesNotes: includingNotes)
            try store.set(consent, for: Self.consentKey, at: now.instant)
        }
    }

    @discardableResult
    package func withdrawConsent() -> Bool {
        performUpdate { try store.removeSetting(named: Self.consentKey.name) }
    }

    /// Asks a local server where the model runs, and stores the answer. A consent for another recipient then lapses.
    /// - Returns: `recipientChanged` if `forwardingHost` is now not `expectedRemoteHost`, or the request's error.
    @discardableResult
    package func refreshRecipient(expectedRemoteHost: String?) async -> AIError? {
        guard settings.provider == .local else { return nil }
        let requested = settings
        do {
            let host = try await makeService().fetchRemoteHost()
            guard settings == requested else { return .network(.cancelled) }
            let reported = host.map { RemoteModel(address: requested.address, model: requested.model, host: $0) }
            if reported != remoteModel {
                if let reported {
                    try store.set(reported, for: Self.remoteModelKey, at: clock.now)
                } else {
                    try store.removeSetting(named: Self.remoteModelKey.name)
                }
                try reloadState()
            }
        } catch {
            return AIError(error)
        }
        return forwardingHost == expectedRemoteHost ? nil : recipient.map { .recipientChanged(to: $0) }
    }

    /// Starts a connection test. It sends no user data, so it needs no consent.
    package func testConnection() {
        cancelConnectionTest()
        connectionTest = .running
        connectionTestTask = Task {
            var outcome = ConnectionTest.passed
            do throws(AIError) { try await makeService().check() } catch { outcome = .failed(error) }
            if !Task.isCancelled { connectionTest = outcome }
        }
    }

    package func waitForConnectionTest() async { await connectionTestTask?.value }

    package func cancelConnectionTest() {
        connectionTestTask?.cancel()
        connectionTest = .idle
    }

    private var addressError: AIError { settings.provider == .off ? .noModelSelected : .network(.invalidAddress) }

    private func makeService() throws(AIError) -> any AIService {
        guard let address else { throw addressError }
        if let mockService { return mockService }
        let key: String?
        do { key = try self.loadKey()?.value } catch { throw AIError(error) }
        let timeout = Duration.seconds(settings.timeoutSeconds)
        guard settings.provider == .claude else {
            return OpenAICompatibleService(
                address: address, model: settings.model, key: key, timeout: timeout, client: client)
        }
        guard let key else { throw .missingKey }
        return ClaudeAIService(address: address, model: settings.model, key: key, timeout: timeout, client: client)
    }

    private func loadKey() throws -> (value: String, source: KeySource)? {
        guard settings.provider != .off else { return nil }
        if settings.provider == .claude, let key = readEnvironmentVariable("ANTHROPIC_API_KEY") {
            return (key, .environment)
        }
        guard let key = try secrets.secret(named: Self.secretName(settings.provider))?.trimmed, !key.isEmpty else {
            return nil
        }
        return (key, .file)
    }

    private func readEnvironmentVariable(_ name: String) -> String? {
        environment(name).flatMap { $0.trimmed.isEmpty ? nil : $0.trimmed }
    }

    private static func secretName(_ provider: AIProvider) -> String {
        provider == .claude ? "anthropic-api-key" : "local-model-key"
    }

    private func performUpdate(_ operation: () throws -> Void) -> Bool {
        cancelConnectionTest()
        revision += 1
        error = .catching {
            try operation()
            try reloadState()
        }
        return error == nil
    }

    private func reloadState() throws {
        settings = try store.value(for: Self.settingsKey) ?? AISettings()
        remoteModel = try store.value(for: Self.remoteModelKey)
        consent = try store.value(for: Self.consentKey).flatMap {
            $0.address == address && $0.forwardingHost == forwardingHost ? $0 : nil
        }
        keySource = try loadKey()?.source
    }
}
