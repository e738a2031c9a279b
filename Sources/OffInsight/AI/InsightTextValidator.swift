import Foundation
import OffFoundation

/// Validates a model's text before it is displayed. It detects invented numbers but not misattributed ones, so the
/// metrics are always displayed beside the text.
package struct InsightTextValidator {
    private static let maximumLength = 2000
    /// The prefixes of prohibited medical terms.
    private static let medicalStems = [
        "addict", "adhd", "depress", "diagnos", "disorder", "dopamine", "illness", "insomnia", "medication", "symptom",
        "syndrome", "therap", "withdrawal",
    ]
    private static let numberWords: [String: Int] = {
        let unitWords = """
            zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
            seventeen eighteen nineteen
            """
        let tens = "twenty thirty forty fifty sixty seventy eighty ninety"
        var words = ["twice": 2, "dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000]
        for (value, word) in unitWords.split(separator: " ").enumerated() { words[String(word)] = value }
        for (index, word) in tens.split(separator: " ").enumerated() { words[String(word)] = 20 + 10 * index }
        return words
    }()

    private let allowedNumbers: Set<String>

    package init(metrics: String) { allowedNumbers = Set(Self.extractNumbers(in: metrics)) }

    /// Validates `response`, and returns it without control characters.
    package func accept(_ response: String) throws(AIError) -> String {
        guard response.utf8.count <= 4 * Self.maximumLength, response.count <= Self.maximumLength else {
            throw .responseTooLong
        }
        let text = response.printable
        guard text.contains(where: \.isLetter) else { throw .emptyResponse }
        if let number = Self.extractNumbers(in: text).first(where: { !allowedNumbers.contains($0) }) {
            throw .inventedNumber(number)
        }
        for word in Self.splitWords(in: text) where Self.medicalStems.contains(where: word.hasPrefix) {
            throw .medicalClaim
        }
        return text
    }

    /// Returns the numbers in canonical form: "6.0" and "six" become "6". Times and percentages keep their notation.
    private static func extractNumbers(in text: String) -> [String] {
        let characters = Array(
            text.replacingOccurrences(of: " percent", with: "%").replacingOccurrences(of: " %", with: "%"))
        var numbers: [String] = []
        var digits = ""
        for (index, character) in (characters + " ").enumerated() {
            let isDigitSeparator = ".,:".contains(character) && characters.dropFirst(index + 1).first?.isNumber == true
            if character.isNumber || (!digits.isEmpty && (isDigitSeparator || character == "%")) {
                digits.append(character)
            } else if !digits.isEmpty {
                numbers.append(normalizeNumber(digits))
                digits = ""
            }
        }
        return numbers + extractSpelledNumbers(in: text)
    }

    private static func normalizeNumber(_ number: String) -> String {
        if let time = ClockTime(number) { return time.description }
        let ungrouped = number.split(separator: ",").last?.count == 3 ? number.filter { $0 != "," } : number
        return ungrouped.hasSuffix(".0") ? String(ungrouped.dropLast(2)) : ungrouped
    }

    private static func extractSpelledNumbers(in text: String) -> [String] {
        var values: [Int] = []
        var followsTens = false
        for word in splitWords(in: text) {
            let value = numberWords[word]
            if let value, followsTens, value < 10 {
                values[values.count - 1] += value
            } else if let value, value != 1 {
                // A standalone "one" is ignored, because it is usually not a measurement ("one change", "no one").
                values.append(value)
            }
            followsTens = value.map { (20...90).contains($0) } ?? false
        }
        return values.map(String.init)
    }

    private static func splitWords(in text: String) -> [String] {
        text.lowercased().split { !$0.isLetter }.map(String.init)
    }
}

extension String {
    /// The trimmed string without control characters, other than newlines and tabs.
    package var printable: String {
        let scalars = unicodeScalars.filter { $0 == "\n" || $0 == "\t" || $0.properties.generalCategory != .control }
        return String(String.UnicodeScalarView(scalars)).trimmed
    }
}
