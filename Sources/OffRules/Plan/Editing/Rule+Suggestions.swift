/// The defaults that the rule editor applies. The CLI does not apply them.
extension Rule {
    package static let suggestedPasses = 3

    /// Sets `dailyPasses` to `suggestedPasses` if it is `nil`.
    package mutating func applyDefaultDailyPasses() { dailyPasses = dailyPasses ?? Self.suggestedPasses }

    package mutating func choose(_ preset: PlanPreset) {
        self = preset.applied(to: self)
        setBoundary(boundary)
        applyDefaultDailyPasses()
    }

    /// Changes the boundary to `kind`, with default times and a default limit.
    package mutating func choose(_ kind: TimeBoundary.Kind) {
        guard kind != boundary.kind else { return }
        switch kind {
        case .never: setBoundary(.never)
        case .windows: boundary = PlanPreset.evening.applied(to: self).boundary
        case .closed: boundary = .closed([.workingHours])
        case .after: boundary = PlanPreset.morningFocus.applied(to: self).boundary
        case .anytime:
            boundary = .anytime
            if !hasLimit, !pausesFirst, !hidesSuggestions { dailyMinutes = 30 }
        }
    }
}
