import CQREncode
import OffDesktop

/// Encodes QR codes with libqrencode.
package struct LibraryQREncoder: QREncoder {
    package init() {}

    package func encode(_ text: String) -> QRCode? {
        guard let symbol = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) else { return nil }
        defer { QRcode_free(symbol) }
        let width = Int(symbol.pointee.width)
        let modules = UnsafeBufferPointer(start: symbol.pointee.data, count: width * width)
        // Bit 0 is the module's color. The other bits identify its region of the symbol.
        return QRCode(rows: (0..<width).map { row in modules.dropFirst(row * width).prefix(width).map { $0 & 1 == 1 } })
    }
}
