import SatchelBase
import SatchelLibrary

extension Command {
    private static let newest = Option(
        name: "newest", value: "N", help: "For a show's id, how many episodes (default: 1)")

    static let download = Command(
        name: "download", operands: "[ID...]", summary: "Download episodes, books or photos, and print where they are",
        discussion: """
            A show's id means its newest episode. With no id, whatever is still in the queue is finished.
            A download that was cut off or stopped resumes where it left off.
            """,
        options: [newest]
    ) { context in
        let count = try context.arguments.count(newest) ?? 1
        let (library, user) = try await context.open()
        let downloads = library.downloads(of: user)
        let (named, refused) = await context.eachOperand { try await downloads.enqueue($0, newest: count) }
        let episodes =
            context.arguments.operands.isEmpty ? try await downloads.queued() : named.joined().withoutRepeats()
        let (done, failures) = try await ProgressDisplay.showing(on: context.terminal) { display in
            try await downloads.run(episodes) { episode, event in
                switch event {
                case .progress(let received, let total):
                    display.update(episode.id, title: episode.title, done: received, total: total, unit: .bytes)
                case .ended:
                    display.remove(episode.id)
                }
            }
        }
        try await context.indexBooks(in: library)
        if context.wantsJSON {
            try context.print(done)
        } else {
            for case let path? in done.map(\.file) { try context.terminal.print(path) }
            if episodes.isEmpty, refused.isEmpty { context.terminal.note("The download queue is empty.") }
        }
        try PartialFailure.check(refused + failures)
    }
}
