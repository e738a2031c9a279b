import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation

@Suite struct AppConfigurationTests {
    private let file = FileManager.default.temporaryDirectory.appending(path: "off-config-\(UUID()).json")

    private func read(_ contents: Data) throws -> AppConfiguration {
        try contents.write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        return try AppConfiguration(contentsOf: file)
    }

    private func read(_ text: String) throws -> AppConfiguration { try read(Data(text.utf8)) }

    @Test func missingFileEnablesAllFeaturesExceptPaywall() throws {
        let features = try AppConfiguration(contentsOf: file).features
        #expect(features == [.library, .reminders, .guard, .ai, .sync, .analytics])
    }

    @Test(arguments: ["", " \n", "{}"]) func blankFileYieldsDefaults(text: String) throws {
        #expect(try read(text) == AppConfiguration())
    }

    @Test(arguments: [String.Encoding.utf8, .utf16]) func fileOverridesOnlyListedFlags(encoding: String.Encoding)
        throws
    {
        let contents = try #require(#"{"guard": false, "paywall": true}"#.data(using: encoding))
        #expect(try read(contents).features == [.library, .reminders, .ai, .sync, .analytics, .paywall])
    }

    @Test(arguments: ["true", "3"]) func unknownKeyThrowsUnknownFlag(value: String) {
        #expect(throws: ConfigurationError.unknownFlag("libary", path: file.path)) {
            try read(#"{"libary": \#(value)}"#)
        }
    }

    @Test(arguments: [#""false""#, "0", "null", "[]"]) func nonBooleanValueThrowsInvalidFlag(value: String) {
        #expect(throws: ConfigurationError.invalidFlag("sync", path: file.path)) { try read(#"{"sync": \#(value)}"#) }
    }

    @Test(arguments: ["[]", "{\"ai\": fal", "ai = false"]) func nonObjectJSONIsRejected(text: String) {
        #expect(#expect(throws: ConfigurationError.self) { try read(text) }?.code == "invalidConfiguration")
    }

    @Test func oversizedFileIsRejected() {
        #expect(throws: ConfigurationError.invalidConfiguration(path: file.path, reason: "it is larger than 64 KB")) {
            try read(Data(repeating: 0x20, count: 65_537))
        }
    }

    @MainActor @Test(arguments: [Feature.library, .analytics, .paywall])
    func disabledFeatureHasNoManager(off: Feature) {
        var services = HostServices()
        services.library = MockLibraryService()
        services.purchases = MockPurchaseService()
        let flags = Dictionary(uniqueKeysWithValues: Feature.allCases.map { ($0, $0 != off) })
        let managers = AppManagers(
            storage: .mock(MockDatabase()), configuration: AppConfiguration(flags), services: services)
        #expect((managers.library == nil) == (off == .library))
        #expect((managers.analytics == nil) == (off == .analytics))
        #expect((managers.paywall == nil) == (off == .paywall))
    }
}
