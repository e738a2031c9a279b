import Testing

@testable import OffFoundation

struct TextLimitTests {
    @Test func fitsCountsCharactersAndBytes() {
        #expect(String(repeating: "👨‍👩‍👧‍👦", count: 10).fits(characterLimit: 10))
        #expect(!String(repeating: "a", count: 11).fits(characterLimit: 10))
        #expect(!("a" + String(repeating: "\u{301}", count: 160)).fits(characterLimit: 10))
    }

    @Test func truncatedStopsAtTheByteLimit() {
        #expect(("a" + String(repeating: "\u{301}", count: 1000)).truncated(toCharacterLimit: 10).utf8.count == 319)
        #expect("abc".truncated(toCharacterLimit: 2) == "ab")
    }
}
