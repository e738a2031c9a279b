import Foundation
import OffCore
import OffFoundation
import OffInsight
import OffStorage
import Testing

@MainActor struct AIManagerTests {
    private let database = MockDatabase()
    private let client = MockHTTPClient { _ in .success(ServiceResponse(text: #"{"data": [{"id": "tiny:latest"}]}"#)) }
    private let now = HistoryFixture("k").now

    private func makeManager(environment: [String: String] = [:]) -> AIManager {
        AIManager(
            store: MockSettingsStore(database), secrets: MockSecretStore(), client: client,
            environment: { environment[$0] })
    }

    private func local(_ address: String, model: String = "tiny") -> AISettings {
        var settings = AISettings(.local)
        (settings.address, settings.model) = (address, model)
        return settings
    }

    @Test func modelIsNilWithoutConsent() {
        let ai = makeManager()
        #expect(!ai.giveConsent(includingNotes: false, at: now))
        ai.save(local("http://one.test"), at: now)
        #expect(ai.model == nil)
        ai.giveConsent(includingNotes: false, at: now)
        #expect(ai.model?.name == "tiny")
        ai.withdrawConsent()
        #expect(ai.model == nil)
    }

    @Test func addressChangeClearsConsentAndKey() async {
        let ai = makeManager()
        ai.save(local("http://one.test"), key: "secret", at: now)
        ai.giveConsent(includingNotes: true, at: now)
        ai.save(local("http://one.test", model: "other"), at: now)
        #expect((ai.consent != nil, ai.keySource) == (true, .file))
        ai.save(local("http://two.test"), at: now)
        ai.testConnection()
        await ai.waitForConnectionTest()
        #expect(ai.consent == nil)
        #expect(ai.connectionTest == .passed)
        #expect(client.requests.map(\.url.absoluteString) == ["http://two.test/v1/models"])
        #expect(client.requests.first?.headers.isEmpty == true)
    }

    @Test(arguments: ["gpt-oss:120b-cloud", "glm-4.6:cloud", "Kimi:CLOUD"])
    func cloudModelRequiresSeparateConsent(model: String) {
        let ai = makeManager()
        ai.save(local("http://one.test"), at: now)
        ai.giveConsent(includingNotes: true, at: now)
        #expect(ai.recipient == "one.test")
        ai.save(local("http://one.test", model: model), at: now)
        #expect(ai.model == nil)
        #expect(ai.recipient == "ollama.com (by way of one.test)")
        ai.giveConsent(includingNotes: false, at: now)
        #expect(ai.model?.name == model)
    }

    @Test func storedConsentWithoutCloudRecipientExcludesCloudModel() throws {
        struct Stored: Codable, Sendable {
            var address = "http://one.test"
            var includesNotes = true
        }
        for (model, isCovered) in [("tiny", true), ("big:cloud", false)] {
            let ai = makeManager()
            ai.save(local("http://one.test", model: model), at: now)
            try MockSettingsStore(database).set(Stored(), for: .device("aiConsent"), at: now.instant)
            ai.load()
            #expect((ai.consent != nil) == isCovered)
        }
    }

    @Test func anthropicKeyIsNotUsedForLocalModel() {
        let ai = makeManager(environment: ["ANTHROPIC_API_KEY": "secret"])
        ai.save(AISettings(.claude), at: now)
        #expect(ai.keySource == .environment)
        ai.save(local("http://one.test"), at: now)
        #expect(ai.keySource == nil)
    }

    @Test func settingsAndConsentAreNotPortable() {
        let ai = makeManager()
        ai.save(local("http://one.test"), key: "secret", at: now)
        ai.giveConsent(includingNotes: false, at: now)
        #expect(database.records.settings.map(\.isPortable) == [false, false])
        #expect(!database.records.settings.contains { $0.value.contains("secret") })
    }

    @Test func saveRejectsInvalidSettings() {
        let ai = makeManager()
        let cases: [(AISettings, String, AIError)] = [
            (local("one.test"), "", .network(.invalidAddress)),
            (local("http://me:pw@one.test"), "", .network(.invalidAddress)),
            (local("http://one.test", model: " "), "", .invalidModel),
            (local("http://one.test"), "two\nlines", .invalidKey),
        ]
        for (settings, key, error) in cases {
            #expect(!ai.save(settings, key: key, at: now))
            #expect(ai.error == error)
        }
        #expect(ai.settings.provider == .off)
    }
}

struct AISettingsTests {
    @Test(arguments: [(AIProvider.local, 300), (.claude, 60)])
    func defaultTimeoutDependsOnProvider(provider: AIProvider, expectedSeconds: Int) {
        #expect(AISettings(provider).timeoutSeconds == expectedSeconds)
    }
}
