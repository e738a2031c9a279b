import Foundation
import Testing

@testable import OffCLI

/// Simulates a launchd whose agent exits slowly after `bootout`, and which rejects `bootstrap` for some time after
/// that.
private final class MockLaunchd {
    let file = FileManager.default.temporaryDirectory.appending(path: "off-agent-\(UUID()).plist")
    private(set) var running: [String]?
    private var sleepCountSinceBootout: Int?

    deinit { try? FileManager.default.removeItem(at: file) }

    var agent: LaunchAgent {
        var agent = LaunchAgent()
        agent.file = file
        agent.run = run
        agent.sleepBeforeRetry = sleepBeforeRetry
        return agent
    }

    func makeDefinition() throws -> [String: Any] {
        try PropertyListSerialization.propertyList(from: Data(contentsOf: file), format: nil) as? [String: Any] ?? [:]
    }

    private func sleepBeforeRetry() {
        sleepCountSinceBootout? += 1
        if sleepCountSinceBootout == 30 { running = nil }
    }

    private func run(_ arguments: [String]) throws -> String {
        let failure = Failure(code: "serviceRefused", message: "5: Input/output error")
        switch arguments[1] {
        case "bootout": sleepCountSinceBootout = 0
        case "bootstrap":
            let program = try makeDefinition()["ProgramArguments"] as? [String]
            guard running == nil, sleepCountSinceBootout ?? .max > 34, program != ["refused"] else { throw failure }
            running = program
        default: if running == nil { throw failure }
        }
        return "state = running"
    }
}

struct LaunchAgentTests {
    private let launchd = MockLaunchd()

    @Test func reinstallWaitsForPreviousAgentToExit() throws {
        try launchd.agent.install(running: ["first"])
        try launchd.agent.install(running: ["second"])
        #expect(launchd.running == ["second"])
    }

    @Test func failedInstallRestoresPreviousAgent() throws {
        try launchd.agent.install(running: ["first"])
        #expect(throws: Failure.self) { try launchd.agent.install(running: ["refused"]) }
        #expect(launchd.running == ["first"])
    }

    @Test func definitionEnablesMaterializeDatalessFiles() throws {
        try launchd.agent.install(running: ["off"])
        #expect(try launchd.makeDefinition()["MaterializeDatalessFiles"] as? Bool == true)
    }
}
