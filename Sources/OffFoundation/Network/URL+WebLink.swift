import Foundation

extension URL {
    /// Returns `nil` unless `text` is an `http` or `https` URL without user info, which could disguise its host.
    package init?(webLink text: String) {
        guard text.utf8.count <= 2000, let url = URL(service: text), url.user() == nil, url.password() == nil
        else { return nil }
        self = url
    }
}
