import Foundation
import OffTransfer
import Testing

@testable import OffImport

/// Tests timestamps that exports format in the account's language and time zone.
struct LocalizedTimestampTests {
    private let fixture: ImportFileFixture

    init() throws { fixture = try ImportFileFixture() }

    private func read(_ times: [String]) throws -> ImportContents {
        try fixture.read(ImportExample.takeoutPage(times.map { ImportExample.takeoutRow($0) }))
    }

    @Test(arguments: [
        "Mar 2, 2026, 7:00:00 AM EST", "Mar 2, 2026, 5:00:00 AM PDT", "Mar 2,\n  2026, 5:30:00\u{202F}PM GMT+05:30",
        "2 Mar 2026, 13:00:00 BST", "02.03.2026, 14:00:00 MESZ", "2 mars 2026, 13:00:00 CET",
        "2 de mar. de 2026, 09:00:00 BRT", "2 mar 2026, 7:00:00 a. m. COT", "2 марта 2026 г., 15:00:00 MSK",
        "2026/03/02 21:00:00 JST", "2026. 3. 2. 오후 9시 0분 0초 KST", "2026年3月2日 晚上8:00:00 HKT",
        "2 Mar 2026, 19.00.00 WIB", "2.3.2026 klo 14.00.00 UTC+2", "19:00:00 ICT, 2 thg 3, 2026",
        "3月 02, 2026 12:00 pm UTC", "2026-03-02 07:00:00 -0500", "Mar 2, 2026, 12:00:00 AM GMT-12:00",
    ])
    func localizedFormatsParseToSameInstant(text: String) throws {
        #expect(try read([text]).usageIntervals == ["youtube 0~30"])
    }

    @Test(
        arguments: """
            en_US en_GB en_CA en_AU en_IN de fr fr_CA es es_MX pt pt_PT it nl pl cs sk ru uk tr sv da nb fi hu ro el \
            he ar hi th vi id ms ja ko zh zh_TW ca hr lt bg
            """.split(separator: " "))
    func parsesFoundationFormattedDatesInEachLocale(language: Substring) throws {
        let formatter = DateFormatter()
        (formatter.locale, formatter.timeZone) = (
            Locale(identifier: String(language)), TimeZone(identifier: "Europe/Berlin")
        )
        (formatter.dateStyle, formatter.timeStyle) = (.medium, .long)
        let seconds = (0..<24).map { $0 * (15 * 86_400 + 3661) }
        let contents = try read(
            seconds.map { formatter.string(from: Date(timeIntervalSince1970: Double(ImportExample.start + $0))) })
        #expect(contents.skipped.first == nil)
        #expect(contents.usageIntervals == seconds.map { "youtube \($0)~30" })
    }

    @Test func ambiguousZoneAbbreviationUsesUserZoneOrThrows() throws {
        let text = "Mar 2, 2026, 8:00:00 PM CST"
        let zones = ["America/Chicago", "Asia/Shanghai", "America/Havana"]
        #expect(throws: ImportError.ambiguousZone(location: "row 1", text: text, zones: zones)) { try read([text]) }
        fixture.zone = try #require(TimeZone(identifier: "America/Chicago"))
        #expect(try read([text]).usageIntervals == ["youtube 50400~30"])
        fixture.answers.zone = TimeZone(identifier: "Asia/Taipei")
        #expect(try read([text]).usageIntervals == ["youtube 0~30"])
    }

    @Test func missingZoneRequiresAnswerAndAppliesDST() throws {
        let times = ["Mar 2, 2026, 1:00:00 PM", "Mar 29, 2026, 2:00:00 PM"]
        #expect(#expect(throws: ImportError.self) { try read(times) }?.code == "ambiguousZone")
        fixture.answers.zone = TimeZone(identifier: "Europe/Berlin")
        #expect(try read(times).usageIntervals == ["youtube 0~30", "youtube \(27 * 86_400)~30"])
    }

    @Test func ambiguousMonthNameIsResolvedByOtherRowsOrThrows() throws {
        let november = "2 lis 2026, 12:00:00 UTC"
        #expect(#expect(throws: ImportError.self) { try read([november]) }?.code == "ambiguousDate")
        #expect(try read([november, "2 gru 2026, 12:00:00 UTC"]).usageIntervals.first == "youtube \(245 * 86_400)~30")
    }

    @Test func characterMaySpanChunkBoundary() throws {
        let page = ImportExample.youtubeHTML
        let byteOffset = page.utf8.prefix { $0 != 0xE2 }.count
        for shift in 0...3 {
            let padding = String(repeating: " ", count: InputFile.chunkSize - byteOffset - shift)
            #expect(
                try fixture.read(page.replacing("<body>", with: "<body>" + padding)).usageIntervals == ["youtube 0~90"])
        }
    }
}
