import Foundation
import OffStorage

/// Handles termination signals from first use until the process exits.
///
/// Signal handlers are process-wide and `serve` can run two servers in sequence, so this is a singleton. A signal
/// writes a byte to a pipe that is never drained, so it reaches both current and future waiters.
struct StopSignals {
    static let shared = StopSignals()

    private static let pipe = makePipe()
    private static let writeDescriptor = pipe.fileHandleForWriting.fileDescriptor
    /// Wakes the cleanup thread, because a handler may only make async-signal-safe calls.
    private static let cleanupPipe = makePipe()
    private static let cleanupWriteDescriptor = cleanupPipe.fileHandleForWriting.fileDescriptor

    private init() {
        _ = Self.writeDescriptor
        let notifyWaiters: @convention(c) (Int32) -> Void = { _ in _ = write(StopSignals.writeDescriptor, "!", 1) }
        for number in [SIGTERM, SIGINT] { signal(number, notifyWaiters) }
        Self.installHandler(SIGHUP, with: notifyWaiters)
    }

    /// Installs handlers that delete the process's temporary files on exit or on a termination signal.
    static func installExitCleanup() {
        _ = cleanupWriteDescriptor
        atexit { WorkingCopy.removeAll() }
        for number in [SIGTERM, SIGINT, SIGHUP] {
            installHandler(number) { number in
                var byte = UInt8(truncatingIfNeeded: number)
                _ = write(StopSignals.cleanupWriteDescriptor, &byte, 1)
            }
        }
        Thread.detachNewThread {
            var byte: UInt8 = 0
            while read(cleanupPipe.fileHandleForReading.fileDescriptor, &byte, 1) < 0 && errno == EINTR {}
            WorkingCopy.removeAll {
                // The signal is raised again so that the shell can see which signal terminated the process.
                signal(Int32(byte), SIG_DFL)
                kill(getpid(), Int32(byte))
                while true { pause() }
            }
        }
    }

    /// Installs `handler` for the signal `number`, unless the parent process ignores that signal, as `nohup` does.
    private static func installHandler(_ number: Int32, with handler: @convention(c) (Int32) -> Void) {
        let previous = signal(number, handler)
        if unsafeBitCast(previous, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self) { signal(number, SIG_IGN) }
    }

    private static func makePipe() -> Pipe {
        let pipe = Pipe()
        for end in [pipe.fileHandleForReading, pipe.fileHandleForWriting] {
            _ = fcntl(end.fileDescriptor, F_SETFD, FD_CLOEXEC)
        }
        _ = fcntl(pipe.fileHandleForWriting.fileDescriptor, F_SETFL, O_NONBLOCK)
        return pipe
    }

    /// Returns when a termination signal has been received or the task is cancelled.
    func wait() async {
        let (signals, continuation) = AsyncStream<Void>.makeStream()
        let source = DispatchSource.makeReadSource(
            fileDescriptor: Self.pipe.fileHandleForReading.fileDescriptor, queue: .global())
        source.setEventHandler { @Sendable in continuation.finish() }
        source.activate()
        for await _ in signals {}
        source.cancel()
    }
}
