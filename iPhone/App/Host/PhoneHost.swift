import OffPhone
import OffScreens
import UIKit
import UniformTypeIdentifiers

/// Implements the screens' host protocols with UIKit.
@MainActor
final class PhoneHost: NSObject {
    /// The last address, which restores the navigation state if the root view appears again.
    private(set) var initialAddress = "/"
    private var pickerContinuation: CheckedContinuation<URL?, Never>?

    var topViewController: UIViewController? {
        let scenes = UIApplication.shared.connectedScenes.compactMap { $0 as? UIWindowScene }
        var controller = scenes.compactMap(\.keyWindow).first?.rootViewController
        while let presented = controller?.presentedViewController { controller = presented }
        return controller
    }
}

extension PhoneHost: AddressBar {
    func show(_ address: String) {
        initialAddress = address
    }

    func openExternalPage(for address: String) {
        Task {
            for url in ReturnLink.urls(for: address) {
                if await UIApplication.shared.open(url) { break }
            }
        }
    }
}

extension PhoneHost: FileSaver {
    func save(_ data: Data, named name: String, mediaType: String) {
        let file = URL.temporaryDirectory.appending(component: name)
        do {
            try data.write(to: file, options: [.atomic, .completeFileProtection])
        } catch {
            let alert = UIAlertController(
                title: "Off could not save the file", message: error.localizedDescription, preferredStyle: .alert)
            alert.addAction(UIAlertAction(title: "OK", style: .default))
            topViewController?.present(alert, animated: true)
            return
        }
        let sheet = UIActivityViewController(activityItems: [file], applicationActivities: nil)
        sheet.completionWithItemsHandler = { activity, isDone, _, _ in
            // Cancelling an activity returns to the share sheet, which still needs the file.
            if isDone || activity == nil { try? FileManager.default.removeItem(at: file) }
        }
        topViewController?.present(sheet, animated: true)
    }
}

extension PhoneHost: FileChooser, DirectoryChooser, UIDocumentPickerDelegate {
    func chooseFile(extensions: [String]) async throws -> SelectedFile? {
        let types = extensions.compactMap { UTType(filenameExtension: $0) }
        let copy = await presentPicker(types.isEmpty ? [.data] : types, asCopy: true)
        return copy.map { SelectedFile(temporaryCopy: $0, name: $0.lastPathComponent) }
    }

    func chooseDirectory() async throws -> (url: URL, bookmark: Data)? {
        guard let url = await presentPicker([.folder], asCopy: false) else { return nil }
        return (url, try url.whileAccessible { try url.bookmarkData(options: .minimalBookmark) })
    }

    func documentPicker(_ controller: UIDocumentPickerViewController, didPickDocumentsAt urls: [URL]) {
        resumePickerContinuation(with: urls.first)
    }

    func documentPickerWasCancelled(_ controller: UIDocumentPickerViewController) {
        resumePickerContinuation(with: nil)
    }

    private func presentPicker(_ types: [UTType], asCopy: Bool) async -> URL? {
        guard let topViewController else { return nil }
        resumePickerContinuation(with: nil)
        let picker = UIDocumentPickerViewController(forOpeningContentTypes: types, asCopy: asCopy)
        picker.delegate = self
        return await withCheckedContinuation { continuation in
            pickerContinuation = continuation
            topViewController.present(picker, animated: true)
        }
    }

    private func resumePickerContinuation(with url: URL?) {
        pickerContinuation?.resume(returning: url)
        pickerContinuation = nil
    }
}
