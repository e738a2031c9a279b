import OffInsight
import Testing

struct InsightTextValidatorTests {
    private let check = InsightTextValidator(
        metrics: "Plan kept: 5 of 7\nFocus: 6.0 (5.4 before)\nHour: 09:00–10:00\nUse: 1025 minutes, 21 urges")

    @Test(arguments: [
        "You kept 5 of 7.", "Five of seven days, and one change.", "Focus went from 5.4 to 6.",
        "Around 9:00, it was hard.",
        "That was 1,025 minutes.", "Twenty-one urges.", "<b>5</b> & **7**",
    ])
    func acceptsNumbersPresentInMetrics(text: String) throws {
        #expect(try check.accept(text) == text)
    }

    @Test(arguments: [
        ("You kept 4 of 7.", "4"), ("Focus was 5.7.", "5.7"), ("That is 5% more.", "5%"), ("Up 7 percent.", "7%"),
        ("At 07:05.", "07:05"), ("Three good days.", "3"), ("Forty-five minutes.", "45"), ("You kept ４ days.", "４"),
    ])
    func rejectsNumbersAbsentFromMetrics(text: String, number: String) {
        #expect(throws: AIError.inventedNumber(number)) { try check.accept(text) }
    }

    @Test func rejectsMedicalTermsAndOverlongText() {
        #expect(throws: AIError.medicalClaim) { try check.accept("You may be Addicted.") }
        #expect(throws: AIError.responseTooLong) { try check.accept(String(repeating: "on and ", count: 300)) }
    }

    @Test func stripsControlCharacters() throws {
        #expect(try check.accept("Well\u{1B}\u{7} done.\r\nGo on.") == "Well done.\nGo on.")
    }
}
