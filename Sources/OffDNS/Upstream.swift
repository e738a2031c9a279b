import CLDNS
import Foundation
import OffDesktop

/// Asks a real resolver for the records of open names. Each question waits on a thread of its own.
@MainActor
final class Upstream {
    private struct Key: Hashable {
        let host: String
        let type: UInt32
    }

    static let maximumPendingQueries = 128
    static let maximumWaitersPerQuery = 64
    private nonisolated static let attemptTimeoutSeconds = 2

    private var pendingQueries: [Key: [CheckedContinuation<DNSResponse, Never>]] = [:]

    /// Resolves `question`. Identical pending queries are coalesced, which also breaks forwarding loops.
    ///
    /// - Parameter server: The upstream resolver, or `nil` for the system resolvers.
    func resolve(_ question: Question, in zone: String, of server: DNSAddress?) async -> DNSResponse {
        let key = Key(host: question.host, type: question.type)
        guard
            pendingQueries[key].map({ $0.count < Self.maximumWaitersPerQuery })
                ?? (pendingQueries.count < Self.maximumPendingQueries)
        else {
            return .failed
        }
        if pendingQueries[key] == nil {
            Thread.detachNewThread {
                let servers = server.map { [$0] } ?? Self.resolvers(listedIn: "/etc/resolv.conf")
                let response = Self.sendQuery(question, in: zone, with: servers)
                Task { @MainActor in
                    for waiter in self.pendingQueries.removeValue(forKey: key) ?? [] {
                        waiter.resume(returning: response)
                    }
                }
            }
        }
        return await withCheckedContinuation { pendingQueries[key, default: []].append($0) }
    }

    /// Parses the name servers in the file at `path`. It is read for each query, because it changes with the network.
    nonisolated static func resolvers(listedIn path: String) -> [DNSAddress] {
        let lines = (try? String(contentsOfFile: path, encoding: .utf8))?.split(whereSeparator: \.isNewline) ?? []
        return lines.compactMap { line in
            let fields = line.split(whereSeparator: \.isWhitespace).map(String.init)
            return fields.first == "nameserver" ? fields.dropFirst().first.flatMap { DNSAddress($0) } : nil
        }
    }

    /// Makes two attempts, the second with the next element of `servers` if there is one.
    private nonisolated static func sendQuery(_ question: Question, in zone: String, with servers: [DNSAddress])
        -> DNSResponse
    {
        for server in (servers + servers).prefix(2) {
            if let response = sendQuery(question, in: zone, with: server) { return response }
        }
        return .failed
    }

    private nonisolated static func sendQuery(_ question: Question, in zone: String, with server: DNSAddress)
        -> DNSResponse?
    {
        guard let resolver = ldns_resolver_new() else { return nil }
        let fieldType = server.family == AF_INET ? LDNS_RDF_TYPE_A : LDNS_RDF_TYPE_AAAA
        let address = ldns_rdf_new_frm_data(fieldType, server.bytes.count, server.bytes)
        let query = ldns_pkt_query_new(
            question.allocateName(), ldns_rr_type(question.type), LDNS_RR_CLASS_IN, UInt16(LDNS_RD))
        var responsePacket: UnsafeMutablePointer<ldns_pkt>?
        defer {
            ldns_pkt_free(responsePacket)
            ldns_pkt_free(query)
            ldns_rdf_deep_free(address)
            ldns_resolver_deep_free(resolver)
        }
        ldns_resolver_push_nameserver(resolver, address)
        ldns_resolver_set_port(resolver, server.port)
        ldns_resolver_set_retry(resolver, 1)
        ldns_resolver_set_timeout(resolver, timeval(tv_sec: attemptTimeoutSeconds, tv_usec: 0))
        ldns_pkt_set_id(query, .random(in: 0...UInt16.max))
        ldns_pkt_set_edns_udp_size(query, Query.udpPayloadSize)
        // ldns does not validate the response, so its ID and question are compared with the query here.
        guard ldns_resolver_send_pkt(&responsePacket, resolver, query) == LDNS_STATUS_OK, let responsePacket,
            ldns_pkt_qr(responsePacket), ldns_pkt_id(responsePacket) == ldns_pkt_id(query),
            let echoedQuestion = ldns_rr_list_rr(ldns_pkt_question(responsePacket), 0).flatMap(Question.init),
            echoedQuestion.host == question.host, echoedQuestion.type == question.type
        else { return nil }
        guard ldns_pkt_get_rcode(responsePacket) != LDNS_RCODE_NXDOMAIN else { return .noSuchName(zone: zone) }
        guard ldns_pkt_get_rcode(responsePacket) == LDNS_RCODE_NOERROR else { return nil }
        let section = ldns_pkt_answer(responsePacket)
        let records = (0..<ldns_rr_list_rr_count(section)).compactMap { ldns_rr_list_rr(section, $0) }
        return .records(records.map { ResourceRecord($0) }.filter { $0.matches(question) }, zone: zone)
    }
}
