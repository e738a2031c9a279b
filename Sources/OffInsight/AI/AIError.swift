import OffFoundation

/// An error in the model's configuration, request or response.
package enum AIError: ManagerError, Equatable {
    case noModelSelected
    case invalidModel
    case invalidTimeout
    case invalidKey
    case missingKey
    case network(NetworkError)
    case keyRefused
    case billingProblem
    case spendLimitReached
    case notPermitted(model: String)
    case unknownModel(String, offered: [String] = [])
    case modelRetired(String)
    case recipientChanged(to: String)
    case notAModelService
    case promptTooLong
    case rateLimited
    case overloaded
    case serviceFailed(status: Int, message: String)
    case unreadableResponse
    case emptyResponse
    case refused
    case truncated
    case responseTooLong
    case inventedNumber(String)
    case medicalClaim
    case metricsChanged
    case storage(StorageError)

    package var code: String {
        switch self {
        case .noModelSelected: "noModelChosen"
        case .invalidModel: "invalidModel"
        case .invalidTimeout: "invalidTimeout"
        case .invalidKey: "invalidKey"
        case .missingKey: "missingKey"
        case .network(let error): error.code
        case .keyRefused: "keyRefused"
        case .billingProblem: "billingProblem"
        case .spendLimitReached: "spendLimitReached"
        case .notPermitted: "notPermitted"
        case .unknownModel: "unknownModel"
        case .modelRetired: "modelRetired"
        case .recipientChanged: "recipientChanged"
        case .notAModelService: "notAModelService"
        case .promptTooLong: "promptTooLong"
        case .rateLimited: "rateLimited"
        case .overloaded: "overloaded"
        case .serviceFailed: "serviceFailed"
        case .unreadableResponse: "unreadableReply"
        case .emptyResponse: "emptyReply"
        case .refused: "refused"
        case .truncated: "cutShort"
        case .responseTooLong: "replyTooLong"
        case .inventedNumber: "inventedNumber"
        case .medicalClaim: "medicalClaim"
        case .metricsChanged: "factsChanged"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .noModelSelected: "No language model is chosen. Choose a provider first."
        case .invalidModel: "Enter the model’s name: up to \(AISettings.modelLimit) characters, with no spaces."
        case .invalidTimeout: "The time to wait must be from 1 to \(AISettings.timeouts.upperBound) seconds."
        case .invalidKey: "That is not a key. A key is one line of up to 1,000 plain characters, with no spaces."
        case .missingKey: "Claude needs an API key. Enter one, or set ANTHROPIC_API_KEY."
        case .network(let error): error.errorDescription
        case .keyRefused: "The service did not accept the key. Check it, or enter a new one."
        case .billingProblem: "The service reports a billing problem. Check your account with it."
        case .spendLimitReached: "Your account has reached its spend limit for this month."
        case .notPermitted(let model): "Your key is not allowed to use \(model.quoted)."
        case .unknownModel(let model, let offered):
            "The service has no model named \(model.quoted). "
                + (offered.isEmpty ? "Check the name." : "It has \(offered.map(\.quoted).listed()).")
        case .modelRetired(let model): "The model \(model.quoted) has been retired. Choose a current one."
        case .recipientChanged(let recipient):
            "This model now runs at \(recipient). Nothing is sent there until you agree to that."
        case .notAModelService: "No model service answers at that address. It usually ends in /v1."
        case .promptTooLong: "The request was too long for the model. Leave out your notes, or choose a larger model."
        case .rateLimited: "The service has had too many requests. Try again in a minute."
        case .overloaded: "The service is busy, or still loading the model. Try again shortly."
        case .serviceFailed(let status, let message):
            "The service answered with error \(status)" + (message.isEmpty ? "." : ": “\(message)”")
        case .unreadableResponse: "The service’s reply was not in the form that Off expects."
        case .emptyResponse: "The model’s reply was empty."
        case .refused: "The model declined to write about this week."
        case .truncated: "The model’s reply was cut short."
        case .responseTooLong: "The model’s reply was far longer than was asked for."
        case .inventedNumber(let number): "The model wrote a number that is not among the facts: \(number.quoted)."
        case .medicalClaim: "The model’s reply strayed into medical language, which an insight must not."
        case .metricsChanged: "The week’s facts changed while the model was writing."
        case .storage(let error): error.errorDescription
        }
    }
}
