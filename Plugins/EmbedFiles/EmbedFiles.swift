import Foundation
import PackagePlugin

/// Runs `scripts/embed-files` in every build, so that a new or changed file needs no entry anywhere.
///
/// SwiftPM runs a plugin and its prebuild commands only when it plans a build, which a change under `Web/` does not
/// bring about. So this is a build command, whose one input is a stamp that the script itself makes out of date.
@main
struct EmbedFiles: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let script = context.package.directoryURL.appending(path: "scripts/embed-files")
        let output = context.pluginWorkDirectoryURL.appending(path: "EncodedFiles.swift")
        let stamp = context.pluginWorkDirectoryURL.appending(path: "stamp")
        try Data().write(to: stamp)
        return [
            .buildCommand(
                displayName: "Embedding the web app", executable: script, arguments: [output.path, stamp.path],
                inputFiles: [stamp], outputFiles: [output])
        ]
    }
}
