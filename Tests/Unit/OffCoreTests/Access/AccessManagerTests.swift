import Foundation
import Testing

@testable import OffDesktop
@testable import OffFoundation
@testable import OffStorage

/// The parameterized tests run against both the SQLite store and the mock store.
@MainActor @Suite final class AccessManagerTests {
    enum Kind: CaseIterable { case sqlite, mock }

    private let clock = MockClock(now: Date(timeIntervalSince1970: 1_773_824_400))
    private let mock = MockAccessStore()
    private let directory: DataDirectory

    init() throws { directory = try DataDirectory(.temporaryDirectory.appending(path: "off-access-\(UUID())")) }
    deinit { try? FileManager.default.removeItem(at: directory.url) }

    /// Returns a new manager on the shared store, which simulates another process or a restart.
    private func makeManager(_ kind: Kind) -> AccessManager {
        let store: any AccessStore = kind == .mock ? mock : SQLiteAccessStore(directory: directory)
        let access = AccessManager(store: store, services: .mock, clock: clock)
        access.load()
        return access
    }

    @Test(arguments: Kind.allCases) func ownerInvitationAndTokenRejectOtherAccounts(kind: Kind) throws {
        let access = makeManager(kind)
        let invitation = try #require(access.createOwnerInvitation())
        for _ in 1...5 { _ = try? access.redeem("0000 0000", scopes: [.browser], name: "") }
        #expect(throws: AccessError.invalidCode) { try access.redeem(invitation.code, scopes: [.browser], name: "") }

        let paired = try access.redeem(invitation.code, scopes: [.browser], name: "", isOwner: true)
        #expect(access.device(withToken: paired.token, isOwner: true) == paired.device)
        #expect(access.device(withToken: paired.token) == nil)
        #expect(!access.isOpen(invitation))
    }

    @Test(arguments: Kind.allCases) func invitationIsSingleUseAsCodeOrSecret(kind: Kind) throws {
        let access = makeManager(kind)
        let invitation = try #require(access.createInvitation(.browser))
        let paired = try access.redeem(" \(invitation.code) ", scopes: [.browser], name: " My\u{1B}\nphone ")
        #expect(access.device(withToken: paired.token)?.name == "My phone")
        #expect(!access.isOpen(invitation))
        for code in [invitation.code, invitation.secret] {
            #expect(throws: AccessError.invalidCode) { try access.redeem(code, scopes: [.browser], name: "") }
        }
        #expect(access.devices.count == 1)
        #expect(access.error == nil)
    }

    @Test(arguments: Kind.allCases, [600.0, -3600]) func invitationExpiresOutsideValidityPeriod(
        kind: Kind, seconds: Double
    ) throws {
        let access = makeManager(kind)
        let invitation = try #require(access.createInvitation(.guard))
        clock.now += seconds
        #expect(throws: AccessError.invalidCode) { try access.redeem(invitation.secret, scopes: [.guard], name: "") }
    }

    @Test(arguments: Kind.allCases) func redeemRejectsGuardCodeForBrowserScope(kind: Kind) throws {
        let access = makeManager(kind)
        let invitation = try #require(access.createInvitation(.guard))
        #expect(throws: AccessError.invalidCode) { try access.redeem(invitation.code, scopes: [.browser], name: "") }
        #expect(try access.redeem(invitation.code, scopes: [.guard], name: "").device.name == "Extension")
    }

    @Test(arguments: Kind.allCases) func fiveFailedAttemptsInvalidateCodeButNotSecret(kind: Kind) throws {
        let invitation = try #require(makeManager(kind).createInvitation(.browser))
        for _ in 1...5 { _ = try? makeManager(kind).redeem("xxxx xxxx", scopes: [.browser], name: "") }
        let access = makeManager(kind)
        #expect(throws: AccessError.invalidCode) { try access.redeem(invitation.code, scopes: [.browser], name: "") }
        #expect(try access.redeem(invitation.secret, scopes: [.browser], name: "").device.scope == .browser)
    }

