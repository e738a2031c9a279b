import Foundation
import OffFoundation
import OffRules
import OffTransfer

/// Collects the timestamp strings of one file and resolves them together, because one unambiguous date can determine
/// the format of the others. A remaining ambiguity is thrown as an `ImportError`.
final class TimestampCollector {
    /// A string that matches the layout of a date and time.
    struct Timestamp {
        fileprivate let format: Format
        fileprivate let numbers: [Int]
        fileprivate let seconds: Int
    }

    fileprivate final class Format {
        let layout: TimestampLayout
        /// The time zone, which is set when the first row in this format is added.
        var zone: TimeZone?
        /// Maps the packed numbers of each date to its index in the collector's `dates`.
        var dates: [Int: Int32] = [:]

        init(_ layout: TimestampLayout) { self.layout = layout }
    }

    private static let maximumFormatCount = 2000
    /// The placeholder for a number. This byte never occurs in UTF-8.
    private static let numberPlaceholder: UInt8 = 0xFF

    private let context: ImportContext
    private let impliedZone: TimeZone?
    private let rowQuota = Quota(ImportLimit.rows, "rows")
    private let dateQuota = Quota(ImportLimit.dates, "different dates")
    private var formats: [[UInt8]: Format?] = [:]
    private var dates: [(row: Int, date: ParsedDate)] = []
    private var zones: [TimeZone] = []
    private var rows: [(number: Int32, date: Int32, seconds: Int32)] = []

    /// - Parameter impliedZone: The format's default time zone for timestamps without one, if any.
    init(in context: ImportContext, impliedZone: TimeZone? = nil) {
        (self.context, self.impliedZone) = (context, impliedZone)
    }

    var isEmpty: Bool { rows.isEmpty }

    func parseTimestamp(in bytes: [UInt8]) -> Timestamp? {
        let (pattern, numbers) = Self.split(bytes)
        guard (4...8).contains(numbers.count), let format = findFormat(of: pattern),
            let seconds = format.layout.computeSeconds(numbers)
        else { return nil }
        return Timestamp(format: format, numbers: numbers, seconds: seconds)
    }

