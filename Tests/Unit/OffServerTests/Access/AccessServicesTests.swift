import OffDesktop
import Testing

@testable import OffServer

@Suite struct AccessServicesTests {
    private let sodium = SodiumCryptography()

    @Test func digestMatchesBLAKE2b() {
        #expect(sodium.digest(of: "abc") == "vd2BPGNCOXIxce8_7phXm5SWTjuxyz5CcmLIwGjVIxk")
    }

    @Test func passcodeHashUsesSaltedArgon2id() throws {
        let hash = try #require(sodium.hash(passcode: "2468"))
        #expect(hash.hasPrefix("$argon2id$v=19$m=65536,t=2,"))
        #expect(hash != sodium.hash(passcode: "2468"))
        #expect(sodium.isPasscode("2468", hashedAs: hash))
        #expect(!sodium.isPasscode("2468\0", hashedAs: hash))
    }

    @Test func qrCodeHasThreeFinderPatterns() throws {
        let code = try #require(LibraryQREncoder().encode("off"))
        #expect(code.rows.count == 21)
        let edges = code.darkRuns.filter { $0.columns.count == 7 && ($0.row == 0 || $0.row == 20) }
        #expect(edges.contains { $0 == (0, 0..<7) } && edges.contains { $0 == (0, 14..<21) })
        #expect(edges.contains { $0 == (20, 0..<7) })
    }
}
