import CLDNS
import Foundation

/// The DNS guard’s response to a `Query`.
enum DNSResponse: Equatable, Sendable {
    static let maximumAddressCount = 8
    /// Seconds for which a client may keep a record, and the lack of one.
    static let ttlSeconds: (record: UInt32, negative: UInt32) = (10, 5)

    /// The name's addresses. An empty array means that the name exists but has no record of that type.
    case records([ResourceRecord], zone: String)
    case noSuchName(zone: String)
    case refused, failed, malformed, notImplemented, unknownVersion

    /// A reply over `query.maximumResponseSize` has the TC bit and no records, so that the client retries over TCP.
    func bytes(answering query: Query) -> [UInt8]? {
        guard let message = encodeMessage(answering: query, isTruncated: false) else { return nil }
        return message.count <= query.maximumResponseSize ? message : encodeMessage(answering: query, isTruncated: true)
    }

    private func encodeMessage(answering query: Query, isTruncated: Bool) -> [UInt8]? {
        guard let packet = ldns_pkt_new() else { return nil }
        defer { ldns_pkt_free(packet) }
        ldns_pkt_set_id(packet, query.id)
        ldns_pkt_set_opcode(packet, ldns_pkt_opcode(query.opcode))
        ldns_pkt_set_qr(packet, true)
        ldns_pkt_set_rd(packet, query.isRecursionDesired)
        ldns_pkt_set_ra(packet, true)
        ldns_pkt_set_rcode(packet, UInt8(code.rawValue))
        ldns_pkt_set_tc(packet, isTruncated)
        if query.hasEDNS { ldns_pkt_set_edns_udp_size(packet, Query.udpPayloadSize) }
        ldns_pkt_set_edns_do(packet, query.isDNSSECOK)
        if self == .unknownVersion { ldns_pkt_set_edns_extended_rcode(packet, 1) }
        if let question = query.question { add(question, to: packet, includingRecords: !isTruncated) }

        var wire: UnsafeMutablePointer<UInt8>?
        var size = 0
        guard ldns_pkt2wire(&wire, packet, &size) == LDNS_STATUS_OK else { return nil }
        defer { free(wire) }
        return Array(UnsafeBufferPointer(start: wire, count: size))
    }

    private var code: ldns_pkt_rcode {
        switch self {
        case .records, .unknownVersion: LDNS_RCODE_NOERROR
        case .noSuchName: LDNS_RCODE_NXDOMAIN
        case .refused: LDNS_RCODE_REFUSED
        case .failed: LDNS_RCODE_SERVFAIL
        case .malformed: LDNS_RCODE_FORMERR
        case .notImplemented: LDNS_RCODE_NOTIMPL
        }
    }

    private func add(_ question: Question, to packet: UnsafeMutablePointer<ldns_pkt>, includingRecords: Bool) {
        typealias Field = UnsafeMutablePointer<ldns_rdf>?
        func appendRecord(
            _ name: Field, _ type: UInt32, to section: ldns_pkt_section, for seconds: UInt32 = 0, _ fields: [Field] = []
        ) {
            let record = ldns_rr_new()
            ldns_rr_set_owner(record, name)
            ldns_rr_set_type(record, ldns_rr_type(type))
            ldns_rr_set_class(record, ldns_rr_class(question.recordClass))
            ldns_rr_set_ttl(record, seconds)
            for field in fields { ldns_rr_push_rdf(record, field) }
            ldns_pkt_push_rr(packet, section, record)
        }

        appendRecord(question.allocateName(), question.type, to: LDNS_SECTION_QUESTION)
        guard includingRecords else { return }
        switch self {
        case .records(let records, _) where !records.isEmpty:
            for record in records.prefix(question.isAddressQuery ? Self.maximumAddressCount : records.count) {
                let fields = record.fields.map {
                    ldns_rdf_new_frm_data(ldns_rdf_type($0.type), $0.bytes.count, $0.bytes)
                }
                appendRecord(
                    question.allocateName(), record.type, to: LDNS_SECTION_ANSWER, for: Self.ttlSeconds.record, fields)
            }
        case .records(_, let zone), .noSuchName(let zone):
            // Without an SOA record, the client would choose its own TTL for the negative response.
            guard let owner = ldns_dname_new_frm_str(zone) else { return }
            let seconds = Self.ttlSeconds.negative
            let names: [Field] = (0..<2).map { _ in ldns_dname_new_frm_str("off.invalid") }
            let numbers: [Field] = [1, seconds, seconds, seconds, seconds].map {
                ldns_native2rdf_int32(LDNS_RDF_TYPE_INT32, $0)
            }
            appendRecord(owner, LDNS_RR_TYPE_SOA.rawValue, to: LDNS_SECTION_AUTHORITY, for: seconds, names + numbers)
        default: break
        }
    }
}
