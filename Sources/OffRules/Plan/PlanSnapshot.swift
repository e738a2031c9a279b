import Foundation
import OffFoundation

/// One version of the plan. Its contents never change: an edit adds a version.
package struct PlanSnapshot: Identifiable, Hashable, Sendable {
    package let id: RecordID
    package let createdAt: Date
    package let effectiveFrom: Day
    /// The habit tracker that it was imported from, or `nil` if the user created it.
    package var source: String?
    /// Whether it was cancelled or dated by a wrong clock. It then applies only through an `EnforcedRuleSet`.
    package var isSuperseded = false
    /// The versions that it was edited from. If it is `nil`, this version replaces all earlier ones.
    package var parentIDs: [RecordID]?
    /// The parts that the edit changed. It is `nil` exactly if `parentIDs` is.
    package var changedParts: [PlanPart]?
    let contents: PlanContents

    package init(_ draft: PlanDraft, id: RecordID = RecordID(), createdAt: Date, effectiveFrom: Day) {
        self.init(PlanContents(draft), id: id, createdAt: createdAt, effectiveFrom: effectiveFrom)
    }

    package init(_ contents: PlanContents, id: RecordID, createdAt: Date, effectiveFrom: Day) {
        self.id = id
        self.createdAt = createdAt
        self.effectiveFrom = effectiveFrom
        self.contents = contents
    }

    /// The contents of this version as an editable draft.
    package var draft: PlanDraft { contents.draft }
    package var name: String { draft.name }
    package var rules: [Rule] { draft.rules }
    package var firstRule: Rule { draft.firstRule }
    package var reason: String { draft.reason }
    package var replacement: String { draft.replacement }
    /// The weekdays on which any rule applies. Reading it does not decode the rules.
    package var weekdays: WeekdaySet { contents.weekdays }
}

extension PlanSnapshot: Codable {
    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case createdAt = "createdAt"
        case effectiveFrom = "effectiveFrom"
        case name = "name"
        case reason = "reason"
        case replacement = "replacement"
        case source = "source"
        case superseded = "setAside"
        case ruleName = "ruleName"
        case otherRules = "otherRules"
        case parents = "parents"
        case changed = "changed"
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        id = try fields.decode(RecordID.self, forKey: .id)
        createdAt = try fields.decode(Date.self, forKey: .createdAt)
        effectiveFrom = try fields.decode(Day.self, forKey: .effectiveFrom)
        let draft = PlanDraft(
            name: try fields.decode(String.self, forKey: .name),
            firstRule: try Rule(named: fields.decodeIfPresent(String.self, forKey: .ruleName), from: decoder),
            otherRules: try fields.decodeIfPresent([Rule].self, forKey: .otherRules) ?? [],
            reason: try fields.decodeIfPresent(String.self, forKey: .reason) ?? "",
            replacement: try fields.decodeIfPresent(String.self, forKey: .replacement) ?? "")
        contents = PlanContents(draft)
        source = try fields.decodeIfPresent(String.self, forKey: .source)
        isSuperseded = try fields.decodeIfPresent(Bool.self, forKey: .superseded) ?? false
        parentIDs = try fields.decodeIfPresent([RecordID].self, forKey: .parents)
        changedParts = try parentIDs.map { _ in try fields.decode([PlanPart].self, forKey: .changed) }
        try decoder.validating(draft.validate)
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(id, forKey: .id)
        try fields.encode(createdAt, forKey: .createdAt)
        try fields.encode(effectiveFrom, forKey: .effectiveFrom)
        try fields.encode(name, forKey: .name)
        try fields.encode(reason, forKey: .reason)
        try fields.encode(replacement, forKey: .replacement)
        try fields.encodeIfPresent(source, forKey: .source)
        if isSuperseded { try fields.encode(true, forKey: .superseded) }
        if encoder.isWritingExport {
            try fields.encodeIfPresent(parentIDs, forKey: .parents)
            try fields.encodeIfPresent(changedParts, forKey: .changed)
        }
        try fields.encode(firstRule.name, forKey: .ruleName)
        try fields.encode(draft.otherRules, forKey: .otherRules)
        try firstRule.encodeWithoutName(to: encoder)
    }
}
