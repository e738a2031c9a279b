import Foundation

/// The unacknowledged events that a page posts, oldest first.
struct EventBatch: Codable {
    struct Event: Codable {
        /// The sequence number, which starts at 1 in each tab.
        let number: Int
        let token: String
        let value: String

        private enum CodingKeys: String, CodingKey {
            case number = "number"
            case token = "token"
            case value = "value"
        }
    }

    let events: [Event]
    /// The revision that the page is showing.
    let revision: Int
    /// The id of the last request that the page has performed.
    let performed: Int

    /// Whether the batch has at most 100 events. Each event may trigger a render, which blocks the main actor.
    var isWithinLimit: Bool { events.count <= 100 }

    private enum CodingKeys: String, CodingKey {
        case events = "events"
        case revision = "revision"
        case performed = "performed"
    }
}

/// The state sent to a page, in response to its events or on its stream.
struct TabUpdate: Codable {
    struct Request: Codable {
        enum Kind: String, Codable {
            case announce = "announce"
            case open = "open"
            case leave = "leave"
            case download = "download"
            case choose = "choose"
            case lookUp = "lookUp"
        }

        let id: Int
        let kind: Kind
        let text: String
        let limit: Int?

        private enum CodingKeys: String, CodingKey {
            case id = "id"
            case kind = "kind"
            case text = "text"
            case limit = "limit"
        }
    }

    let revision: Int
    /// The number of the last event that was applied.
    let applied: Int
    var html: String?
    var css: String?
    let title: String
    let depth: Int
    let address: String?
    let requests: [Request]
    let dataGeneration: String?
    let drafts: String?

    var json: String { String(decoding: HTTPResponse.json(self).body, as: UTF8.self) }

    private enum CodingKeys: String, CodingKey {
        case revision = "revision"
        case applied = "applied"
        case html = "html"
        case css = "css"
        case title = "title"
        case depth = "depth"
        case address = "address"
        case requests = "requests"
        case dataGeneration = "era"
        case drafts = "drafts"
    }
}
