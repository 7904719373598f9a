import SatchelBase
import SatchelLibrary

extension Command {
    private static let webVTT = Option(name: "vtt", help: "Print the transcripts as WebVTT")
    private static let again = Option(name: "again", help: "Replace a transcript that a machine has made")

    static let transcribe = Command(
        name: "transcribe", operands: "ID...", summary: "Make what is said in episodes or audiobooks searchable",
        discussion: """
            It takes the publisher's transcript, else uses speech to text, which needs SATCHEL_SPEECH_URL or
            SATCHEL_SPEECH_MODEL, or the same in Settings. It downloads first if it must, and resumes where it stopped.
            A show's id means all the transcripts that its publisher has.
            """,
        options: [webVTT, again]
    ) { context in
        let (library, user) = try await context.open()
        let transcripts = library.transcripts(for: user)
        let (results, refused) = try await ProgressDisplay.showing(on: context.terminal) { display in
            await context.eachOperand { id in
                if context.arguments.has(again) { try await transcripts.discardMachines(id) }
                return try await transcripts.transcribe(id, progress: display.counting("Transcribing"))
            }
        }
        try Task.checkCancellation()
        let items = results.flatMap(\.done)
        if context.arguments.has(webVTT), !context.wantsJSON {
            for item in items {
                for line in try await transcripts.webVTT(of: item.id).split(
                    separator: "\n", omittingEmptySubsequences: false)
                {
                    try context.terminal.print(String(line).inert())
                }
            }
        } else {
            try context.print(items)
        }
        try PartialFailure.check(refused + results.flatMap(\.failures))
    }
}
