import CLDNS
import Foundation

/// The fields of a DNS query that the guard uses.
struct Query: Sendable {
    static let byteLimit = 4096
    /// The EDNS payload size that avoids IP fragmentation.
    static let udpPayloadSize: UInt16 = 1232
    private static let headerSize = 12

    let id: UInt16
    let opcode: UInt32
    let isRecursionDesired: Bool
    private(set) var hasEDNS = false
    /// The DO bit, which RFC 3225 requires the reply to copy.
    private(set) var isDNSSECOK = false
    /// A longer reply is truncated.
    private(set) var maximumResponseSize: Int
    private(set) var question: Question?
    /// The response for an invalid or unsupported query, or `nil` if the query is valid.
    private(set) var errorResponse: DNSResponse?

    /// Returns `nil` if `bytes` is shorter than a header or is itself a response, since answering that could cause a
    /// loop.
    init?(_ bytes: [UInt8], isUDP: Bool = false) {
        guard bytes.count >= Self.headerSize, bytes[2] & 0x80 == 0 else { return nil }
        id = UInt16(bytes[0]) << 8 | UInt16(bytes[1])
        opcode = UInt32(bytes[2] >> 3 & 0x0F)
        isRecursionDesired = bytes[2] & 1 == 1
        maximumResponseSize = isUDP ? 512 : Int(UInt16.max)
        errorResponse = opcode == LDNS_PACKET_QUERY.rawValue ? parse(bytes) : .notImplemented
    }

    private mutating func parse(_ bytes: [UInt8]) -> DNSResponse? {
        // Only one question and at most one EDNS record are accepted, which limits the input that ldns parses.
        guard bytes.count <= Self.byteLimit, bytes[4...10] == [0, 1, 0, 0, 0, 0, 0], bytes[11] <= 1 else {
            return .malformed
        }
        var packet: UnsafeMutablePointer<ldns_pkt>?
        guard ldns_wire2pkt(&packet, bytes, bytes.count) == LDNS_STATUS_OK else { return .malformed }
        defer { ldns_pkt_free(packet) }
        // ldns supplies defaults for a missing type and class, so the length is checked here.
        guard let parsedQuestion = ldns_rr_list_rr(ldns_pkt_question(packet), 0).flatMap(Question.init),
            bytes.count >= Self.headerSize + parsedQuestion.wireName.count + 4
        else { return .malformed }
        (question, hasEDNS) = (parsedQuestion, ldns_pkt_edns(packet))
        isDNSSECOK = ldns_pkt_edns_do(packet)
        maximumResponseSize = max(maximumResponseSize, Int(min(ldns_pkt_edns_udp_size(packet), Self.udpPayloadSize)))
        guard ldns_pkt_edns_version(packet) == 0 else { return .unknownVersion }
        let isTransfer = [LDNS_RR_TYPE_AXFR.rawValue, LDNS_RR_TYPE_IXFR.rawValue].contains(parsedQuestion.type)
        return parsedQuestion.recordClass == LDNS_RR_CLASS_IN.rawValue && !isTransfer ? nil : .refused
    }
}

struct Question: Hashable, Sendable {
    /// The name in wire format. A resolver may randomize the letter case and expects it back unchanged.
    let wireName: [UInt8]
    /// The lowercase name without a trailing dot. Invalid bytes, such as a dot inside a label, are replaced by `?`.
    let host: String
    let type: UInt32
    let recordClass: UInt32

    init?(_ record: UnsafeMutablePointer<ldns_rr>) {
        guard let owner = ldns_rr_owner(record) else { return nil }
        wireName = owner.bytes
        type = ldns_rr_get_type(record).rawValue
        recordClass = ldns_rr_get_class(record).rawValue
        var labels: [String] = []
        var remaining = wireName[...]
        while let length = remaining.popFirst(), length > 0 {
            let label = remaining.prefix(Int(length)).map { $0 > 0x20 && $0 < 0x7F && $0 != 0x2E ? $0 : 0x3F }
            labels.append(String(decoding: label, as: UTF8.self).lowercased())
            remaining = remaining.dropFirst(Int(length))
        }
        host = labels.joined(separator: ".")
    }

    var isAddressQuery: Bool { type == LDNS_RR_TYPE_A.rawValue || type == LDNS_RR_TYPE_AAAA.rawValue }

    /// Returns the name as an ldns field, which the caller must free.
    func allocateName() -> UnsafeMutablePointer<ldns_rdf>? {
        ldns_rdf_new_frm_data(LDNS_RDF_TYPE_DNAME, wireName.count, wireName)
    }
}

extension UnsafeMutablePointer<ldns_rdf> {
    var bytes: [UInt8] { Array(UnsafeBufferPointer(start: ldns_rdf_data(self), count: ldns_rdf_size(self))) }
}
