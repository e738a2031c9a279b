import Foundation
import Testing

@testable import OffCore
@testable import OffStorage

@Suite struct RecordKindTests {
    @Test func everyTableIsRecordKindOrLocal() throws {
        let tables: [String] = try Database.inMemory().rows(
            "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type <> 'shadow' AND name NOT GLOB 'sqlite_*'"
        ) { try $0.value(0) }
        #expect(tables.sorted() == (RecordKind.all.map(\.table) + RecordKind.localTables).sorted())
    }

    @Test(arguments: RecordKind.all.map(\.table)) func recordKindListsAllTableColumns(table: String) throws {
        let columns: [String] = try Database.inMemory().rows("SELECT name FROM pragma_table_info(?)", table) {
            try $0.value(0)
        }
        #expect(Set(columns) == Set(try #require(RecordKind.named(table)).columns + ["origin", "extra"]))
    }
}
