import OffCore

/// A listing of the remote files, compared with those that this device has read.
struct RemoteListing {
    private(set) var files: [SyncPath] = []
    /// The files that exist only as placeholders.
    private(set) var placeholderPaths: [String] = []
    /// The files that were read earlier and no longer exist.
    private(set) var missingPaths: Set<String>
    /// The last volume number of each device, with its file count.
    private var lastVolumes: [String: (volume: Int, count: Int)] = [:]
    private let known: Set<String>

    init(of remote: any SyncRemote, known: Set<String>, mode: SyncMode) async throws {
        self.known = known
        missingPaths = known
        guard let devices = try await remote.listNames(in: []) else {
            throw SyncError.locationMissing(location: "the folder \(SyncPath.root) at \(remote.name)")
        }
        let knownByVolume = Dictionary(grouping: known) {
            String($0.prefix(upTo: $0.lastIndex(of: "/") ?? $0.endIndex))
        }
        for device in Set(devices.filter(SyncPath.isDevice)).sorted() {
            for volume in Set(try await remote.listNames(in: [device])?.filter(SyncPath.isVolume) ?? []).sorted() {
                var presentPaths = knownByVolume["\(device)/\(volume)"] ?? []
                if mode == .thorough || presentPaths.count < SyncPath.filesPerVolume {
                    let listedNames = try await remote.listNames(in: [device, volume]) ?? []
                    let names = Set(listedNames.filter(SyncPath.isFile))
                    let paths = names.sorted().map { SyncPath(device: device, volume: volume, file: $0) }
                    let placeholderPaths = Set(listedNames.compactMap(SyncPath.resolveFileName(forPlaceholder:)))
                        .subtracting(names).sorted()
                        .map { SyncPath(device: device, volume: volume, file: $0).description }
                    files += paths
                    self.placeholderPaths += placeholderPaths
                    presentPaths = paths.map(\.description) + placeholderPaths
                }
                missingPaths.subtract(presentPaths)
                lastVolumes[device] = (Int(volume) ?? 1, presentPaths.count)
            }
        }
    }

    var unread: [SyncPath] { files.filter { !known.contains($0.description) } }

    /// The placeholders of files that have not been read. Previously read files do not need to be downloaded.
    var placeholders: [String] { placeholderPaths.filter { !known.contains($0) } }

    /// One file per device, which is enough to validate a passphrase.
    var sampleFiles: [SyncPath] {
        var seenDevices: Set<String> = []
        return files.filter { seenDevices.insert($0.device).inserted }
    }

    func hasFiles(of device: String) -> Bool { lastVolumes[device].map { $0.count > 0 || $0.volume > 1 } ?? false }

    /// Returns a new path in the directory of `device`, and whether it is the first file of its volume.
    mutating func nextPath(for device: String) -> (path: SyncPath, isFirst: Bool) {
        var lastVolume = lastVolumes[device] ?? (volume: 1, count: 0)
        if lastVolume.count >= SyncPath.filesPerVolume { lastVolume = (lastVolume.volume + 1, 0) }
        lastVolumes[device] = (lastVolume.volume, lastVolume.count + 1)
        return (SyncPath(device: device, volume: SyncPath.volume(lastVolume.volume)), lastVolume.count == 0)
    }
}
