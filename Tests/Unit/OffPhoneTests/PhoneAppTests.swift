import Foundation
import OffShield
import Testing
import WebUI

@testable import OffApp
@testable import OffCore
@testable import OffDesktop
@testable import OffFoundation
@testable import OffPhone
@testable import OffRules
@testable import OffScreens
@testable import OffStorage

@MainActor
struct PhoneAppTests {
    @Test(arguments: [(" Instagram ", false), ("https://www.instagram.com/x", false), ("example.org", true)])
    func mayOpenReturnsGateDecisionWithoutRecordingPause(name: String, mayOpen: Bool) throws {
        let phone = try TestPhone()
        let pauseCount = try phone.managers.urge.interventions.count
        #expect(try phone.app.mayOpen(name) == mayOpen)
        #expect(try phone.managers.urge.interventions.count == pauseCount)
    }

    @Test func mayOpenThrowsForUnknownApp() throws {
        let phone = try TestPhone(.firstDay)
        for name in ["", "instagrm"] { #expect(throws: (any Error).self) { try phone.app.mayOpen(name) } }
    }

    @Test func pauseLinkGrantsPassAndReturnURLsForFeedsOnlyApps() throws {
        let phone = try TestPhone(nil)
        let managers = try phone.managers
        var draft = PlanDraft(.evening)
        draft.firstRule.apps = SocialApp.allCases
        draft.firstRule.feedsOnly = SocialApp.allCases
        #expect(managers.plan.save(draft, at: managers.clock.now))
        for app in SocialApp.allCases {
            #expect(try !phone.app.mayOpen(app.rawValue))
            let link = try #require(PauseLink("off://pause?app=\(app.rawValue)"))
            guard
                case .paused(let id, _) = managers.urge.handleLink(
                    by: link, gate: managers.gate.current, at: managers.clock.currentMoment())
            else {
                Issue.record("no pause for \(app)")
                continue
            }
            phone.clock.now += 600
            #expect(
                managers.urge.grantPass(
                    minutes: 5, in: id, gate: managers.gate.current, at: managers.clock.currentMoment()))
            #expect(try phone.app.mayOpen(app.rawValue))
            #expect(ReturnLink.urls(for: try #require(link.homePageAddress)).count == 2)
        }
    }

    @Test func returnLinkUsesAppSchemeOnlyForHomePageAndRejectsNonHTTP() {
        func urls(_ address: String) -> [String] { ReturnLink.urls(for: address).map(\.absoluteString) }
        #expect(urls("https://instagram.com") == ["instagram://", "https://instagram.com"])
        #expect(urls("https://instagram.com/p/a%20b|c") == ["https://instagram.com/p/a%20b%7Cc"])
        #expect(urls("tel:123").isEmpty)
    }

    @Test func onboardingOmitsHistoryImportAndEndsWithShieldSetup() throws {
        let phone = try TestPhone(nil)
        #expect(
            phone.renderedHTML.contains("Which apps take more") && !phone.renderedHTML.contains("Bring your history"))
        let managers = try phone.managers
        var draft = PlanDraft(.evening)
        draft.firstRule.apps = [.instagram]
        managers.plan.save(draft, at: managers.clock.now)
        managers.applyChanges()
        #expect(phone.renderedHTML.contains("Pick Instagram") && phone.renderedHTML.contains("Go on without blocking"))

