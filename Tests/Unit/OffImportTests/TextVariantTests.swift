import Foundation
import OffFoundation
import OffTransfer
import Testing

@testable import OffImport

/// Tests files that were modified by users, text editors or spreadsheet programs.
struct TextVariantTests {
    private static let expectedEntries = ["2026-03-13 00:46 5", "2026-03-02 09:05 Tired"]

    private let fixture: ImportFileFixture

    init() throws { fixture = try ImportFileFixture() }

    @Test(arguments: [
        ("full_date", "\u{FEFF}full_date"), ("\n", "\r\n"), ("\n", "\r"), (",", ";"), (",", "\t"),
        ("full_date,", "My moods\n\nsep=,\n Full Date ,"), (",,,café", ""), ("café", "café,more,cells\n,,,\n"),
        ("rad", " RAD "), ("rad", "ｒａｄ"), ("12:46 am", "12:46\u{202F}A.M."), ("12:46 am", "午前0:46"), ("9:05", "09.05"),
        ("2026-03-13", "13.03.2026"), ("2026-03-02", "3/2/26"), ("2026-03-02", "02/03/2026"), ("2026-03-02", "46083"),
        ("2026-03-02", "2 de marzo de 2026"), ("2026-03-02", "March 2 2026"), ("2026-03-02", "2026/3/2 00:00"),
    ])
    func csvVariantsParseLikeOriginal(original: String, saved: String) throws {
        let contents = try fixture.read(ImportExample.daylioText.replacing(original, with: saved))
        #expect(contents.moodEntries == Self.expectedEntries)
        #expect(contents.skipped.isEmpty)
    }

    @Test(arguments: [
        (String.Encoding.utf16BigEndian, "UTF-16BE"), (.utf16LittleEndian, "UTF-16LE"), (.isoLatin1, "Windows-1252"),
    ])
    func encodingNeedsAByteOrderMarkOrAnAnswer(encoding: String.Encoding, name: String) throws {
        let texts = [
            ImportExample.daylioText.replacing("Tired", with: "Épuisé"),
            ImportExample.youtubeJSON.replacing("{", with: #"{"é": 1, "#),
            ImportExample.youtubeHTML.replacing("\u{202F}", with: "\u{A0}"),
        ]
        for text in texts {
            let expected = try fixture.read(text)
            let encoded = try #require(text.data(using: encoding))
            #expect(fixture.errorCode(of: encoded) == "unknownEncoding")
            if let marked = ("\u{FEFF}" + text).data(using: encoding) { #expect(try fixture.read(marked) == expected) }
            fixture.answers.encoding = TextEncoding(name: name)
            #expect(try fixture.read(encoded) == expected)
            fixture.answers.encoding = nil
        }
    }

    @Test func headerlessTableIsParsedOrThrowsHeaderMissing() throws {
        #expect(
            try fixture.read(String(ImportExample.daylioText.drop { !$0.isNewline })).moodEntries
                == Self.expectedEntries)
        #expect(fixture.errorCode(of: Data("2026-03-02,rad\n".utf8)) == "headerMissing")
        let loop = try fixture.zip(["Habits.csv": Data("001,Read\n".utf8), "001 Read/Checkmarks.csv": Data()])
        #expect(fixture.errorCode(of: loop) == "headerMissing")
    }

    @Test(arguments: [
        ("16 de octubre", "lunes", "2017-10-16"), ("3. März", "Freitag", "2017-03-03"), ("9月28日", "", "2017-09-28"),
        ("5 октября", "", "2017-10-05"), ("April 12", "Wednesday", "2017-04-12"),
        ("6 listopad", "poniedziałek", "2017-11-06"),
    ])
    func legacyLayoutParsesLocalizedMonths(date: String, weekday: String, day: String) throws {
        let csv = "year,date,weekday,time,mood,activities,note\n2017,\(date),\(weekday),20:00,meh,,"
        #expect(try fixture.read(csv).moodEntries == ["\(day) 20:00 3"])
    }

    @Test func dateOrderIsInferredFromUnambiguousRowOrRequested() throws {
        let csv = "full_date,mood\n04/05/2026,meh\n"
        #expect(try fixture.read(csv + "05/30/2026,meh").moodEntries.first == "2026-04-05 - 3")
        let error = #expect(throws: ImportError.self) { try fixture.read(csv) }
        #expect(
            error?.localizedDescription.contains("row 2 is ambiguous: it could be 4 May 2026 or 5 April 2026") == true)
        fixture.answers.days = [try #require(Day("2026-05-04"))]
        #expect(try fixture.read(csv + "06/05/2026,meh").moodEntries == ["2026-05-04 - 3", "2026-05-06 - 3"])
    }

    @Test(arguments: ["3000", "3.000", "3,000", "3\u{A0}000", "3000.0"])
    func loopParsesLocalizedNumbers(amount: String) throws {
        let habits = "Position;Name;Type;FrequencyDenominator;Target Value\n1.0;Walk;NUMERICAL;7.0;3,0"
        let export = try fixture.zip([
            "Habits.csv": Data(habits.utf8),
            "001 Walk/Checkmarks.csv": Data("Date;Value\n2026-03-02;\(amount)\n2026-03-04;1000".utf8),
        ])
        #expect(try fixture.read(export).habitMarks == ["Walk: 2 done, 3 rest, 4 done"])
    }

    @Test(arguments: [ImportExample.tiktokJSON, ImportExample.tiktokLines])
    func ambiguousTikTokDateRequiresAnswer(export: String) throws {
        let saved = Data(export.replacing("2026-03-02", with: "02/03/2026").utf8)
        #expect(fixture.errorCode(of: saved) == "ambiguousDate")
        fixture.answers.days = [try #require(Day("2026-03-02"))]
        #expect(try fixture.read(saved).usageIntervals == ["tiktok 0~150"])
    }

    @Test func invalidRowsAreReportedAsSkipped() throws {
        let contents = try fixture.read(
            "full_date,time,mood\n2026-02-30,9:00,rad\n\n2026-03-02,25:00,rad\n2026-03-02,9:00")
        #expect(
            contents.skipped == [
                SkippedRow("row 2", "“2026-02-30” is not a date"), SkippedRow("row 4", "“25:00” is not a time"),
                SkippedRow("row 5", "it has no mood"),
            ])
    }

    @Test(arguments: ["\n2026-03-03,rad,b", "\n2026-03-03,rad,\"b\""])
    func unclosedQuoteThrows(rest: String) {
        #expect(throws: ImportError.unclosedQuote(row: 2)) {
            try fixture.read("full_date,mood,note\n2026-03-02,rad,\"a" + rest)
        }
    }

