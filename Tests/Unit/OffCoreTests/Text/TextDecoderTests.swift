import Foundation
import Testing

@testable import OffFoundation

struct TextDecoderTests {
    @Test func everyEncodingOnTheImportScreenIsSupported() {
        #expect(TextEncoding.choices.map(\.encoding.name).filter { TextEncoding(name: $0) == nil } == [])
    }

    @Test(arguments: ["", " ", "klingon", "UTF-8//IGNORE"])
    func initRejectsAnUnsupportedOrLossyName(name: String) { #expect(TextEncoding(name: name) == nil) }

    @Test func decodeJoinsACharacterThatSpansTwoChunks() throws {
        let decoder = try TextDecoder(head: Data(), encoding: TextEncoding(name: "shift-jis"), source: "input")
        let output = try decoder.decode(Data([0x5C, 0x96]), isLast: false) + decoder.decode(Data([0xB0]), isLast: true)
        #expect(String(decoding: output, as: UTF8.self) == "\\眠")
    }

    @Test func decodeTextFlushesABufferedLastLetter() throws {
        #expect(try Data([0xEC, 0xE0]).decodeText(from: TextEncoding(name: "windows-1255"), source: "input") == "לא")
    }

    @Test(
        arguments: [[0x61, 0xFF, 0x61], [0x61, 0xE9], [0x61, 0x00], [0xFF, 0xFE, 0x3D, 0xD8, 0x61, 0x00]] as [[UInt8]])
    func decodeTextRejectsInvalidBytes(bytes: [UInt8]) {
        let error = #expect(throws: TextError.self) { try Data(bytes).decodeText(source: "input") }
        #expect(error?.code == "unknownEncoding")
    }
}
