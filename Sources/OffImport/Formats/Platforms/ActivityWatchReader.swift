import OffCore
import OffFoundation
import OffTransfer

/// Reads ActivityWatch's bucket export. A tab counts while its browser is in the foreground and either the user is
/// present or the tab is audible.
struct ActivityWatchReader: UsageReader {
    let format = ImportFormat.activityWatch

    func shouldExtract(_ entry: ArchiveEntry) -> Bool { entry.kind == .json && entry.headContains("\"buckets\"") }

    func canRead(_ file: SourceFile) -> Bool { file.hasKey("buckets") }

    func read(_ file: SourceFile, into log: UsageLog, in context: ImportContext) throws {
        var buckets: [ActivityBucket] = []
        try JSONCursor.read(file.url, progress: context.advance) { json in
            try json.forEachField { key in
                guard key.lowercased() == "buckets" else { return }
                try json.forEachField { id in
                    guard buckets.count < ImportLimit.buckets else {
                        throw ImportError.tooManyParts(kind: "buckets", limit: ImportLimit.buckets)
                    }
                    buckets.append(try ActivityBucket(id: id, json: json, context: context))
                }
            }
        }
        let otherBuckets = buckets.filter { $0.kind == nil && !$0.isEmpty }.map(\.id.quoted)
        if !otherBuckets.isEmpty {
            context.addNote("These buckets record no tab, window or presence: \(otherBuckets.listed()).")
        }
        for bucket in buckets where !bucket.usage.isEmpty {
            try Task.checkCancellation()
            // A web bucket may have no host name.
            let sameHost = buckets.filter { $0.host == bucket.host }
            add(bucket, among: sameHost.contains { $0.kind == .windows } ? sameHost : buckets, to: log, in: context)
        }
    }

    private func add(
        _ bucket: ActivityBucket, among otherBuckets: [ActivityBucket], to log: UsageLog, in context: ImportContext
    ) {
        let windows = otherBuckets.filter { $0.kind == .windows && !$0.isEmpty }
        let presence = otherBuckets.filter { $0.kind == .presence && !$0.isEmpty }
        let presentTime = TimeSet(presence.flatMap(\.present))
        let programs = bucket.kind == .tabs ? windows.flatMap(\.programs.values) : []
        let foregroundTime = TimeSet(ActivityProgram.findBrowsers(of: bucket, among: programs).flatMap(\.windows))
        if bucket.kind == .tabs, !windows.isEmpty, foregroundTime.isEmpty {
            return context.skipRow("the bucket \(bucket.id)", because: "no window of its browser was ever in front")
        }
        let audible = TimeSet(bucket.audible)

        for (app, ranges) in bucket.usage {
            // Without window events a tab may have been in the background, so only its activation time is used.
            guard !windows.isEmpty else {
                for range in ranges { log.add(moment: range.lowerBound, in: app) }
                continue
            }
            var time = TimeSet(ranges)
            if bucket.kind == .tabs { time = time.intersection(foregroundTime) }
            if !presence.isEmpty { time = time.intersection(presentTime).union(time.intersection(audible)) }
            log.add(time, in: app)
        }
    }
}
