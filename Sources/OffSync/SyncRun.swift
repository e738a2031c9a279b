import Foundation
import OffCore
import OffFoundation
import OffRules
import OffStorage

/// One sync run, which reads and validates new files, sends local changes and then merges.
///
/// In that order, an invalid file, a wrong passphrase or a server error leaves all records unchanged. A review must
/// merge first to determine what to send.
struct SyncRun {
    /// The maximum size of one round, whose files are all held in memory. Ten years of heavy usage fit in one round.
    private static let bytesPerRound = 32 * 1_048_576
    /// Files are merged in one transaction up to this many records, because a commit costs more than a small file.
    private static let recordsPerTransaction = 4000
    /// The delay exceeds SQLite's busy retry interval, so that a waiting writer can acquire the lock.
    private static let lockYieldDelay = Duration.milliseconds(30)

    let connection: SyncConnection
    let remote: any SyncRemote
    let cipher: SyncCipher
    let database: Database
    let backups: any BackupWriter
    let idleMarker: IdleMarker
    let clock: any WallClock
    let sleep: RetryPolicy.Sleep

    /// Decrypts one file per device and all unread files, without writing.
    func check() async throws {
        let listing = try await fetchListing(.thorough)
        var inbox = Inbox((listing.sampleFiles + listing.unread).uniqued)
        while !inbox.unread.isEmpty { _ = try await fetchRound(from: &inbox) }
        try requireAllDownloaded(inbox, listing)
    }

    /// - Parameters:
    ///   - planChoice: Given on the run that sets sync up, and `nil` on every other.
    ///   - isStillWanted: Asked once the ledger is held and before anything is sent, in case everything was erased
    ///     while files were read.
    func exchange(
        withUsage: Bool, mode: SyncMode, joiningWith planChoice: PlanChoice? = nil,
        shouldContinue: () throws -> Bool
    ) async throws -> SyncReport {
        let isJoining = planChoice != nil
        var listing = try await fetchListing(mode)
        if !isJoining, try await removeDamagedOwnFiles(among: listing.files, mode: mode) {
            listing = try await fetchListing(.thorough)
        }
        var isReview = try isJoining || !listing.missingPaths.isEmpty || SyncHistory(database: database).needsReview()
        var inbox = Inbox(isReview ? [] : listing.unread)
        var round = try await fetchRound(from: &inbox)
        if isReview || !inbox.firstFormat.isEmpty {
            isReview = true
            if mode != .thorough { listing = try await fetchListing(.thorough) }
            inbox = Inbox(listing.files)
            round = try await fetchRound(from: &inbox)
        }

        let hasDecryptedFile = round.contains { $0.path != nil } || !inbox.firstFormat.isEmpty
        // The passphrase has not been validated, and a file encrypted with a wrong one would block every other device.
        if isJoining, !hasDecryptedFile, let file = inbox.notDownloaded ?? listing.placeholderPaths.first {
            throw SyncError.notDownloaded(file: file)
        }
        if mode != .thorough, !isReview, !hasDecryptedFile,
            try !SyncHistory(database: database).hasUnsent(withUsage: withUsage)
        {
            try requireAllDownloaded(inbox, listing)
            idleMarker.set(to: clock.now)
            return SyncReport()
        }

        let ledger = try SyncLedger(database)
        guard try shouldContinue() else { throw SyncError.syncInterrupted }
        var report = SyncReport()
        // The data may have been restored while the files were read.
        guard try isReview || !SyncHistory(database: database).needsReview() else { throw SyncError.syncInterrupted }
        if isReview {
            try ledger.beginReview()
            // An empty file verifies write access, lets the next device validate its passphrase, and prompts devices
            // that use an older format to update.
            if !round.contains(where: {
                $0.path?.device == connection.deviceDirectory && $0.format == SyncBatch.currentFormat
            }) {
                try ledger.markSent(emptyBatch, in: await add(emptyBatch, to: &listing))
            }
        } else {
            report.sent = try await send(from: ledger, withUsage: withUsage, listing: &listing)
        }

        while !round.isEmpty {
            if isReview, inbox.unread.isEmpty, !inbox.firstFormat.isEmpty {
                // The legacy files come after their records, so that they are marked as read only once the records are
                // merged.
                round +=
                    [ReceivedBatch(resolving: inbox.firstFormat.flatMap { $0.firstFormat ?? [] })] + inbox.firstFormat
            }
            let join = try planChoice.map { try SyncJoin(round, meeting: database, plan: $0) }
            try await merge(round, joining: join, into: ledger, report: &report)
            round = try await fetchRound(from: &inbox)
        }

        if isReview {
            try ledger.endReview()
            report.sent = try await send(from: ledger, withUsage: true, listing: &listing)
        } else if hasDecryptedFile {
            // Merging can record rule sets, which the other devices need in order to agree on past Days.
            report.sent += try await send(from: ledger, withUsage: withUsage, listing: &listing)
        }
        if !isJoining { try requireAllDownloaded(inbox, listing) }
        try ledger.finish(at: clock.now)
        idleMarker.clear()
        return report
    }
}

