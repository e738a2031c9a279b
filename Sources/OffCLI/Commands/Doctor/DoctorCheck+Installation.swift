import CArchive
import CLDNS
import CMark
import CMicroHTTPD
import CQREncode
import CSQLite
import CSodium
import CZlib
import Foundation
import OffApp
import OffCore
import OffFoundation
import OffRules
import OffStorage

extension DoctorCheck {
    static let dataDirectory = DoctorCheck(name: "Data folder") { invocation in
        let directory = try invocation.dataDirectory().url
        // Only a write detects a full disk, an exceeded quota or a read-only mount.
        let probe = directory.appending(path: "doctor-\(getpid())")
        defer { unlink(probe.path) }
        try Data(count: 65_536).writePrivately(to: probe)
        return directory.path
    }

    static let database = DoctorCheck(name: "Database") { invocation in
        guard case .sqlite(let database, _) = try invocation.storage() else { return "Sample data, in memory" }
        try database.verify()
        guard access(database.path, W_OK) == 0 else { throw StorageError.readOnly(path: database.path) }
        let counts = try [PlanSnapshot.kind, CheckInSnapshot.kind, UrgeSnapshot.kind, UsageInterval.kind].map {
            try database.count(of: $0).counting($0.noun)
        }
        return "Sound, with \(counts.listed())"
    }

    static let features = DoctorCheck(name: "Features") { invocation in
        let configuration = try AppConfiguration(contentsOf: invocation.dataDirectory().configurationFile)
        let enabledFeatures = Feature.allCases.filter(configuration.isOn).map(\.rawValue)
        return enabledFeatures.isEmpty ? "None is on" : "On: \(enabledFeatures.joined(separator: ", "))"
    }

    static let clock = DoctorCheck(name: "Clock") { invocation in
        let now = try invocation.managers().clock.now
        return "\(now.time) in \(now.zone.identifier); today is \(now.day), and began at \(now.dayStart)"
    }

    static let libraries = DoctorCheck(name: "Libraries") { _ in
        guard sodium_init() >= 0 else { throw Failure(code: "libraryFailed", message: "libsodium could not start.") }
        let versions: [(name: String, version: UnsafePointer<CChar>?)] = [
            ("SQLite ", sqlite3_libversion()), ("libmicrohttpd ", MHD_get_version()),
            ("libsodium ", sodium_version_string()), ("", archive_version_string()), ("cmark ", cmark_version_string()),
            ("libqrencode ", UnsafePointer(QRcode_APIVersionString())), ("zlib ", zlibVersion()),
            ("ldns ", ldns_version()),
        ]
        return versions.map { $0.name + ($0.version.map { String(cString: $0) } ?? "") }.joined(separator: ", ")
    }
}
