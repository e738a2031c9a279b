import Foundation

#if canImport(FoundationXML)
    import FoundationXML
#endif

/// Parses a PROPFIND response. Servers differ in the namespace prefix, and in whether `href` is a path or a full URL.
final class WebDAVListing: NSObject, XMLParserDelegate {
    private var openElements: [String] = []
    private var text = ""
    private var names: [String] = []
    private var isComplete = false

    /// Returns the names, including the directory's own. Returns `nil` for an incomplete response, which would look
    /// like lost files.
    static func listNames(in xml: Data) -> [String]? {
        guard !xml.isEmpty else { return nil }
        let listing = WebDAVListing()
        let parser = XMLParser(data: xml)
        parser.shouldProcessNamespaces = true
        parser.delegate = listing
        return parser.parse() && listing.isComplete ? listing.names : nil
    }

    func parser(
        _ parser: XMLParser, didStartElement name: String, namespaceURI: String?, qualifiedName: String?,
        attributes: [String: String]
    ) {
        openElements.append(namespaceURI == "DAV:" ? name : "")
        text = ""
    }

    func parser(_ parser: XMLParser, foundCharacters characters: String) { text += characters }

    func parser(_ parser: XMLParser, didEndElement name: String, namespaceURI: String?, qualifiedName: String?) {
        if openElements == ["multistatus", "response", "href"],
            let last = text.trimmingCharacters(in: .whitespacesAndNewlines).split(separator: "/").last
        {
            names.append(last.removingPercentEncoding ?? String(last))
        }
        isComplete = openElements == ["multistatus"]
        _ = openElements.popLast()
    }
}
