#if os(Linux)
    import CCurl
    import Synchronization

    /// A libcurl multi handle that runs one transfer at a time and keeps its connections open for reuse.
    ///
    /// Only `cancel` may be called while another thread uses the handle, because `curl_multi_wakeup` is thread-safe.
    final class MultiHandle: @unchecked Sendable {
        private static let pool = Mutex<[MultiHandle]>([])
        private static let maximumPoolSize = 2
        private static let ensureInitialized: Void = { curl_global_init(Int(CURL_GLOBAL_SSL)) }()

        private let multi = curl_multi_init()
        private let isCancelled = Atomic(false)

        deinit { curl_multi_cleanup(multi) }

        static func acquire() -> MultiHandle {
            ensureInitialized
            return pool.withLock { $0.popLast() } ?? MultiHandle()
        }

        func returnToPool() {
            guard !isCancelled.load(ordering: .acquiring) else { return }
            Self.pool.withLock { if $0.count < Self.maximumPoolSize { $0.append(self) } }
        }

        func cancel() {
            isCancelled.store(true, ordering: .releasing)
            curl_multi_wakeup(multi)
        }

        /// Blocks until the transfer `easy` ends or `cancel` is called.
        func perform(_ easy: UnsafeMutableRawPointer?) -> CURLcode {
            guard curl_multi_add_handle(multi, easy) == CURLM_OK else { return CURLE_FAILED_INIT }
            defer { curl_multi_remove_handle(multi, easy) }
            var count: Int32 = 0
            while !isCancelled.load(ordering: .acquiring) {
                guard curl_multi_perform(multi, &count) == CURLM_OK else { return CURLE_FAILED_INIT }
                if let message = curl_multi_info_read(multi, &count) { return message.pointee.data.result }
                guard curl_multi_poll(multi, nil, 0, 60_000, nil) == CURLM_OK else { return CURLE_FAILED_INIT }
            }
            return CURLE_ABORTED_BY_CALLBACK
        }
    }
#endif
