import Foundation

@testable import OffApp
@testable import OffCore
@testable import OffStorage
@testable import OffTransfer

extension Storage {
    var imports: any ImportStore {
        imports { [self] in try makeBackupStore().backUp(.beforeRemoval, to: nil, at: $0).file }
    }

    var records: Records { get throws { try imports.records() } }

    func add(_ records: Records) throws {
        switch self {
        case .sqlite(let database, _): try database.add(records)
        case .mock(let database): try database.write { $0.apply(records) }
        }
    }
}
