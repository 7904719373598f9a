import HTML
import SatchelBase
import SatchelModel

/// The mini player and the full one. They are empty here, and `Web/player` fills them in.
enum PlayerFrame {
    static var html: HTML {
        """
        <section id="mini" aria-label="\(t("Player"))" hidden>
        <progress data-show="progress" aria-hidden="true" value="0"></progress>
        <button class="now" data-do="open" aria-label="\(t("Open the player"))"><span class="art" data-show="artwork"></span>
        <span><b data-show="title"></b><small data-show="subtitle"></small></span></button>
        \(transport)
        </section>
        <dialog id="player" aria-label="\(t("Now playing"))">
        <header>\(button("close", "chevron-down", t("Close the player")))<a data-show="link" class="quiet">\(t("Episode notes"))</a></header>
        <span class="art" data-show="artwork"></span><video playsinline hidden></video><audio></audio>
        <h2 data-show="title"></h2><p class="quiet" data-show="subtitle"></p>
        <input type="range" name="position" min="0" value="0" step="1" aria-label="\(t("Position", context: "in an episode"))">
        <p class="times"><span data-show="elapsed"></span><span data-show="sleep"></span><span data-show="remaining"></span></p>
        <p class="error" role="alert" data-show="error"></p>
        <p class="centred"><button class="button" data-do="undoJump" hidden></button></p>
        \(transport)
        <div class="options">
        <label>\(icon: "speed")<select name="speed" aria-label="\(t("Speed"))">
        \(each: speeds, { "<option value='\($0)'>\(Quantity.localizingPoint(in: $0))×</option>" })
        </select></label>
        <label>\(icon: "moon")<select name="sleep" aria-label="\(t("Sleep timer"))"><option value="">\(t("Off"))</option>
        \(each: [5, 15, 30, 45, 60], { "<option value='\($0)'>\(t("{minutes} min", ["minutes": $0]))</option>" })
        <option value="end">\(t("End of episode"))</option></select></label>
        \(button("next", "next", t("Next in the queue")))
        </div>
        <details data-companion="chapters" hidden open><summary>\(t("Chapters"))</summary><div></div></details>
        <details data-companion="transcript" hidden><summary>\(t("Transcript"))</summary><div></div></details>
        </dialog>
        """
    }

    private static let speeds = ["0.75", "1", "1.1", "1.25", "1.5", "1.75", "2", "2.5", "3"]

    private static var transport: HTML {
        """
        <div class="transport">\(button("back", "back", t("Back 15 seconds")))
        <button class="toggle" data-do="toggle" aria-label="\(t("Play"))">\(icon: "play")\(icon: "pause")</button>
        \(button("forward", "forward", t("Forward 30 seconds")))</div>
        """
    }

    private static func button(_ command: String, _ icon: String, _ label: String) -> HTML {
        "<button class='round' data-do='\(command)' aria-label='\(label)' title='\(label)'>\(icon: icon)</button>"
    }
}
