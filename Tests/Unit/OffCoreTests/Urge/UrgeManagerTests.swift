import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules

@MainActor @Suite struct UrgeManagerTests {
    private let app = TestApp()
    private var manager: UrgeManager { app.managers.urge }

    private func follow(_ link: String) throws -> PauseLinkResult? {
        manager.handleLink(by: try #require(PauseLink(link)), gate: app.managers.gate.current, at: app.now)
    }

    private func grantPass(after seconds: Double, minutes: Int = 5, in app: TestApp) throws -> UrgeError? {
        let pause = try #require(app.managers.urge.openPause(for: Target(.app(.instagram)), at: app.now))
        app.clock.now += seconds
        app.managers.urge.grantPass(minutes: minutes, in: pause.id, gate: app.managers.gate.current, at: app.now)
        return app.managers.urge.error
    }

    @Test func pauseIsRecordedOnOpenAndUpdatedOnDismissal() throws {
        let pause = try #require(manager.openPause(at: app.now))
        #expect(app.database.records.urges.map(\.outcome) == [.abandoned])
        manager.recordResisted(from: pause.id, at: app.now)
        manager.setNeed(.tiredness, in: pause.id, at: app.now)
        #expect(app.database.records.urges.map(\.outcome) == [.resisted])
        #expect(app.database.records.urges.map(\.need) == [.tiredness])
    }

    @Test func reloadOrRedirectDoesNotDuplicatePause() throws {
        _ = try follow("/pause?to=https%3A%2F%2Finstagram.com")
        _ = try follow("/pause?to=https%3A%2F%2Fwww.instagram.com")
        app.setClock(to: "2026-03-18 11:00")
        _ = try follow("/pause?app=instagram&id=\(app.database.records.urges[0].id)")
        #expect(app.database.records.urges.count == 1)
        _ = try follow("off://pause?app=instagram.com")
        #expect(app.database.records.urges.count == 2)
    }

    @Test(arguments: [
        ("javascript%3Aalert(1)%2F%2Finstagram.com", "invalidReturnAddress"), ("instagram.com", "invalidReturnAddress"),
        ("https%3A%2F%2Fexample.org", "notCovered"), ("https%3A%2F%2Finstagram.com%5C%40example.org", "notCovered"),
    ])
    func returnAddressMustBeCoveredWebURL(to: String, code: String) throws {
        #expect(try follow("/pause?to=\(to)") == nil)
        #expect(manager.error?.code == code)
        #expect(app.database.records.urges.isEmpty)
    }

    @Test(arguments: [
        ("https%3A%2F%2Ffeed.test%2Fp%3Fa%3D1%26q%3Dx%2526y%23c7", "https://feed.test/p?a=1&q=x%26y#c7"),
        ("https://feed.test/%5Bp%5D%3Fa=%7Bx%7Cy%5E%5C%7D100%25%23a%23b", #"https://feed.test/[p]?a={x|y^\}100%#a#b"#),
        ("https://feed.test/caf%C3%A9%20%09", "https://feed.test/caf%C3%A9%20%09"),
    ])
    func pauseLinkPreservesReturnAddressEncoding(to: String, address: String) throws {
        let link = try #require(PauseLink("/pause?to=\(to)"))
        #expect(PauseLink(link.path)?.returnAddress == address)
    }

    @Test func allowedAppCreatesNoPause() throws {
        app.setClock(to: "2026-03-18 19:30")
        #expect(try follow("/pause?app=instagram") == .allowed(.app(.instagram)))
        #expect(app.database.records.urges.isEmpty)
    }

    @Test func passDelayDoublesToOneMinuteAndResetsDaily() throws {
        for wait in [10.0, 20, 40, 60, 60] {
            #expect(try grantPass(after: wait - 1, in: app) == .passTooSoon(secondsLeft: 1))
            #expect(try grantPass(after: 1, in: app) == nil)
            #expect(app.evaluateAccess("instagram.com") == "pass")
        }
        app.setClock(to: "2026-03-19 09:00")
        #expect(try grantPass(after: 10, in: app) == nil)
    }

    @Test func expiredPauseGrantsNoPassAndReloadCreatesNewPause() throws {
        let old = try #require(manager.openPause(for: Target(.app(.instagram)), at: app.now))
        app.setClock(to: "2026-03-20 09:00")
        manager.grantPass(minutes: 5, in: old.id, gate: app.managers.gate.current, at: app.now)
        #expect(manager.error == .pauseEnded)
        _ = try follow("/pause?app=instagram&id=\(old.id)")
        #expect(app.database.records.urges.map(\.day) == [day("2026-03-18"), day("2026-03-20")])
    }

    @Test func takePassRejectsStrictPlanAndInvalidLength() throws {
        #expect(try grantPass(after: 60, minutes: 20, in: app) == .invalidPassLength(20))
        let strict = TestApp(plans: [plan(.evening) { $0.isStrict = true }])
        #expect(try grantPass(after: 60, in: strict) == .strictPlan)
        #expect(strict.managers.urge.passes.isEmpty)
    }
}
