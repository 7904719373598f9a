import Foundation
import PackagePlugin

/// Runs `scripts/embed-files` before every build, so that a new or changed file needs no entry anywhere.
@main
struct EmbedFiles: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let script = context.package.directoryURL.appending(path: "scripts/embed-files")
        let output = context.pluginWorkDirectoryURL.appending(path: "Generated")
        return [
            .prebuildCommand(
                displayName: "Embedding the web app", executable: script, arguments: [output.path],
                outputFilesDirectory: output)
        ]
    }
}
