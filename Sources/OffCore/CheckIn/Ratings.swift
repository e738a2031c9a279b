import OffFoundation
import OffRules
import OffStorage

/// An integer from 1 to 10.
package struct AttributeRating: RawRepresentable, Hashable, CaseIterable, SQLRepresentable, Sendable {
    package static let allCases = (1...10).compactMap(AttributeRating.init(rawValue:))

    // `UInt8` saves memory, because years of check-ins are loaded and each has six ratings.
    private let number: UInt8

    package init?(rawValue: Int) {
        guard (1...10).contains(rawValue) else { return nil }
        number = UInt8(rawValue)
    }

    package var rawValue: Int { Int(number) }
}

/// An optional rating for each attribute. An unanswered attribute is `nil` and has no default value.
package struct Ratings: Hashable, Sendable {
    // Six fields are faster than a dictionary, which matters because all check-ins are decoded at startup.
    private var clarity, focus, energy, drive, control, patience: AttributeRating?

    package init() {}

    package init(validating numbers: [Attribute: Int]) throws(CheckInError) {
        for attribute in Attribute.allCases {
            guard let number = numbers[attribute] else { continue }
            guard let rating = AttributeRating(rawValue: number) else { throw .invalidRating(attribute, "\(number)") }
            self[attribute] = rating
        }
    }

    package subscript(attribute: Attribute) -> AttributeRating? {
        get {
            switch attribute {
            case .clarity: clarity
            case .focus: focus
            case .energy: energy
            case .drive: drive
            case .control: control
            case .patience: patience
            }
        }
        set {
            switch attribute {
            case .clarity: clarity = newValue
            case .focus: focus = newValue
            case .energy: energy = newValue
            case .drive: drive = newValue
            case .control: control = newValue
            case .patience: patience = newValue
            }
        }
    }

    package var isEmpty: Bool { self == Ratings() }

    package var numbers: [Attribute: Int] {
        Attribute.allCases.reduce(into: [:]) { $0[$1] = self[$1]?.rawValue }
    }
}

extension Ratings: Codable {
    private enum CodingKeys: String, CodingKey {
        case clarity = "clarity"
        case focus = "focus"
        case energy = "energy"
        case drive = "drive"
        case control = "control"
        case patience = "patience"
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        for key in fields.allKeys {
            // Decoding as `Double` reports 6.5 as an invalid rating, like 11, instead of as malformed JSON.
            guard let attribute = Attribute(rawValue: key.rawValue),
                let number = try fields.decodeIfPresent(Double.self, forKey: key)
            else { continue }
            guard let rating = Int(exactly: number).flatMap(AttributeRating.init(rawValue:)) else {
                let text = Int(exactly: number).map(String.init) ?? "\(number)"
                throw decoder.makeError(CheckInError.invalidRating(attribute, text).localizedDescription)
            }
            self[attribute] = rating
        }
    }

    package func encode(to encoder: any Encoder) throws { try numbers.encode(to: encoder) }
}
