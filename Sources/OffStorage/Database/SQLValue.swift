import CSQLite
import Foundation
import OffFoundation

/// The current row of a query. It is valid only inside the closure that receives it.
package struct Row {
    let statement: OpaquePointer
    let path: String

    package func optional<Value: SQLValue>(_ column: Int32) throws -> Value? {
        sqlite3_column_type(statement, column) == SQLITE_NULL ? nil : try value(column) as Value
    }

    package func value<Value: SQLValue>(_ column: Int32) throws -> Value {
        guard let value = Value(statement: statement, column: column) else {
            let name = sqlite3_column_name(statement, column).map { String(cString: $0) } ?? "a column"
            throw StorageError.databaseDamaged(path: path, detail: "\(name) holds a value that Off cannot read")
        }
        return value
    }
}

/// A type that can be bound to a parameter and read from a column.
package protocol SQLValue {
    init?(statement: OpaquePointer, column: Int32)
    func bind(to statement: OpaquePointer, at index: Int32) -> Int32
}

/// `SQLITE_TRANSIENT`, a macro that Swift does not import: SQLite copies the bytes at once.
private var transientDestructor: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

extension Int: SQLValue {
    package init(statement: OpaquePointer, column: Int32) { self.init(sqlite3_column_int64(statement, column)) }

    package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
        sqlite3_bind_int64(statement, index, Int64(self))
    }
}

extension Double: SQLValue {
    package init(statement: OpaquePointer, column: Int32) { self = sqlite3_column_double(statement, column) }

    package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
        sqlite3_bind_double(statement, index, self)
    }
}

extension String: SQLValue {
    package init(statement: OpaquePointer, column: Int32) {
        let start = sqlite3_column_text(statement, column)
        let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
        self.init(decoding: bytes, as: UTF8.self)
    }

    package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
        sqlite3_bind_text(statement, index, self, Int32(clamping: utf8.count), transientDestructor)
    }
}

extension Data: SQLValue {
    package init(statement: OpaquePointer, column: Int32) {
        let start = sqlite3_column_blob(statement, column)
        self.init(UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column))))
    }

    package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
        guard !isEmpty else { return sqlite3_bind_zeroblob(statement, index, 0) }
        return withUnsafeBytes {
            sqlite3_bind_blob64(statement, index, $0.baseAddress, UInt64($0.count), transientDestructor)
        }
    }
}

/// A type that is stored in a column as its `Stored` representation.
package protocol SQLRepresentable: CellValue {
    associatedtype Stored: CellValue
    init?(stored: Stored)
    var stored: Stored { get }
}

extension SQLRepresentable {
    package init?(cell: Cell) {
        guard let stored = Stored(cell: cell) else { return nil }
        self.init(stored: stored)
    }

    package var cell: Cell { stored.cell }

    package init?(statement: OpaquePointer, column: Int32) {
        guard let stored = Stored(statement: statement, column: column) else { return nil }
        self.init(stored: stored)
    }

    package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 { stored.bind(to: statement, at: index) }
}

extension SQLRepresentable where Self: RawRepresentable, RawValue: CellValue {
    package init?(stored: RawValue) { self.init(rawValue: stored) }
    package var stored: RawValue { rawValue }
}

extension Bool: SQLRepresentable {
    package init(stored: Int) { self = stored != 0 }
    package var stored: Int { self ? 1 : 0 }
}

extension Date: SQLRepresentable {
    package init(stored: Int) { self.init(milliseconds: stored) }
    package var stored: Int { milliseconds }
}

extension Day: SQLRepresentable {
    package init(stored: Int) { self.init(number: stored) }
    package var stored: Int { number }
}

extension RecordID: SQLRepresentable {
    package init?(stored: String) { self.init(stored) }
    package var stored: String { description }
}

/// Record ids in one column, separated by spaces.
package struct RecordIDList: SQLRepresentable {
    package let ids: [RecordID]

    package init(_ ids: [RecordID]) { self.ids = ids }

    package init?(stored: String) {
        let words = stored.utf8.split(separator: UInt8(ascii: " "))
        ids = words.compactMap { RecordID(String(decoding: $0, as: UTF8.self)) }
        guard ids.count == words.count else { return nil }
    }

    package var stored: String { ids.map(\.description).joined(separator: " ") }
}

/// A value that is stored in one column as JSON.
package struct JSONColumn<Value: Codable>: SQLRepresentable {
    package let value: Value
    package let stored: String

    package init(_ value: Value) throws {
        self.value = value
        stored = String(decoding: try JSONEncoder.off().encode(value), as: UTF8.self)
    }

    package init?(stored: String) {
        guard let value = try? JSONDecoder.off().decode(Value.self, from: Data(stored.utf8)) else { return nil }
        self.value = value
        self.stored = stored
    }
}
