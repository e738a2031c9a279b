import Foundation
import ManagedSettings
import OffShield

extension ShieldToken {
    init?(_ token: ApplicationToken?) { self.init(.app, encoding: token) }
    init?(_ token: WebDomainToken?) { self.init(.site, encoding: token) }

    var application: ApplicationToken? { kind == .app ? decoded() : nil }
    var webDomain: WebDomainToken? { kind == .site ? decoded() : nil }

    /// Encodes with sorted keys, because tokens are compared by their bytes across processes.
    private init?<Subject>(_ kind: Kind, encoding token: Token<Subject>?) {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        guard let token, let data = try? encoder.encode(token) else { return nil }
        self.init(kind: kind, data: data)
    }

    private func decoded<Subject>() -> Token<Subject>? { try? JSONDecoder().decode(Token<Subject>.self, from: data) }
}

extension Set<ShieldToken> {
    var applications: Set<ApplicationToken> { .init(compactMap(\.application)) }
    var webDomains: Set<WebDomainToken> { .init(compactMap(\.webDomain)) }
}
