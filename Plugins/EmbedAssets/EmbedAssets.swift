import Foundation
import PackagePlugin

/// Compiles the files of a target's `Assets` directory into it, as `Assets.data("path/in/directory")`.
///
/// SwiftPM's own `embedInCode` writes an array literal for each file, which is slow to compile and needs every file
/// named in the manifest.
@main
struct EmbedAssets: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let directory = target.directoryURL.appending(path: "Assets")
        let script = context.package.directoryURL.appending(path: "Plugins/EmbedAssets/embed.sh")
        let output = context.pluginWorkDirectoryURL.appending(path: "Assets.swift")
        let names = try listFileNames(in: directory)
        return [
            .buildCommand(
                displayName: "Embedding the assets of \(target.name)",
                executable: URL(filePath: "/bin/sh"),
                arguments: [script.path, directory.path, output.path] + names,
                inputFiles: [script] + names.map { directory.appending(path: $0) },
                outputFiles: [output])
        ]
    }

    /// Follows links, so that a directory elsewhere in the package can be embedded too.
    private func listFileNames(in directory: URL) throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: directory.path).sorted().flatMap { name -> [String] in
            guard !name.hasPrefix(".") else { return [] }
            let item = directory.appending(path: name).resolvingSymlinksInPath()
            let isDirectory = try item.resourceValues(forKeys: [.isDirectoryKey]).isDirectory == true
            return isDirectory ? try listFileNames(in: item).map { "\(name)/\($0)" } : [name]
        }
    }
}
