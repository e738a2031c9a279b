import Foundation
import OffFoundation
import OffRules
import OffStorage

extension Trial: StoredRecord {
    package static let kind = RecordKind(
        Self.self, table: "trial",
        columns: "id created_at first_day weeks measure rule stricter_first stopped_from set_aside updated_at",
        key: "id", order: "first_day created_at id", jsonName: "trials", noun: "trial",
        newTable: .init(
            format: 6,
            """
            id TEXT PRIMARY KEY COLLATE NOCASE, created_at INTEGER NOT NULL, first_day INTEGER NOT NULL,
            weeks INTEGER NOT NULL, measure TEXT NOT NULL, rule TEXT NOT NULL, stricter_first TEXT NOT NULL,
            stopped_from INTEGER, set_aside INTEGER, updated_at INTEGER
            """))

    package init(row: RecordRow) throws {
        guard let length = Length(rawValue: try row.value(3)) else { throw UnreadableRecord(field: "weeks") }
        let (rule, assignment): (JSONColumn<Rule>, JSONColumn<[Bool]>) = try (row.value(5), row.value(6))
        try self.init(
            id: row.value(0), createdAt: row.value(1), from: row.value(2), length: length, measure: row.value(4),
            rule: rule.value, stricterFirst: assignment.value, stoppedFrom: row.optional(7),
            isSuperseded: row.optional(8) ?? false, updatedAt: row.optional(9))
        guard stricterFirst.count == length.pairs else { throw UnreadableRecord(field: "stricter_first") }
        guard from <= end else { throw UnreadableRecord(field: "stopped_from") }
    }

    package var values: [(any CellValue)?] {
        get throws {
            try [
                id, createdAt, from, length.rawValue, measure, JSONColumn(rule), JSONColumn(stricterFirst), stoppedFrom,
                isSuperseded, updatedAt,
            ]
        }
    }

    /// Without `updatedAt`, a stopped trial is 1 ms later than its running copy, so that the stop wins a merge.
    package var changedAt: Date? {
        updatedAt ?? Date(milliseconds: createdAt.milliseconds + (stoppedFrom == nil ? 0 : 1))
    }

    /// An import cannot change the design or random assignment of an existing trial.
    package func canBeImported(into existing: Records) -> Bool {
        existing.trials.allSatisfy { $0.id != id || $0.hasDesign(of: self) }
    }
}

extension Trial: Codable {
    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case createdAt = "createdAt"
        case from = "from"
        case weeks = "weeks"
        case measure = "measure"
        case rule = "rule"
        case stricterFirst = "stricterFirst"
        case stoppedFrom = "stoppedFrom"
        case superseded = "setAside"
        case updatedAt = "updatedAt"
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        func makeError(_ key: CodingKeys, _ reason: String) -> DecodingError {
            .dataCorruptedError(forKey: key, in: fields, debugDescription: reason)
        }
        guard let length = try fields.decodeIntegerIfPresent(forKey: .weeks).flatMap(Length.init) else {
            throw makeError(.weeks, "a trial lasts 8 or 12 weeks")
        }
        let name = try fields.decode(String.self, forKey: .measure)
        guard let measure = TrialMeasure(rawValue: name) else {
            let measureNames = TrialMeasure.allCases.map(\.rawValue).listed(with: "or")
            throw makeError(.measure, "\(name.quoted) is not a measure, which is \(measureNames)")
        }
        try self.init(
            id: fields.decode(RecordID.self, forKey: .id), createdAt: fields.decode(Date.self, forKey: .createdAt),
            from: fields.decode(Day.self, forKey: .from), length: length, measure: measure,
            rule: fields.decode(Rule.self, forKey: .rule),
            stricterFirst: fields.decode([Bool].self, forKey: .stricterFirst),
            stoppedFrom: fields.decodeIfPresent(Day.self, forKey: .stoppedFrom),
            isSuperseded: fields.decodeIfPresent(Bool.self, forKey: .superseded) ?? false,
            updatedAt: fields.decodeIfPresent(Date.self, forKey: .updatedAt))
        guard stricterFirst.count == length.pairs else {
            let expectedText = "the draw of \(length.rawValue) weeks has \(length.pairs) pairs"
            throw makeError(.stricterFirst, "\(expectedText), and this one has \(stricterFirst.count)")
        }
        guard from <= end else { throw makeError(.stoppedFrom, "it is before the trial’s first day") }
        // The original plan is unknown here, so the rule is validated against a plan with all apps and its exceptions.
        var plan = PlanDraft()
        (plan.firstRule.apps, plan.firstRule.sites) = (SocialApp.allCases, rule.exceptions)
        let error = TextLimit.withoutByteLimit { PlanError.catching { try validateRule(beside: plan) } }
        if let error {
            throw makeError(.rule, error.localizedDescription)
        }
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(id, forKey: .id)
        try fields.encode(createdAt, forKey: .createdAt)
        try fields.encode(from, forKey: .from)
        try fields.encode(length.rawValue, forKey: .weeks)
        try fields.encode(measure.rawValue, forKey: .measure)
        try fields.encode(rule, forKey: .rule)
        try fields.encode(stricterFirst, forKey: .stricterFirst)
        try fields.encode(stoppedFrom, forKey: .stoppedFrom)
        if isSuperseded { try fields.encode(true, forKey: .superseded) }
        try fields.encodeIfPresent(updatedAt, forKey: .updatedAt)
    }

    func validateRule(beside plan: PlanDraft) throws(PlanError) {
        guard rule.sites.count <= PlanDraft.siteLimit else { throw .tooManySites }
        guard rule.exceptions.count <= PlanDraft.exceptionLimit else { throw .tooManyExceptions }
        try rule(beside: plan).validate(among: plan.rules)
    }
}

extension Records {
    package var trials: [Trial] {
        get { self[] }
        _modify { yield &self[] }
    }
}
