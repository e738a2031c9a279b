import OffAccounts
import OffApp
import OffCore
import OffFoundation

extension DoctorCheck {
    static let articleIndex = DoctorCheck(name: "Article index") { invocation in
        guard let library = try invocation.managers().library, let index = library.index else { return nil }
        await library.checkIndex()
        if let error = library.indexError { throw error }
        return "\(library.indexArticleCount.counting("article")) from \(index.address.serviceName)"
    }

    /// Sends no request, because every TelemetryDeck request records an event.
    static let analytics = DoctorCheck(name: "Analytics") { invocation in
        guard let analytics = try invocation.managers().analytics else { return nil }
        _ = try ServiceAccounts(in: invocation.dataDirectory())
        if let error = analytics.error { throw error }
        guard let host = analytics.host else { return analytics.isRecording ? "Recorded here only" : nil }
        let pendingCount = analytics.events.count { $0.delivery == .waiting }
        return analytics.isSending
            ? "Sent to \(host), with \(pendingCount.counting("event")) waiting"
            : "Set up for \(host), but not agreed to"
    }

    /// Queries only an ID that is already in use, because RevenueCat creates a subscriber for any ID that is queried.
    static let supporter = DoctorCheck(name: "Paywall") { invocation in
        let managers = try invocation.managers()
        guard managers.configuration.isOn(.paywall) else { return nil }
        _ = try ServiceAccounts(in: invocation.dataDirectory())
        guard let paywall = managers.paywall else { return "No revenueCat in services.json, so everything is free" }
        await paywall.check()
        if let error = paywall.error { throw error }
        guard paywall.supporter != nil else { return "Set up for \(paywall.host), which has not been called" }
        return "\(paywall.isSupporter ? "A supporter" : "Not a supporter"), says \(paywall.host)"
    }
}
