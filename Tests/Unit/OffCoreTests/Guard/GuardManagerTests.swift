import Testing

@testable import OffDesktop
@testable import OffFoundation

@MainActor struct GuardManagerTests {
    private let manager = GuardManager(packager: MockExtensionPackager())
    private let now = moment("2026-03-18 09:00")

    private func ask(_ ticketCharacter: Character, at time: Moment? = nil) throws -> PairingRequest {
        try manager.requestPairing(
            ticket: String(repeating: ticketCharacter, count: 32), name: "Chrome", at: time ?? now)
    }

    @Test func confirmationIsDeliveredOnceToMatchingTicket() throws {
        manager.answer(try ask("a").id, with: .confirmed)
        #expect(try ask("b").answer == .waiting)
        #expect(try ask("a").answer == .confirmed)
        #expect(try ask("a").answer == .waiting)
    }

    @Test func declinedRequestIsNotReopened() throws {
        manager.answer(try ask("a").id, with: .declined)
        #expect(try ask("a").answer == .declined)
        #expect(manager.openRequests(at: now).isEmpty)
    }

    @Test(arguments: ["2026-03-18 09:02", "2026-03-18 08:58"])
    func uncollectedConfirmationExpires(at text: String) throws {
        manager.answer(try ask("a").id, with: .confirmed)
        #expect(manager.openRequests(at: moment(text)).isEmpty)
        #expect(try ask("a", at: moment(text)).answer == .waiting)
    }

    @Test func requestCountAndTicketFormatAreValidated() throws {
        for ticketCharacter in "abcde" { _ = try ask(ticketCharacter) }
        #expect(throws: GuardError.tooManyRequests) { try ask("f") }
        #expect(throws: GuardError.invalidTicket) { try manager.requestPairing(ticket: "1", name: "", at: now) }
    }

    @Test(arguments: [
        ("Mozilla/5.0 (X11; Linux x86_64) Chrome/140.0.0.0 Safari/537.36", "", WebBrowser?.some(.chrome)),
        ("Mozilla/5.0 (X11; Linux x86_64) Chrome/140.0.0.0 Safari/537.36", #""Brave";v="140""#, .brave),
        ("Mozilla/5.0 (Macintosh) Chrome/140.0.0.0 Safari/537.36 Edg/140.0.0.0", "", .edge),
        ("Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0", "", .firefox),
        ("Mozilla/5.0 (Macintosh) Version/18.0 Safari/605.1.15", "", nil),
        ("Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36", "", nil),
    ])
    func browserIsDetectedFromUserAgent(userAgent: String, brands: String, expected: WebBrowser?) {
        #expect(WebBrowser(userAgent: userAgent, brands: brands) == expected)
    }
}
