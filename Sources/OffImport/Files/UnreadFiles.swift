import OffFoundation

/// Summarizes the ignored files of an archive in one sentence, grouping them by directory if there are many.
struct UnreadFiles {
    private static let maximumNamesPerDirectory = 3
    private static let nameLimit = 30

    let paths: [String]

    var message: String? {
        guard !paths.isEmpty else { return nil }
        let pathComponents = paths.sorted().map { $0.split(separator: "/") }
        // The common parent directories, such as Takeout, are skipped when grouping.
        let commonDepth = zip(pathComponents[0].dropLast(), pathComponents[pathComponents.count - 1].dropLast()).prefix
        { $0 == $1 }.count
        let directories = Dictionary(grouping: pathComponents) {
            $0.dropLast().prefix(commonDepth + 1).joined(separator: "/")
        }
        var names = directories.sorted { $0.key < $1.key }.flatMap { directory, files in
            files.count <= Self.maximumNamesPerDirectory || directory.isEmpty
                ? files.map { $0.joined(separator: "/") } : ["\(files.count) files in \(directory)"]
        }
        if names.count > Self.nameLimit {
            names = names.prefix(Self.nameLimit) + ["\(names.count - Self.nameLimit) more"]
        }
        return "Off has no use for these, and did not read them: \(names.listed())."
    }
}
