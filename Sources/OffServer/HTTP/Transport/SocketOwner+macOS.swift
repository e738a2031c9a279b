#if os(macOS)
    import CSockets
    import Foundation

    /// Searches the sockets of the current user's processes through libproc.
    enum SocketOwner {
        /// Returns whether the current user owns the socket from `client` to `server`, or `false` if that is unknown.
        static func isCurrentUser(at client: Endpoint, connectedTo server: Endpoint) -> Bool {
            list(of: pid_t(0)) { proc_listpids(UInt32(PROC_UID_ONLY), geteuid(), $0, $1) }.contains { process in
                list(of: proc_fdinfo()) { proc_pidinfo(process, PROC_PIDLISTFDS, 0, $0, $1) }.contains { file in
                    guard file.proc_fdtype == PROX_FDTYPE_SOCKET,
                        let endpoints = endpoints(of: file.proc_fd, in: process)
                    else { return false }
                    return endpoints.local == client && endpoints.remote == server
                }
            }
        }

        private static func endpoints(of descriptor: Int32, in process: pid_t) -> (local: Endpoint, remote: Endpoint)? {
            var socket = socket_fdinfo()
            let size = Int32(MemoryLayout<socket_fdinfo>.size)
            guard proc_pidfdinfo(process, descriptor, PROC_PIDFDSOCKETINFO, &socket, size) == size,
                socket.psi.soi_kind == SOCKINFO_TCP
            else { return nil }
            let socketInfo = socket.psi.soi_proto.pri_tcp.tcpsi_ini
            // An IPv4 address occupies the last four bytes.
            let length = Int32(socketInfo.insi_vflag) & INI_IPV4 != 0 ? 4 : 16
            func makeEndpoint(_ address: in6_addr, _ port: Int32) -> Endpoint {
                let bytes = withUnsafeBytes(of: address) { Array($0.suffix(length)) }
                return Endpoint(address: bytes, port: UInt16(truncatingIfNeeded: port))
            }
            return (
                makeEndpoint(socketInfo.insi_laddr.ina_6, socketInfo.insi_lport),
                makeEndpoint(socketInfo.insi_faddr.ina_6, socketInfo.insi_fport)
            )
        }

        /// Calls `fill` with a `nil` buffer to get an upper bound on the size, then again to read the items.
        private static func list<Item: BitwiseCopyable>(
            of initialValue: Item, fill: (UnsafeMutableRawPointer?, Int32) -> Int32
        )
            -> [Item]
        {
            let stride = MemoryLayout<Item>.stride
            var items = [Item](repeating: initialValue, count: max(0, Int(fill(nil, 0))) / stride)
            let byteCount = items.withUnsafeMutableBytes { fill($0.baseAddress, Int32($0.count)) }
            return Array(items.prefix(max(0, Int(byteCount)) / stride))
        }
    }
#endif