    @Test(arguments: Kind.allCases) func invalidDeviceNameDoesNotConsumeInvitation(kind: Kind) throws {
        let access = makeManager(kind)
        let invitation = try #require(access.createInvitation(.browser))
        #expect(throws: AccessError.deviceNameTooLong) {
            try access.redeem(invitation.code, scopes: [.browser], name: String(repeating: "é", count: 61))
        }
        #expect(makeManager(kind).isOpen(invitation))
    }

    @Test(arguments: Kind.allCases) func saveContactsDoesNotRestoreRevokedDevice(kind: Kind) throws {
        let server = makeManager(kind)
        let paired = try #require(server.addDevice(named: "Shortcuts", scope: .automation))
        clock.now += 300
        #expect(server.device(withToken: paired.token) != nil)
        #expect(makeManager(kind).revoke(paired.device.id))
        server.saveLastSeenTimes()
        #expect(server.device(withToken: paired.token) == nil)
        #expect(!server.revoke(paired.device.id))
        #expect(server.error == .unknownDevice)
    }

    @Test(arguments: Kind.allCases) func tokenLookupDefersWriteUntilSaveContacts(kind: Kind) throws {
        let access = makeManager(kind)
        let paired = try #require(access.addDevice(named: "", scope: .guard))
        clock.now += 3 * 3600
        _ = access.device(withToken: paired.token)
        #expect(makeManager(kind).devices.first?.formatLastSeen(seenAt: clock.now) == "3 hours ago")
        access.saveLastSeenTimes()
        #expect(makeManager(kind).devices.first?.formatLastSeen(seenAt: clock.now) == "just now")
    }

    @Test(arguments: Kind.allCases) func lastUseIsUnsetUntilFirstTokenLookup(kind: Kind) throws {
        let access = makeManager(kind)
        let paired = try #require(access.addDevice(named: "Phone", scope: .automation))
        #expect(access.devices.map { $0.formatLastUse(seenAt: clock.now) } == ["Not used yet"])
        _ = access.device(withToken: paired.token)
        access.saveLastSeenTimes()
        #expect(makeManager(kind).devices.map { $0.formatLastUse(seenAt: clock.now) } == ["Last heard from just now"])
    }

    @Test(arguments: Kind.allCases) func repairedDeviceIsListedOnceUntilOlderTokenIsUsed(kind: Kind) throws {
        let access = makeManager(kind)
        let pairings = try (1...3).map { _ in
            clock.now += 10
            return try #require(access.addDevice(named: "Chrome", scope: .guard))
        }
        #expect(access.devices.map(\.id) == [pairings[2].device.id])
        #expect(access.device(withToken: pairings[0].token) == nil)

        clock.now += 10
        #expect(access.device(withToken: pairings[1].token) != nil)
        access.saveLastSeenTimes()
        #expect(access.devices.map(\.id) == [pairings[1].device.id, pairings[2].device.id])
    }

    @Test func addDeviceEnforcesDeviceLimit() {
        let access = makeManager(.mock)
        for _ in 0...100 { _ = access.addDevice(named: "", scope: .automation) }
        #expect(access.devices.count == 100)
        #expect(access.error == .tooManyDevices)
    }

    @Test(arguments: Kind.allCases) func unlockBackoffPersistsAcrossRestarts(kind: Kind) async throws {
        #expect(await makeManager(kind).setPasscode("2468", repeated: "2468", current: ""))
        for _ in 1...5 {
            await #expect(throws: AccessError.wrongPasscode) { try await self.makeManager(kind).unlock(with: "0000") }
        }
        let access = makeManager(kind)
        await #expect(throws: AccessError.tooManyAttempts(seconds: 30)) { try await access.unlock(with: "2468") }
        clock.now += 30
        await #expect(throws: AccessError.wrongPasscode) { try await access.unlock(with: "0000") }
        clock.now -= 86_400
        await #expect(throws: AccessError.tooManyAttempts(seconds: 60)) { try await access.unlock(with: "2468") }
        clock.now += 60
        #expect(access.isUnlocked(by: try await access.unlock(with: "2468")))
        await #expect(throws: AccessError.wrongPasscode) { try await access.unlock(with: "0000") }
    }

    @Test func unlockBackoffIsCappedAtOneHour() {
        #expect(
            PasscodeSnapshot(hash: "", failures: 900, lastFailureAt: clock.now).remainingDelaySeconds(at: clock.now)
                == 3600)
    }

    @Test(arguments: Kind.allCases) func unlockKeyIsInvalidatedByExpiryLockOrPasscodeChange(kind: Kind) async throws {
        let access = makeManager(kind)
        await access.setPasscode("caf\u{E9}", repeated: "caf\u{E9}", current: "")
        let invalidations: [() async -> Void] = [
            { self.clock.now += 12 * 3600 }, { access.lock() },
            { await self.makeManager(kind).setPasscode("1357", repeated: "1357", current: nil) },
        ]
        for invalidate in invalidations {
            let key = try await access.unlock(with: "cafe\u{301}")
            #expect(access.isUnlocked(by: key))
            await invalidate()
            access.load()
            #expect(!access.isUnlocked(by: key))
        }
    }

    @Test(arguments: Kind.allCases) func passcodeChangeAndRemovalRequireCurrentPasscode(kind: Kind) async {
        let access = makeManager(kind)
        await access.setPasscode("123", repeated: "123", current: "")
        #expect(access.error == .invalidPasscode)
        await access.setPasscode("2468", repeated: "2469", current: "")
        #expect(access.error == .passcodesDiffer)
        await access.setPasscode("2468", repeated: "2468", current: "")
        #expect(await !access.setPasscode("1357", repeated: "1357", current: ""))
        #expect(await !access.removePasscode(current: "1357"))
        #expect(await access.removePasscode(current: "2468"))
        #expect(access.isUnlocked(by: nil))
    }

    @Test func corruptAccessDatabaseReportsError() throws {
        try Data(repeating: 7, count: 4096).write(to: directory.url.appending(path: "access.sqlite"))
        #expect(makeManager(.sqlite).failure?.code == "accessDamaged")
    }
}
