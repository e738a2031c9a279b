/// Reads the JSON history that Safari and Google Takeout export: an array of visits, each with a URL and a time.
struct VisitListReader {
    /// The lowercase key of the array.
    let key: String

    func read(_ file: SourceFile, into log: UsageLog, in context: ImportContext) throws {
        try JSONCursor.read(file.url, progress: context.advance) { json in
            try json.forEachField { name in
                guard name.lowercased() == key else { return }
                try json.forEachElement { try readVisit(json, number: $0 + 1, into: log, in: context) }
            }
        }
    }

    private func readVisit(_ json: JSONCursor, number: Int, into log: UsageLog, in context: ImportContext) throws {
        var (address, microseconds, isPage): (String?, Double?, Bool) = (nil, nil, true)
        try json.forEachField { name in
            switch name.lowercased() {
            case "url": address = try json.readText()
            case "time_usec": microseconds = try json.readNumber()
            case "destination_url": if try json.readText()?.isEmpty == false { isPage = false }
            case "page_transition": if try json.readText()?.hasSuffix("SUBFRAME") == true { isPage = false }
            default: break
            }
        }
        guard let address else { return context.skipRow("visit \(number)", because: "it has no address") }
        guard isPage, let app = context.urlClassifier.app(at: address),
            let moment = context.validateTime(seconds: microseconds.map { $0 / 1e6 }, at: "visit \(number)")
        else { return }
        log.add(moment: moment, in: app)
    }
}