        managers.shield?.finishSetUp(at: managers.clock.now)
        phone.relaunch()
        #expect(phone.renderedHTML.contains("I feel an urge") && phone.renderedHTML.contains("Library"))
    }

    @Test func homeReportsScreenTimeStatusWithoutWatchedDays() throws {
        let phone = try TestPhone(nil)
        let managers = try phone.managers
        let shield = try #require(managers.shield)
        var draft = PlanDraft(.evening)
        draft.firstRule.apps = [.instagram, .reddit]
        managers.plan.save(draft, at: managers.clock.now)
        shield.finishSetUp(at: managers.clock.now)
        func isHomeRendered(containing texts: String...) -> Bool {
            managers.refresh()
            return texts.allSatisfy(phone.renderedHTML.contains)
        }
        func selectToken(_ app: SocialApp) {
            let token = ShieldToken(kind: .app, data: Data(app.rawValue.utf8))
            shield.pick(
                [token], for: .app(app), coversFeeds: false, plans: managers.plan.timeline, at: managers.clock.now)
        }
        #expect(isHomeRendered(containing: "Nothing is blocked"))
        selectToken(.instagram)
        #expect(isHomeRendered(containing: "Off has not heard from Screen Time yet."))
        ShieldEngine(screenTime: MockScreenTime(), files: phone.files).wake(by: "daily", at: phone.clock.now, in: .gmt)
        #expect(isHomeRendered(containing: "Enforced by Screen Time", "Not picked: Reddit", "iOS last called"))
        selectToken(.reddit)
        #expect(isHomeRendered(containing: "Screen Time has your plan"))
        phone.clock.now += 3 * 86_400
        #expect(isHomeRendered(containing: "Your plan may not be enforced", "has not heard from Screen Time since"))
        #expect(managers.watch.watchedDays.isEmpty)
    }

    @Test func buildWithoutScreenTimeSkipsShieldSetup() throws {
        let phone = try TestPhone(.firstDay)
        phone.canBlock = false
        #expect(phone.renderedHTML.contains("I feel an urge"))
    }

    @Test func shieldButtonOpensPauseForApp() throws {
        let phone = try TestPhone(.firstDay)
        let (managers, token) = (try phone.managers, ShieldToken(kind: .app, data: Data([1])))
        managers.shield?.pick(
            [token], for: .app(.instagram), coversFeeds: true, plans: managers.plan.timeline, at: managers.clock.now)
        managers.refresh()
        let engine = ShieldEngine(screenTime: MockScreenTime(), files: phone.files)
        #expect(engine.press(.pause, on: token, at: phone.clock.now, in: .gmt) == .openOff)

        phone.relaunch()
        let renderer = Renderer(phone.app.rootView)
        for _ in 0..<3 { _ = renderer.render() }
        #expect(try phone.managers.urge.interventions.last?.app == .app(.instagram))
    }

    @Test func damagedDatabaseIsRestoredFromBackup() async throws {
        let phone = try TestPhone(.afterBrokenDay)
        let checkInCount = try phone.managers.checkIn.checkIns.count
        #expect(try await phone.managers.backup.backUp(at: phone.managers.clock.now))
        let damaged = try TestPhone(nil)
        try FileManager.default.createDirectory(at: damaged.location, withIntermediateDirectories: true)
        try FileManager.default.copyItem(
            at: phone.location.appending(path: "backups"), to: damaged.location.appending(path: "backups"))
        try Data(repeating: 7, count: 8192).write(to: damaged.location.appending(path: "off.sqlite"))
        #expect(damaged.renderedHTML.contains("Your data is damaged"))

        let recoveryManager = try #require(damaged.app.recoveryManager)
        await recoveryManager.findRecoveryBackup()
        guard case .found(let validBackup) = recoveryManager.recovery else { throw CancellationError() }
        #expect(try await recoveryManager.restore(from: validBackup.file, at: phone.managers.clock.now))
        damaged.app.open()
        #expect(try damaged.managers.checkIn.checkIns.count == checkInCount && damaged.app.recoveryManager == nil)
    }

    @Test func keychainIsClearedOnEraseAndReinstall() async throws {
        let phone = try TestPhone(nil)
        phone.keychain.setSecret("left behind", named: "sync")
        #expect(try phone.managers.sync?.error == nil && phone.keychain.secret(named: "sync") == nil)

        phone.keychain.setSecret("kept", named: "key")
        phone.relaunch()
        #expect(phone.keychain.secret(named: "key") == "kept")
        #expect(try await phone.managers.backup.eraseEverything())
        #expect(phone.keychain.secret(named: "key") == nil)
    }

    @Test func checkInLinkRequiresPlanAndPreservesOpenForm() {
        let (state, today) = (AppState(), PreviewContainer.today)
        state.follow("off://check-in", today: nil)
        #expect(state.checkIn == nil)
        state.follow("off-dev://check-in?day=2026-03-17", today: today)
        state.follow("off://check-in", today: today)
        #expect(state.checkIn?.day == today - 1)
    }
}
