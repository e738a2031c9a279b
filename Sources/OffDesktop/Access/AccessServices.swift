/// The dependencies that a host which serves browsers provides to `AccessManager`.
package struct AccessServices: Sendable {
    package let cryptography: any Cryptography
    package let encoder: any QREncoder

    package init(cryptography: any Cryptography, encoder: any QREncoder) {
        self.cryptography = cryptography
        self.encoder = encoder
    }

    package static let mock = AccessServices(cryptography: MockCryptography(), encoder: MockQREncoder())
}
