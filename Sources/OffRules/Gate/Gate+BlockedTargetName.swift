import OffFoundation

extension Gate {
    /// The name of what `answer` blocks: "YouTube’s home page" if `answer` does not hold for the rest of the app.
    /// - Parameter address: The requested URL, if the pause has one.
    package func formatBlockedTarget(of answer: GateResult, address: String?, at now: Moment) -> String? {
        guard let target = answer.target else { return nil }
        guard target.isFeed == true, case .app(let app) = target.app else { return target.app.title }
        let remainder = self.evaluate(.target(Target(target.app, isFeed: false)), at: now)
        let isWholeAppBlocked =
            remainder.decision == answer.decision && remainder.reason.closes == answer.reason.closes
            && remainder.unblocksAt == answer.unblocksAt
        guard !isWholeAppBlocked else { return app.name }
        let isHomePage =
            address.flatMap(WebAddress.init)?.segments == [] && app.entry.feeds.contains { $0.segments == [] }
        return isHomePage ? "\(app.name)’s home page" : "\(app.name)’s feed"
    }
}
