import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage
@testable import OffTransfer

@Suite struct ExportFileTests {
    private static let completeExport = """
        {"format": "off-backup", "version": 3, "settings": {"dayStart": "05:30"}, "baseline": {"clarity": 4},
         "enforcedRuleSets": [{"from": "2011-03-02", "through": "2011-03-04", "break": false, "evidence": "sameDay",
           "stages": [["7b0f6c52-3c1e-4b7a-9d57-0a1b2c3d4e5f"]]}],
         "plans": [{"id": "7b0f6c52-3c1e-4b7a-9d57-0a1b2c3d4e5f", "createdAt": "2011-03-02T08:10:00Z",
           "parents": [], "changed": ["name", "rule:day"],
           "effectiveFrom": "2011-03-02", "name": "Mine", "apps": ["youtube", "instagram"], "feedsOnly": ["youtube"],
           "sites": ["news.example.org"], "days": ["mon", "fri"], "boundary": {"kind": "after", "time": "12:00"},
           "dailyOpens": 5, "strict": true, "reason": "Mornings", "replacement": "", "ruleName": "day",
           "wholePlan": false, "except": [], "pauseFirst": false, "hideSuggestions": true, "otherRules": [
             {"name": "night", "apps": [], "feedsOnly": [], "sites": ["a.org/b"], "wholePlan": true,
              "except": ["youtube.com/watch"], "days": ["sun"], "dailyPasses": 3, "strict": false, "pauseFirst": true,
              "boundary": {"kind": "closed", "windows": [{"start": "23:00", "end": "04:00"}]}, "hideSuggestions": false}]}],
         "quietTimes": [{"id": "1D5E1F3A-6B7C-4D8E-9F01-23456789ABCD", "start": "2011-03-02T10:00:00Z",
           "end": "2011-03-02T11:00:00Z"}],
         "trials": [{"id": "3D5E1F3A-6B7C-4D8E-9F01-23456789ABCD", "createdAt": "2011-03-02T10:00:00Z",
           "from": "2011-03-03", "weeks": 8, "measure": "focus", "stoppedFrom": null, "stricterFirst":
             [true, false, true, true, false, false, true, false, true, true, true, false, false, true],
           "rule": {"name": "Trial", "apps": [], "feedsOnly": [], "sites": [], "wholePlan": true, "except": [],
             "days": ["sun"], "strict": false, "pauseFirst": false, "hideSuggestions": false,
             "boundary": {"kind": "never"}}}],
         "breaks": [{"id": "0D5E1F3A-6B7C-4D8E-9F01-23456789ABCD", "from": "2011-04-03", "through": "2011-04-06"}],
         "checkIns": [{"day": "2011-03-02", "adherence": "yes", "ratings": {"focus": 6}, "urgeLevel": "none",
           "note": "a, \\"b\\"\\n眠い café 🌙", "updatedAt": "2011-03-02T20:15:00Z"}],
         "urges": [{"id": "5A4B3C2D-1E0F-4A9B-8C7D-6E5F4A3B2C1D", "at": "2011-03-02T10:01:00Z", "day": "2011-03-02",
           "app": "news.example.org", "need": "automatic", "outcome": "resisted"}],
         "usage": [{"day": "2011-03-02", "app": "instagram", "start": "2011-03-02T18:05:00Z",
           "end": "2011-03-02T18:20:00.500Z", "source": "extension"}],
         "watched": [{"day": "2011-03-02", "guard": "Firefox"}, {"day": "2011-03-03", "guard": "Phone", "source": "phone",
           "device": "2D5E1F3A-6B7C-4D8E-9F01-23456789ABCD", "zones": ["Asia/Tokyo"], "disconnected": true}],
         "moods": [{"day": "2011-02-11", "value": 3.5, "source": "daylio"}],
         "insights": [{"week": "2011-02-28", "text": "A week.", "wordedBy": "off"}]}
        """

    private func read(_ data: Data) throws -> Records {
        let temporary = try TemporaryDataDirectory()
        let file = temporary.directory.url.appending(path: "export.json")
        try data.write(to: file)
        defer { withExtendedLifetime(temporary) {} }
        return try ExportFile.records(in: file, with: FoundationObjectReader(), at: Date(milliseconds: 0))
    }
    private func read(_ text: String) throws -> Records { try read(Data(text.utf8)) }

    @Test func exportRoundTripsThroughEmptyDatabase() throws {
        let database = try Database.inMemory()
        try database.add(read(Self.completeExport))
        let exported = try ExportFile.data(for: database, today: day("2026-03-18"))
        let trees = try [exported, Data(Self.completeExport.utf8)].map {
            try JSONSerialization.data(withJSONObject: JSONSerialization.jsonObject(with: $0), options: .sortedKeys)
        }
        #expect(String(decoding: trees[0], as: UTF8.self) == String(decoding: trees[1], as: UTF8.self))
    }

