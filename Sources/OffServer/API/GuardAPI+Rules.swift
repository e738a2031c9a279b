import OffApp
import OffCore
import OffRules

/// Adding a site to a rule is the only plan change that a token permits. It cannot unblock anything.
extension GuardAPI {
    struct AddSiteRequest: Codable {
        let rule: String
        let site: Site

        private enum CodingKeys: String, CodingKey {
            case rule = "rule"
            case site = "site"
        }
    }

    func addSite(_ request: HTTPRequest) throws -> AddSiteRequest {
        let requestBody: AddSiteRequest = try request.decodedBody()
        managers.plan.add(requestBody.site, toRule: requestBody.rule, at: now)
        if let error = managers.plan.error { throw error }
        managers.sync?.sendNow()
        return requestBody
    }
}
