import HTML
import SatchelBase
import SatchelModel

/// The mini player and the full one. They are empty here, and `Web/player` fills them in.
enum PlayerFrame {
    private struct Pane {
        let name: String
        let icon: String
        let title: String
        var content: HTML = "<div></div>"
    }

    static var html: HTML { "\(bar)\n\(dialog)" }

    /// At a desk it has room for the time, the speed and the volume too.
    private static var bar: HTML {
        """
        <section id="mini" aria-label="\(t("Player"))" hidden>
        <progress data-show="progress" aria-hidden="true" value="0"></progress>
        <button class="now" data-do="open" aria-label="\(t("Open the player"))"><span class="art" data-show="artwork"></span>
        <span><b data-show="title"></b><small data-show="subtitle"></small></span></button>
        \(transport)
        <div class="desk"><small data-show="elapsed"></small>\(scrubber)<small data-show="remaining"></small>
        <div class="options">\(speed)</div>
        <label class="volume">\(icon: "volume")<input type="range" name="volume" max="1" step="0.05" aria-label="\(t("Volume"))"></label></div>
        </section>
        """
    }

    private static var dialog: HTML {
        """
        <dialog id="player" aria-label="\(t("Now playing"))">
        <header>\(button("close", "chevron-down", t("Close the player")))<a data-show="link" class="quiet"></a></header>
        <div class="stage"><span class="art" data-show="artwork"></span>
        <div class="screen" hidden><video playsinline></video>
        \(button("pictureInPicture", "inset", t("Picture in picture")))\(button("fullScreen", "expand", t("Full screen")))</div>
        \(each: panes, { "<section data-pane='\($0.name)' aria-label='\($0.title)' tabindex='0' hidden>\($0.content)</section>" })
        </div><audio></audio>
        <div class="console">
        <h2 data-show="title"></h2><p class="quiet" data-show="show"></p>
        <div class="current-chapter" hidden>\(button("previousChapter", "chevron-left", t("Previous chapter")))
        <span><span data-show="chapter" dir="auto"></span><small data-show="chapterLeft"></small></span>\(button("nextChapter", "chevron-right", t("Next chapter")))</div>
        \(scrubber)
        <p class="times"><span data-show="elapsed"></span><span data-show="sleep"></span><span data-show="remaining"></span></p>
        <p class="error" role="alert" data-show="error"></p>
        <p class="centred"><button class="button" data-do="undoJump" hidden></button>\
        <button class="button" data-do="read" hidden>\(icon: "book")\(t("Continue reading"))</button></p>
        \(transport)
        <div class="options">\(speed)\(sleepTimer)
        \(button("bookmark", "bookmark-plus", t("Add a bookmark")))\(button("next", "next", t("Next in the queue")))</div>
        <div class="panes">\(each: panes, { "<button data-opens='\($0.name)' aria-expanded='false'>\(icon: $0.icon)\($0.title)</button>" })</div>
        </div></dialog>
        """
    }

    private static var panes: [Pane] {
        [
            Pane(name: "queue", icon: "queue", title: t("Up next")),
            Pane(name: "notes", icon: "note", title: t("Notes", context: "of an episode")),
            Pane(name: "chapters", icon: "list", title: t("Chapters")),
            Pane(name: "transcript", icon: "type", title: t("Transcript")),
            Pane(name: "bookmarks", icon: "bookmark", title: t("Bookmarks")),
            Pane(name: "sound", icon: "volume", title: t("Sound"), content: sound),
        ]
    }

    private static var sound: HTML {
        func toggle(_ name: String, _ label: String) -> HTML {
            "<label class='check'>\(label)<input type='checkbox' role='switch' name='\(name)'></label>"
        }
        return """
            <div class="speed-steps"><span>\(t("Speed"))</span>\(button("slower", "minus", t("Slower")))\
            <output data-show="speed"></output>\(button("faster", "plus", t("Faster")))</div>
            \(toggle("trimSilence", t("Shorten silences")))\(toggle("boostVoice", t("Even out voices")))
            <p class="quiet" role="status" data-show="effects"></p>
            \(toggle("isForShow", t("Speed and sound are for this show only")))
            """
    }

    private static var scrubber: HTML {
        """
        <div class="scrubber"><input type="range" name="position" min="0" value="0" step="1" \
        aria-label="\(t("Position", context: "in an episode"))"><span class="marks"></span></div>
        """
    }

    /// Script adds the speeds, which would otherwise be in every page twice.
    private static var speed: HTML {
        "<label>\(icon: "speed")<select name='speed' aria-label='\(t("Speed"))'></select></label>"
    }

    private static var sleepTimer: HTML {
        """
        <label>\(icon: "moon")<select name="sleep" aria-label="\(t("Sleep timer"))"><option value="">\(t("Off"))</option>
        \(each: [5, 10, 15, 30, 45, 60, 90], { "<option value='\($0)'>\(t("{minutes} min", ["minutes": $0]))</option>" })
        <option value="chapter">\(t("End of chapter"))</option><option value="end" data-show="end"></option></select></label>
        """
    }

    /// Script writes the length of each skip into its button, and into its label.
    private static var transport: HTML {
        """
        <div class="transport"><button class="round skip-button" data-do="back">\(icon: "back")<span data-show="back"></span></button>
        <button class="toggle" data-do="toggle" aria-label="\(t("Play"))">\(icon: "play")\(icon: "pause")</button>
        <button class="round skip-button" data-do="forward">\(icon: "forward")<span data-show="forward"></span></button></div>
        """
    }

    private static func button(_ command: String, _ icon: String, _ label: String) -> HTML {
        "<button class='round' data-do='\(command)' aria-label='\(label)' title='\(label)'>\(icon: icon)</button>"
    }
}
