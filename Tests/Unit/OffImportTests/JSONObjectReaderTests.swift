import Foundation
import OffCore
import Testing

@testable import OffImport

/// Contract tests that run against both `JSONObjectReader` implementations.
struct JSONObjectReaderTests {
    private static let readers: [any JSONObjectReader] = [StreamingObjectReader(), FoundationObjectReader()]

    private let fixture: ImportFileFixture

    init() throws { fixture = try ImportFileFixture() }

    private func parts(of data: Data, by reader: any JSONObjectReader) throws -> [(key: String, at: Int, json: Data)] {
        let file = fixture.directory.appending(path: "object")
        try data.write(to: file)
        var parts: [(key: String, at: Int, json: Data)] = []
        try reader.read(file, keys: ["a", "b", "c"]) { parts.append(($0, $1, $2)) }
        return parts
    }

    @Test(arguments: readers)
    func readChunksLongArraysAndEmitsOnlyRequestedKeys(reader: any JSONObjectReader) throws {
        let rows = (0..<2500).map { #" {"n": [\#($0), 1], "pad": [\#(String(repeating: "0,", count: 20))0]}"# }
        let text = #"{"x": [[{"a": 1}]], "a" : [\#(rows.joined(separator: " ,"))], "b": [], "c": "a:\"é\n"}"#
        let parts = try parts(of: Data(text.utf8), by: reader)
        #expect(parts.map { "\($0.key) \($0.at)" } == ["a 0", "a 1000", "a 2000", "b 0", "c 0"])
        let read = try parts.prefix(4).flatMap { try JSONDecoder().decode([[String: [Int]]].self, from: $0.json) }
        #expect(read.map { $0["n"]?.first } == Array(0..<2500))
        #expect(try JSONDecoder().decode(String.self, from: parts[4].json) == "a:\"é\n")
    }

    @Test(arguments: readers, [String.Encoding.utf8, .utf16BigEndian, .utf16LittleEndian])
    func charactersAreNotSplitAtChunkBoundary(reader: any JSONObjectReader, encoding: String.Encoding) throws {
        for prefix in ["", "x"] {
            let note = prefix + String(repeating: "🌙", count: InputFile.chunkSize / 4)
            let parts = try parts(of: #require(#"\#u{FEFF}{"a": "\#(note)"}"#.data(using: encoding)), by: reader)
            let isIntact = try JSONDecoder().decode(String.self, from: #require(parts.first).json) == note
            #expect(isIntact)
        }
    }

    @Test(arguments: readers)
    func invalidFileThrowsSpecificError(reader: any JSONObjectReader) {
        let cases = [
            " \n": "emptyFile", "[1]": "notABackup", "hello": "notABackup", #"{"a": [1, 2"#: "cutShort",
            #"{"x": [1 2]}"#: "invalidJSON", #"{"a": }"#: "invalidJSON", "{} {}": "invalidJSON",
            #"{"x": "# + String(repeating: "[", count: 32): "nestedTooDeep",
            #"{"a": [1, "\#(String(repeating: "x", count: 16_000_001))"]}"#: "invalidRecord",
        ]
        for (text, code) in cases {
            let error = #expect(throws: ExportFileError.self) { try parts(of: Data(text.utf8), by: reader) }
            #expect(error?.code == code, "\(text.prefix(20))")
        }
    }
}
