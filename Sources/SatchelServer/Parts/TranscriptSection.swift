import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// On the page of an episode or an audiobook: its transcript, how far that has come, or the offer to make one.
struct TranscriptSection {
    private let item: LibraryItem
    private let status: TranscriptStatus
    private let canTranscribe: Bool

    init(_ item: LibraryItem, _ context: UserContext) async throws {
        self.item = item
        status = try await context.transcripts.status(of: item.id)
        canTranscribe = try await context.library.speech.status().problem == nil
    }

    var html: HTML? {
        switch status.state {
        case .waiting:
            return progress
        case .failed:
            let reason = t("It could not be transcribed. {reason}", ["reason": status.error?.asSentence ?? ""])
            return "<p class='banner'>\(icon: "alert")<span>\(reason)</span>\(start(t("Try again")))</p>"
        case .none where item.episode?.transcripts == nil || status.origin == .machine:
            let label = status.doneSeconds == nil ? t("Transcribe") : t("Go on transcribing")
            return canTranscribe ? "<div class='toolbar'>\(start(label))</div>" : nil
        case .none:
            // The publisher's has not been fetched, and may be gone.
            return
                "\(EpisodeView.transcript)\(if: canTranscribe, "<div class='toolbar'>\(start(t("Transcribe")))</div>")"
        case .ready:
            let again = Button(
                t("Transcribe again"), posts: request.with("again", "true"), question: t("Replace this transcript?"))
            let isReplaceable = canTranscribe && status.origin == .machine
            return "\(EpisodeView.transcript)\(if: isReplaceable, "<div class='toolbar'>\(again.html())</div>")"
        }
    }

    private var request: Link { .api("items", item.id, "transcription", method: "PUT") }

    private func start(_ label: String) -> HTML { Button(label, icon: "type", posts: request).html() }

    private var progress: HTML {
        let cancel = Button(t("Cancel"), posts: .api("items", item.id, "transcription", method: "DELETE"))
        let left = status.secondsLeft.map {
            t("Transcribing, about {length} left", ["length": Quantity.length(seconds: $0)])
        }
        let delay = status.error.map { t("It will be tried again. {reason}", ["reason": $0.asSentence]) }
        return """
            <div class="toolbar transcribing" role="status"><div><p class="facts">\(delay ?? left ?? t("Transcribing, or waiting for its turn…"))</p>
            <progress aria-label="\(t("Transcribing…"))" max="\(Int(status.totalSeconds ?? 1))" value="\(Int(status.doneSeconds ?? 0))"></progress></div>
            \(cancel.html())</div>
            """
    }
}