    @Test(arguments: ["2026-03-02T13:00:00.250999+0100", "2026-03-02 12:00:00.25 UTC", "2026/03/02 7:00:00.250 -05"])
    func timestampPreservesOffsetAndFraction(text: String) {
        #expect(Date(exported: text)?.milliseconds == ImportExample.start * 1000 + 250)
    }

    @Test(arguments: [
        ("// mine\n{}", "JSON has no comments, and there is one on line 1"),
        ("```json\n{}\n```", "Markdown fence on line 1"),
        (
            "{\"format\": \"off-backup\", \"version\": 1,\n\"moods\": [{\"value\": NaN}]}",
            "NaN is used as a number on line 2"
        ),
    ])
    func invalidJSONErrorIncludesCauseAndLine(text: String, cause: String) {
        let error = #expect(throws: (any Error).self) { try fixture.read(text) }
        #expect((error as? any CodedError)?.code == "invalidJSON")
        #expect(error?.localizedDescription.contains(cause) == true)
    }

    @Test(arguments: [("}", ",}"), ("]", ",\n]"), ("YouTube", "YouTube\t"), ("YouTube", "YouTube.")])
    func trailingCommasAndRawTabsAreTolerated(original: String, saved: String) throws {
        let history = ImportExample.youtubeJSON.replacing(original, with: saved)
        #expect(history != ImportExample.youtubeJSON)
        #expect(try fixture.read(history).usageIntervals == ["youtube 0~90"])
    }

    @Test func valueMaySpanChunkBoundary() throws {
        for shift in stride(from: 0, to: 420, by: 7) {
            let padding = String(repeating: "a", count: InputFile.chunkSize - shift)
            let export = "{\"Activity\": null, \"pad\": \"\(padding)\"," + ImportExample.tiktokJSON.dropFirst()
            #expect(try fixture.read(export).usageIntervals == ["tiktok 0~150"])
        }
    }
}
