import OffFoundation

package enum PhoneAccessError: ManagerError, Equatable {
    case portInUse(UInt16)
    case cannotListen(reason: String)
    case cannotMakeCertificate(reason: String)
    case authorityDamaged
    case storage(StorageError)

    package var code: String {
        switch self {
        case .portInUse: "portInUse"
        case .cannotListen: "cannotListen"
        case .cannotMakeCertificate: "cannotMakeCertificate"
        case .authorityDamaged: "authorityDamaged"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .portInUse(let port):
            "Port \(port), which Off needs for phones, is in use by another program. Close that program, or start Off "
                + "with another --tls-port."
        case .cannotListen(let reason): reason
        case .cannotMakeCertificate(let reason): "Off could not make its certificate: \(reason)"
        case .authorityDamaged:
            "network/authority.json in Off’s data folder is damaged. It holds only Off’s certificate: delete it, and "
                + "let each phone trust the new one."
        case .storage(let error): error.errorDescription
        }
    }
}
