import CLDNS

/// The type and data of an upstream record. A reply supplies its own owner name and TTL.
struct ResourceRecord: Equatable, Sendable {
    struct Field: Equatable, Sendable {
        /// The raw value of an `ldns_rdf_type`.
        let type: UInt32
        let bytes: [UInt8]
    }

    let type: UInt32
    let fields: [Field]
}

extension ResourceRecord {
    init(_ record: UnsafeMutablePointer<ldns_rr>) {
        type = ldns_rr_get_type(record).rawValue
        fields = (0..<ldns_rr_rd_count(record)).compactMap { ldns_rr_rdf(record, $0) }
            .map { Field(type: ldns_rdf_get_type($0).rawValue, bytes: $0.bytes) }
    }

    /// A CNAME is returned only on request: one app's names are aliases of another's, which may be closed.
    func matches(_ question: Question) -> Bool {
        question.type == LDNS_RR_TYPE_ANY.rawValue ? type != LDNS_RR_TYPE_CNAME.rawValue : type == question.type
    }
}