    @Test func repeatedImportIsIdempotent() throws {
        let merge = try ExportMerge(try read(Self.completeExport), into: try read(Self.completeExport))
        #expect(merge.changes == Records())
        #expect((merge.added, merge.updated, merge.unchanged) == (0, 0, 12))
    }

    @Test func checkInsMergeByFieldInEitherOrder() throws {
        let older = try read(Self.completeExport)
        let newer = try read(
            Self.completeExport.replacingOccurrences(of: "T20:15", with: "T20:16").replacing(
                "focus\": 6", with: "drive\": 2"
            )
            .replacing("adherence\": \"yes", with: "adherence\": \"no"))
        for (existing, file) in [(older, newer), (newer, older)] {
            let database = try Database.inMemory()
            try database.add(existing)
            try database.add(ExportMerge(file, into: existing).changes)
            let checkIn = try #require(database.records(CheckInSnapshot.self).first)
            #expect((checkIn.adherence, checkIn.ratings.numbers) == (.no, [.focus: 6, .drive: 2]))
            #expect(checkIn.otherEdits.map(\.draft) == [CheckInDraft(adherence: .yes)])
        }
    }

    @Test func errorInLongListReportsIndex() {
        let moods = (0..<1500).map { #"{"day": "2011-02-11", "value": \#($0 == 1234 ? 9 : 3), "source": "daylio"}"# }
        let error = #expect(throws: ExportFileError.self) {
            try read(#"{"format": "off-backup", "version": 2, "moods": [\#(moods.joined(separator: ","))]}"#)
        }
        #expect(error?.localizedDescription.contains("moods[1234]: a mood runs") == true)
    }

    @Test(arguments: [String.Encoding.utf16LittleEndian, .utf16BigEndian, .utf8])
    func readAcceptsUTF16AndByteOrderMark(encoding: String.Encoding) throws {
        let text = "\u{FEFF}" + Self.completeExport.replacingOccurrences(of: "\n", with: "\r\n")
        #expect(try read(#require(text.data(using: encoding))) == read(Self.completeExport))
    }

    @Test func readAllowsMissingListsAndUnknownKeys() throws {
        #expect(try read(#"{"format": "off-backup", "version": 1, "settings": null, "later": [1]}"#) == Records())
    }

    @Test func readIgnoresDeviceSettings() throws {
        let setting = #"{"key": "device.ai", "value": "true", "updatedAt": "2026-01-01T00:00:00Z"}"#
        #expect(try read(#"{"format": "off-backup", "version": 1, "preferences": [\#(setting)]}"#) == Records())
    }

    @Test func invalidFileThrowsSpecificError() {
        #expect(throws: ExportFileError.emptyFile) { try read(" \n") }
        #expect(throws: ExportFileError.truncated) { try read(String(Self.completeExport.prefix(400))) }
        #expect(throws: ExportFileError.nestedTooDeep) { try read(String(repeating: "[", count: 100_000)) }
        #expect(throws: ExportFileError.notABackup) { try read(#"{"format": "other"}"#) }
        #expect(throws: ExportFileError.newerBackup(version: 4)) {
            try read(#"{"format": "off-backup", "version": 4, "plans": 7}"#)
        }
    }

    @Test(arguments: [
        (#""focus": 6"#, #""focus": 6.5"#, "checkIns[0].ratings: Focus must be a whole number from 1 to 10, not 6.5."),
        (#""adherence": "yes""#, #""adherence": "maybe""#, "checkIns[0].adherence: “maybe” is not a value"),
        (#""2011-04-06""#, #""2011-02-30""#, "breaks[0].through: “2011-02-30” is not a date"),
        (#""name": "Mine", "#, "", "plans[0]: “name” is missing"),
        (#"["mon", "fri"]"#, "[]", "plans[0]: In the rule “day”: Choose at least one day"),
        (#""dailyOpens": 5"#, #""dailyOpens": 5.5"#, "plans[0].dailyOpens: it must be a whole number"),
        ("T18:05", "T19:05", "usage[0]: it must end after it starts"),
        ("3.5", "6", "moods[0]: a mood runs from 1 to 5"), ("05:30", "09:00", "settings: A day can start from"),
    ])
    func invalidRecordErrorIncludesKeyPath(original: String, replacement: String, expected: String) {
        let error = #expect(throws: ExportFileError.self) {
            try read(Self.completeExport.replacingOccurrences(of: original, with: replacement))
        }
        #expect(error?.localizedDescription.contains(expected) == true, "\(error?.localizedDescription ?? "")")
    }
}
