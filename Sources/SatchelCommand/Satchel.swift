import CSystem
import Foundation
import SatchelBase

@main
enum Satchel {
    static let version = Release.version

    static let commands: [Command] = [
        .search, .add, .inspect, .list, .show, .remove, .refresh, .download, .transcribe, .tag, .untag, .tags,
        .playlists, .stats, .folders, .checkin, .checkins, .share, .shares, .export,
        .serve, .device, .certificate, .user, .invite, .name, .token, .backup, .restore, .doctor, .manual,
    ]

    static func main() async {
        // wcwidth and libcurl's international host names both need a UTF-8 locale.
        setlocale(LC_CTYPE, "C.UTF-8")
        signal(SIGPIPE, SIG_IGN)
        // Work hops between threads, and with an arena for each an import needs half as much memory again.
        mallopt(M_ARENA_MAX, 2)
        let environment = ProcessInfo.processInfo.environment
        let work = Task { await run(Array(CommandLine.arguments.dropFirst()), environment: environment) }
        let signals = StopSignals { work.cancel() }
        let status = await work.value
        // `exit` would run the C libraries' clean-up while the transfer thread may still be doing its own. No output
        // is buffered.
        _exit(status ?? 128 + signals.received)
    }

    /// The exit status, or nil if it was interrupted.
    private static func run(_ words: [String], environment: [String: String]) async -> Int32? {
        let terminal = Terminal(environment: environment)
        do {
            switch try Invocation(words, commands: commands) {
            case .version: try terminal.print("satchel \(version)")
            case .help(let command): try terminal.print(command.map(Help.text) ?? Help.overview(of: commands))
            case .run(let command, let arguments):
                try await command.run(Context(arguments: arguments, environment: environment, terminal: terminal))
            }
            return 0
        } catch let error as UsageError {
            terminal.report(error: error.message)
            terminal.note("Try 'satchel \(error.command.map { $0 + " " } ?? "")--help'.")
            return 2
        } catch let error as PartialFailure {
            for failure in error.failures { terminal.report(error: failure.description) }
            return 1
        } catch is CancellationError {
            terminal.note("Stopped. What was done is kept, and 'satchel download' resumes any unfinished downloads.")
            return nil
        } catch Terminal.OutputError.readerLeft {
            return 0
        } catch {
            terminal.report(error: "\(error)")
            return 1
        }
    }
}