    /// Adds a timestamp, or reports `row` as skipped if `bytes` is not a date and time.
    func add(_ bytes: [UInt8], row: Int) throws {
        try rowQuota.consume()
        var text: String {
            String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isWhitespace).joined(separator: " ")
        }
        guard let timestamp = parseTimestamp(in: bytes) else {
            return context.skipRow(
                "row \(row)", because: bytes.isEmpty ? "it has no time" : "\(text.quoted) is not a date and time")
        }
        let (format, layout) = (timestamp.format, timestamp.format.layout)
        let key = layout.date.reduce(0) { $0 * Self.numberLimit + timestamp.numbers[$1] }
        if format.dates[key] == nil {
            try dateQuota.consume()
            let zone = try format.zone ?? resolveZone(of: layout, text: text, row: row)
            (format.zone, format.dates[key]) = (zone, Int32(dates.count))
            dates.append((row, ParsedDate(layout.formatDate(timestamp.numbers))))
            zones.append(zone)
        }
        rows.append((Int32(clamping: row), format.dates[key] ?? 0, Int32(timestamp.seconds)))
    }

    /// Parses a machine-generated timestamp that a user or a spreadsheet may have reformatted. Returns the instant if
    /// it needs no context, and otherwise defers it to `finish` and returns `nil`.
    func resolveInstant(exported text: String?, row: Int, at location: @autoclosure () -> String) throws -> Int? {
        if let text, let date = Date(rfc3339: text) ?? Date(rfc3339: text + "Z") {
            return context.validateTime(seconds: date.timeIntervalSince1970, at: location())
        }
        let bytes = Array((text ?? "").utf8.prefix(200))
        guard parseTimestamp(in: bytes) != nil else { return context.parseTime(text: text, at: location()) }
        try add(bytes, row: row)
        return nil
    }

    func finish(into log: UsageLog, as app: AppOrSite) throws {
        let days = try ParsedDate.resolveDays(in: dates, selectedDays: context.answers.days)
        // Time zone lookups are slow, so the offset is computed per row only near a transition.
        let offsets = zip(days, zones).map { day, zone -> Int? in
            let nearbyOffsets = [-1, 2].map {
                zone.secondsFromGMT(for: Date(milliseconds: ((day?.number ?? 0) + $0) * 86_400_000))
            }
            return nearbyOffsets[0] == nearbyOffsets[1] ? nearbyOffsets[0] : nil
        }
        for row in rows {
            let index = Int(row.date)
            guard let day = days[index] else {
                context.skipRow("row \(row.number)", because: "\(dates[index].date.text.quoted) is not a date")
                continue
            }
            let localSeconds = day.number * 86_400 + Int(row.seconds)
            func offset(at seconds: Int) -> Int { zones[index].secondsFromGMT(for: Date(milliseconds: seconds * 1000)) }
            let seconds = localSeconds - (offsets[index] ?? offset(at: localSeconds - offset(at: localSeconds)))
            if let moment = context.validateTime(seconds: Double(seconds), at: "row \(row.number)") {
                log.add(moment: moment, in: app)
            }
        }
    }

    private func findFormat(of pattern: [UInt8]) -> Format? {
        if let cached = formats[pattern] { return cached }
        guard formats.count < Self.maximumFormatCount else { return nil }
        let separators = pattern.split(separator: Self.numberPlaceholder, omittingEmptySubsequences: false)
        let format = TimestampLayout(separators: separators.map { String(decoding: $0, as: UTF8.self) }).map(
            Format.init)
        formats[pattern] = .some(format)
        return format
    }

    private func resolveZone(of layout: TimestampLayout, text: String, row: Int) throws(ImportError) -> TimeZone {
        guard !layout.hasOffset else { return .gmt }
        if layout.zoneName == nil, let impliedZone { return impliedZone }
        let (name, localZone, selectedZone) = (layout.zoneName ?? "", context.now.zone, context.answers.zone)
        let definitions = ZoneNames.findDefinitions(of: name)
        let definition =
            definitions.count == 1
            ? definitions[0]
            : ZoneNames.resolveDefinition(of: name, in: selectedZone ?? localZone, around: context.now.instant)
        if let zone = definition.flatMap({ TimeZone(secondsFromGMT: $0.seconds) }) ?? selectedZone { return zone }
        let candidateZones =
            definitions.isEmpty ? [localZone.identifier, "UTC"].filter { $0 != "GMT" } : definitions.map(\.example)
        throw .ambiguousZone(location: "row \(row)", text: text, zones: candidateZones.uniqued)
    }
}

extension TimestampCollector {
    /// An upper bound for any number in a date or time.
    private static let numberLimit = 100_000

    /// Returns `bytes` with each run of decimal digits in any script replaced by a placeholder, and the values of those
    /// runs.
    private static func split(_ bytes: [UInt8]) -> (shape: [UInt8], numbers: [Int]) {
        var (pattern, numbers): ([UInt8], [Int]) = ([], [])
        pattern.reserveCapacity(bytes.count)
        numbers.reserveCapacity(8)
        func add(digit: Int) {
            if pattern.last != numberPlaceholder {
                pattern.append(numberPlaceholder)
                numbers.append(0)
            }
            numbers[numbers.count - 1] = min(numbers[numbers.count - 1] * 10 + digit, numberLimit - 1)
        }
        var (iterator, decoder) = (bytes.makeIterator(), UTF8())
        while case .scalarValue(let scalar) = decoder.decode(&iterator) {
            if ("0"..."9").contains(scalar) {
                add(digit: Int(scalar.value) - 48)
            } else if scalar.isASCII {
                pattern.append(UInt8(scalar.value))
            } else if scalar.properties.generalCategory == .decimalNumber, let digit = scalar.properties.numericValue {
                add(digit: Int(digit))
            } else {
                UTF8.encode(scalar) { pattern.append($0) }
            }
        }
        return (pattern, numbers)
    }
}
