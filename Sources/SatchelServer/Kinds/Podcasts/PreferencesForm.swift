import HTML
import SatchelBase
import SatchelModel

/// The preferences of one show, or the defaults. `Web/pages/preferences.js` shows the values, and saves each as it changes.
struct PreferencesForm {
    /// Its value is JSON.
    private typealias Choice = (value: String, title: String)

    /// Nil for the defaults.
    let show: String?

    var html: HTML {
        """
        \(.scriptNotice)<div class="preferences needs-script" data-preferences="\(show)" data-keep>
        \(select(.speed, t("Speed"), []))
        \(select(.trimSilence, t("Shorten silences"), onAndOff))\(select(.boostVoice, t("Even out voices"), onAndOff))
        <p class="facts" data-cannot-render hidden>\(t("These two are off, because ffmpeg is not installed on the server."))</p>
        \(select(.skipIntroSeconds, t("Skip the intro"), introLengths))\(select(.skipOutroSeconds, t("Skip the outro"), introLengths))
        \(if: show == nil, "\(select(.skipBackSeconds, t("Skip back"), skipLengths))\(select(.skipForwardSeconds, t("Skip forward"), skipLengths))")
        \(select(.order, t("Order of episodes"), orders))\(select(.newEpisodes, t("New episodes go to"), destinations))
        \(if: show != nil, transcribing)
        </div>
        """
    }

    private func select(_ field: Preferences.Field, _ label: String, _ choices: [Choice]) -> HTML {
        let inherited: [Choice] = show == nil ? [] : [("null", t("Default"))]
        let options = (inherited + choices).map { "<option value='\($0.value)'>\($0.title)</option>" as HTML }
        return "<label>\(label)<select name='\(field.rawValue)'>\(options)</select></label>"
    }

    /// It has no default to fall back on.
    private var transcribing: HTML {
        let choices = [("null", t("Off")), ("true", t("When speech to text is on"))]
        return
            "<label>\(t("Transcribe its newest episodes"))\(.menu(name: Preferences.Field.transcribe.rawValue, choices))</label>"
    }

    private var onAndOff: [Choice] { [("false", t("Off")), ("true", t("On"))] }
    private var skipLengths: [Choice] { [5, 10, 15, 20, 30, 45, 60, 90].map(length) }

    private var introLengths: [Choice] {
        let lengths = Array(stride(from: 5, to: 120, by: 5)) + stride(from: 120, through: 600, by: 30)
        return [("0", t("Off"))] + lengths.map(length)
    }

    private var orders: [Choice] {
        [
            (Preferences.Order.newest.jsonText, t("Newest first")),
            (Preferences.Order.oldest.jsonText, t("Oldest first")),
        ]
    }

    private var destinations: [Choice] {
        Preferences.Destination.allCases.map { destination in
            let title =
                switch destination {
                case .inbox: t("Inbox")
                case .queue: t("End of Up next")
                case .queueFirst: t("Top of Up next")
                case .nowhere: t("Only their show")
                }
            return (destination.jsonText, title)
        }
    }

    private func length(_ seconds: Int) -> Choice { (String(seconds), Readable.clock(seconds)) }
}
