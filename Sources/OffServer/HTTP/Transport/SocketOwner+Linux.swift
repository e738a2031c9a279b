#if os(Linux)
    import CSockets
    import Foundation

    /// Queries the owner of a socket through `NETLINK_SOCK_DIAG`, because TCP does not support `SO_PEERCRED`.
    enum SocketOwner {
        private struct Message<Body> {
            var header = nlmsghdr()
            var body: Body
        }

        /// Returns whether the current user owns the socket from `client` to `server`, or `false` if that is unknown.
        static func isCurrentUser(at client: Endpoint, connectedTo server: Endpoint) -> Bool {
            guard let socketInfo = describeSocket(at: client, connectedTo: server) else { return false }
            // A closed socket has inode 0 and reports root as its owner. If the socket no longer exists, the kernel
            // returns the listener on its port instead.
            return socketInfo.idiag_inode != 0 && socketInfo.id.idiag_dport == server.port
                && socketInfo.idiag_uid == geteuid()
        }

        private static func describeSocket(at client: Endpoint, connectedTo server: Endpoint) -> inet_diag_msg? {
            var request = Message(body: inet_diag_req_v2())
            let size = MemoryLayout.size(ofValue: request)
            request.header.nlmsg_len = UInt32(size)
            request.header.nlmsg_type = UInt16(SOCK_DIAG_BY_FAMILY)
            request.header.nlmsg_flags = UInt16(NLM_F_REQUEST)
            request.body.sdiag_family = UInt8(client.family)
            request.body.sdiag_protocol = UInt8(IPPROTO_TCP)
            request.body.id.idiag_sport = client.port
            request.body.id.idiag_dport = server.port
            request.body.id.idiag_cookie = (.max, .max)
            withUnsafeMutableBytes(of: &request.body.id.idiag_src) { $0.copyBytes(from: client.address) }
            withUnsafeMutableBytes(of: &request.body.id.idiag_dst) { $0.copyBytes(from: server.address) }

            let netlinkSocket = socket(
                AF_NETLINK, Int32(SOCK_DGRAM.rawValue | SOCK_CLOEXEC.rawValue), NETLINK_SOCK_DIAG)
            guard netlinkSocket >= 0 else { return nil }
            defer { close(netlinkSocket) }
            var response = Message(body: inet_diag_msg())
            let responseSize = MemoryLayout.size(ofValue: response)
            // The kernel queues the response before `send` returns, so `recv` does not need to block.
            guard withUnsafeBytes(of: request, { send(netlinkSocket, $0.baseAddress, size, 0) }) == size,
                withUnsafeMutableBytes(
                    of: &response, { recv(netlinkSocket, $0.baseAddress, responseSize, Int32(MSG_DONTWAIT)) })
                    == responseSize,
                response.header.nlmsg_type == SOCK_DIAG_BY_FAMILY
            else { return nil }
            return response.body
        }
    }
#endif
