import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffStorage

@MainActor @Suite struct PaywallManagerTests {
    private let paidID = "7b0f6c52-3c1e-4b7a-9d57-0a1b2c3d4e5f"
    private let service = MockPurchaseService()
    private let clock = MockClock(now: Date(milliseconds: 1_773_847_200_000))

    private func makeManager(_ store: any PaywallStore = MockPaywallStore()) -> PaywallManager {
        let paywall = PaywallManager(store: store, service: service, clock: clock)
        paywall.load()
        return paywall
    }

    private func makeSubscribedManager(_ store: any PaywallStore = MockPaywallStore()) async -> PaywallManager {
        service.set(.active(until: clock.now + 3600), for: paidID)
        let paywall = makeManager(store)
        #expect(await paywall.restore(id: " \(paidID.uppercased())\n"))
        return paywall
    }

    @Test func checkSendsNoRequestBeforeCheckout() async {
        let paywall = makeManager()
        await paywall.check()
        await paywall.checkIfDue()
        #expect(service.calls == 0 && paywall.supporter == nil)
        #expect(ColorTheme.allCases.filter(paywall.unlocks) == [.forest])
    }

    @Test func checkoutReusesIDAndUnlockRequiresEntitlement() async throws {
        let paywall = makeManager()
        let link = paywall.beginCheckout()
        let id = try #require(paywall.supporter?.id)
        #expect(link?.lastPathComponent == id && paywall.beginCheckout() == link)
        await paywall.check()
        #expect(!paywall.isSupporter)
        service.set(.lifetime, for: id)
        await paywall.check()
        #expect(ColorTheme.allCases.allSatisfy(paywall.unlocks))
    }

    @Test(arguments: [true, false]) func cachedEntitlementAppliesOfflineUntilRefreshed(secrets: Bool) async {
        let store: any PaywallStore = secrets ? SecretPaywallStore(MockSecretStore()) : MockPaywallStore()
        _ = await makeSubscribedManager(store)
        clock.now += 40 * 86_400
        service.failure = .purchasesUnreachable(reason: "Offline.")
        let paywall = makeManager(store)
        await paywall.checkIfDue()
        #expect(paywall.isSupporter && paywall.error == service.failure)

        service.failure = nil
        service.set(.lapsed(since: clock.now), for: paidID)
        await paywall.check()
        #expect(!paywall.isSupporter && paywall.error == nil)
    }

    @Test func failedRestoreKeepsPaidID() async {
        let paywall = await makeSubscribedManager()
        #expect(await !paywall.restore(id: "../other"))
        #expect(paywall.error == .invalidSupporterID("../other"))
        #expect(await !paywall.restore(id: UUID().uuidString))
        #expect(paywall.error == .noPurchaseFound)
        #expect(paywall.supporter?.id == paidID && paywall.isSupporter)
    }

    @Test func subscriptionIsCheckedDaily() async {
        let paywall = await makeSubscribedManager()
        for (hours, calls) in [(23.0, 1), (1, 2), (2, 2)] {
            clock.now += hours * 3600
            await paywall.checkIfDue()
            #expect(service.calls == calls)
        }
    }

    @Test func corruptIDIsReportedAndReplacedOnlyByRestore() async {
        let secrets = MockSecretStore()
        secrets.setSecret("{", named: "supporter")
        let paywall = makeManager(SecretPaywallStore(secrets))
        #expect(paywall.beginCheckout() == nil && paywall.error?.code == "storageFailed")
        #expect(await makeSubscribedManager(SecretPaywallStore(secrets)).isSupporter)
    }
}
