import Foundation
import OffStorage

/// A request body in a temporary file that only its owner can read. The file is deleted on deinit.
package final class UploadedFile: Sendable {
    private let copy: WorkingCopy

    init(in directory: URL) throws { copy = try .file(beside: directory.appending(path: "upload")) }

    package var url: URL { copy.url }

    func append(_ bytes: UnsafeRawBufferPointer) throws {
        try FileHandle(fileDescriptor: copy.descriptor, closeOnDealloc: false).write(contentsOf: bytes)
    }
}
