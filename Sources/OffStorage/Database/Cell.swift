import CSQLite
import Foundation

/// The dynamically typed value of one column.
package enum Cell: Hashable, Comparable, Sendable {
    case null
    case integer(Int)
    /// Never holds an integral value, because JSON cannot distinguish 3.0 from 3 and equal values must compare equal.
    case real(Double)
    case text(String)

    package init(_ value: (any CellValue)?) { self = value?.cell ?? .null }
}

/// A type that converts to and from a `Cell`.
package protocol CellValue: SQLValue {
    init?(cell: Cell)
    var cell: Cell { get }
}

extension Int: CellValue {
    package init?(cell: Cell) {
        guard case .integer(let number) = cell else { return nil }
        self = number
    }

    package var cell: Cell { .integer(self) }
}

extension Double: CellValue {
    package init?(cell: Cell) {
        switch cell {
        case .integer(let number): self.init(number)
        case .real(let number): self = number
        case .null, .text: return nil
        }
    }

    package var cell: Cell { Int(exactly: self).map(Cell.integer) ?? .real(self) }
}

extension String: CellValue {
    package init?(cell: Cell) {
        guard case .text(let text) = cell else { return nil }
        self = text
    }

    package var cell: Cell { .text(self) }
}

extension Cell: SQLValue {
    package init(statement: OpaquePointer, column: Int32) {
        switch sqlite3_column_type(statement, column) {
        case SQLITE_NULL: self = .null
        case SQLITE_INTEGER: self = .integer(Int(statement: statement, column: column))
        case SQLITE_FLOAT: self = Double(statement: statement, column: column).cell
        default: self = .text(String(statement: statement, column: column))
        }
    }

    package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
        switch self {
        case .null: sqlite3_bind_null(statement, index)
        case .integer(let number): number.bind(to: statement, at: index)
        case .real(let number): number.bind(to: statement, at: index)
        case .text(let text): text.bind(to: statement, at: index)
        }
    }
}

extension Cell: Codable {
    package init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        if value.decodeNil() {
            self = .null
        } else if let text = try? value.decode(String.self) {
            self = .text(text)
        } else {
            self = try value.decode(Double.self).cell
        }
    }

    package func encode(to encoder: any Encoder) throws {
        var value = encoder.singleValueContainer()
        switch self {
        case .null: try value.encodeNil()
        case .integer(let number): try value.encode(number)
        case .real(let number): try value.encode(number)
        case .text(let text): try value.encode(text)
        }
    }
}
