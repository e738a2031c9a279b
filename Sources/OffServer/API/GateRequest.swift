import OffRules

/// The target of an API request: an app name from a phone, or a URL from a browser.
struct GateRequest: Decodable {
    let app: String?
    let address: String?

    func question() throws(APIError) -> Gate.Request {
        switch (app, address) {
        case (let name?, nil):
            guard let app = AppOrSite(typed: name) else { throw .unknownApp(name) }
            return .app(app)
        case (nil, let text?):
            guard let address = WebAddress(text) else { throw .invalidAddress(text) }
            return .address(address)
        default:
            throw .invalidRequest(keyPath: "", reason: "it needs either “app” or “address”")
        }
    }

    private enum CodingKeys: String, CodingKey {
        case app = "app"
        case address = "address"
    }
}
