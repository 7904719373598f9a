import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// The owner's page for speech to text.
struct SpeechCards {
    private static let homeRanges = ["10.0.0.0/8", "127.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1", "fc00::/7"]
        .compactMap(IPRange.init)
    private static let homeDomains = [".local", ".lan", ".home.arpa", ".internal"]

    let forms: LibrarySettingsCards
    let status: Speech.Status

    var cards: [HTML] { [state, program, server, rules] }

    @Sendable static func test(_ context: UserContext) async throws -> Response {
        let heard = try await context.testSpeech()
        let verdict =
            heard.isEmpty
            ? t("The engine answered, but heard no words in the sample.")
            : t("It works. In the sample, the engine heard:")
        let content: HTML = """
            <div class="card"><p>\(verdict)</p>\(if: !heard.isEmpty, "<blockquote>\(heard)</blockquote>")
            <p><a class="button primary" href="\(SettingsPage.Topic.speech.link)">\(t("Done"))</a></p></div>
            """
        return try await Page(
            title: t("Speech to text"), section: .settings, content: SettingsPage.page(of: .speech, content)
        ).response(for: context)
    }

    private var state: HTML {
        let isOff = forms.values[.speechURL] ?? forms.values[.speechModel] == nil
        let test = Button(t("Test it"), posts: SettingsPage.Topic.speech.link)
        let standing: HTML =
            if isOff {
                "<p>\(t("It is off. Choose one of the two ways below to turn it on."))</p>"
            } else if status.downloadPercent != nil {
                "<p>\(t("It will be on once its model has arrived."))</p>"
            } else if let problem = status.problem {
                "<p class='error'>\(problem.asSentence)</p>"
            } else {
                "<p>\(t("It is on.")) \(whereAudioGoes)</p><div class='toolbar'>\(test.html())</div>"
            }
        return """
            <div class="card" id="speech"><p class="quiet">\(t("It makes episodes and audiobooks searchable that have no transcript, and finds your place between a book and its audiobook. Publishers' own transcripts need none of this."))</p>
            \(standing)</div>
            """
    }

    private var whereAudioGoes: String {
        guard let host = status.server else { return t("Audio stays on this server.") }
        let isAtHome =
            IPAddress(host).map { address in Self.homeRanges.contains { $0.contains(address) } }
            ?? (!host.contains(".") || Self.homeDomains.contains(where: host.hasSuffix))
        return isAtHome
            ? t("Audio is sent to {host}, on your own network.", ["host": host])
            : t(
                "Audio leaves your network: it is sent to {host}, that of private feeds and of other users too.",
                ["host": host])
    }

    private var program: HTML {
        let advice =
            status.hasWhisper
            ? t("whisper-cli is installed. It needs a model, and a larger one makes fewer mistakes but is slower.")
            : t("whisper-cli is not installed on the server. Install whisper.cpp there first.")
        let choices = SpeechModel.allCases.map {
            ($0.rawValue, "\($0.rawValue) (\(Quantity.bytes($0.megabytes * 1_000_000)))")
        }
        let chosen = SpeechModel.allCases.first { $0.fileName == forms.values[.speechModel] } ?? .base
        let download = HTML.form(
            to: .api("speech", "model", method: "PUT"),
            """
            <div class="inline"><label>\(t("Model, from huggingface.co"))\(.menu(name: "model", choices, selected: chosen.rawValue))</label>
            <button class="button">\(t("Download", context: "verb"))</button></div>
            """)
        let progress = status.downloadPercent.map { percent -> HTML in
            "<div class='report'><progress aria-label='\(t("Downloading a speech model"))' max='100' value='\(percent)'></progress></div>"
        }
        return SettingsPage.card(
            t("On this server"), id: "whisper",
            """
            <p class="quiet">\(advice)</p>\(if: forms.overridden[.speechModel] == nil && status.server == nil, download)\(progress)
            \(with: status.downloadError, { "<p class='error'>\($0.asSentence)</p>" })
            \(if: status.server == nil, forms.form(.speechModel, t("The model's file"), "autocapitalize='none'"))
            """)
    }

    private var server: HTML {
        SettingsPage.card(
            t("On another server"), id: "speech-server",
            """
            <p class="quiet">\(t("Any server with OpenAI's transcription route will do, such as whisper-server. All that is transcribed is sent to it, so unless it is in your home, audio leaves your home."))</p>
            \(forms.form(.speechURL, t("Its address"), "type='url' placeholder='http://192.168.1.20:8080/v1'"))
            \(if: status.server != nil, "\(forms.form(.speechModel, t("Its model"), "autocapitalize='none' placeholder='whisper-1'"))\(forms.keyForm(.speechKey, of: Message("Speech server")))")
            """)
    }

    private var rules: HTML {
        SettingsPage.card(
            t("Transcribe automatically"), id: "speech-rules",
            """
            <p class="quiet">\(t("These hold for every user. A show's own settings can add its newest episodes."))</p>
            \(forms.toggle(.transcribeQueue, t("What is in Up next")))\(forms.toggle(.transcribeFavorites, t("Favorites")))
            """)
    }
}