extension SyncRun {
    /// The unread files of a run, and the state that persists between rounds.
    private struct Inbox {
        var unread: ArraySlice<SyncPath>
        var firstFormat: [ReceivedBatch] = []
        var notDownloaded: String?

        init(_ paths: [SyncPath]) { unread = paths[...] }
    }

    private var emptyBatch: SyncBatch { SyncBatch(device: connection.deviceName) }

    private func fetchListing(_ mode: SyncMode) async throws -> RemoteListing {
        try await RemoteListing(of: remote, known: SyncHistory(database: database).loadKnownFiles(), mode: mode)
    }

    private func requireAllDownloaded(_ inbox: Inbox, _ listing: RemoteListing) throws {
        if let file = inbox.notDownloaded ?? listing.placeholders.first { throw SyncError.notDownloaded(file: file) }
    }

    /// Returns an empty array only if there were no unread files.
    private func fetchRound(from inbox: inout Inbox) async throws -> [ReceivedBatch] {
        var round = inbox.unread.isEmpty ? [] : [ReceivedBatch(device: "")]
        var bytes = 0
        while bytes < Self.bytesPerRound, let path = inbox.unread.popFirst() {
            try Task.checkCancellation()
            do {
                let json = try cipher.open(try await remote.read(path), named: path.description)
                let receivedBatch = try ReceivedBatch(json: json, at: path)
                guard receivedBatch.firstFormat == nil else {
                    inbox.firstFormat.append(receivedBatch)
                    continue
                }
                round.append(receivedBatch)
                bytes += json.count
            } catch SyncError.notDownloaded(let file) {
                inbox.notDownloaded = file
            }
        }
        return round
    }

    private func merge(
        _ round: [ReceivedBatch], joining join: SyncJoin?, into ledger: SyncLedger, report: inout SyncReport
    )
        async throws
    {
        if let join, join.supersedesRecords {
            try backUp(for: &report)
            report.kept = (report.kept + join.kept).uniqued
        }
        if try database.readTransaction({ try SyncMerge(ledger).removesInBulk(round) }) {
            try backUp(for: &report)
            try ledger.recordRemovalBackup(at: clock.now)
            report.removedInBulk = true
        }
        var round = round
        let history = HistoryMerge(extractingFrom: &round, join: join)
        report.received += try history.apply(in: ledger, clock: clock)

        var remainingChunks = round.flatMap { $0.splitIntoChunks(of: Self.recordsPerTransaction) }[...]
        while !remainingChunks.isEmpty {
            var count = 0
            let transactionChunks = remainingChunks.prefix { receivedBatch in
                defer { count += receivedBatch.incomingRecords.count }
                return count < Self.recordsPerTransaction
            }
            report.received += try ledger.withTransaction { try SyncMerge(ledger).merge(transactionChunks) }
            remainingChunks = remainingChunks.dropFirst(transactionChunks.count)
            if !remainingChunks.isEmpty { try await sleep(Self.lockYieldDelay) }
        }
    }

    private func backUp(for report: inout SyncReport) throws {
        report.backup = try report.backup ?? backups.backUp(.beforeRemoval, to: nil, at: clock.now).file.path
    }

    private func send(from ledger: SyncLedger, withUsage: Bool, listing: inout RemoteListing) async throws -> Int {
        var count = 0
        while let batch = try ledger.takeUnsent(for: connection.deviceName, withUsage: withUsage) {
            if count > 0 { try await sleep(Self.lockYieldDelay) }
            try ledger.markSent(batch, in: batch.count == 0 ? nil : await add(batch, to: &listing))
            count += batch.count
        }
        return count
    }

    private func add(_ batch: SyncBatch, to listing: inout RemoteListing) async throws -> SyncPath {
        let (path, isFirst) = listing.nextPath(for: connection.deviceDirectory)
        if isFirst {
            try await remote.makeDirectory([path.device])
            try await remote.makeDirectory(path.directories)
        }
        try await remote.add(cipher.seal(JSONEncoder.off().encode(batch), salt: connection.salt), at: path)
        return path
    }
}

extension ReceivedBatch {
    /// Splits the batch into chunks of `size` records. Only the last has `path`, so the file is marked as read last.
    fileprivate func splitIntoChunks(of size: Int) -> [ReceivedBatch] {
        guard incomingRecords.count > 2 * size else { return [self] }
        var last = self
        last.incomingRecords = []
        return stride(from: 0, to: incomingRecords.count, by: size).map { start in
            var chunk = ReceivedBatch(device: device)
            chunk.incomingRecords = Array(incomingRecords[start...].prefix(size))
            return chunk
        } + [last]
    }
}
