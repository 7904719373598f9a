import HTML
import SatchelModel

/// The mini player and the full one. They are empty here, and `Web/player` fills them in.
enum PlayerFrame {
    static let html: HTML = """
        <section id="mini" aria-label="Player" hidden>
        <progress data-show="progress" aria-hidden="true" value="0"></progress>
        <button class="now" data-do="open" aria-label="Open the player"><span class="art" data-show="artwork"></span>
        <span><b data-show="title"></b><small data-show="subtitle"></small></span></button>
        \(transport)
        </section>
        <dialog id="player" aria-label="Now playing">
        <header>\(button("close", "chevron-down", "Close the player"))<a data-show="link" class="quiet">Episode notes</a></header>
        <span class="art" data-show="artwork"></span><video playsinline hidden></video><audio></audio>
        <h2 data-show="title"></h2><p class="quiet" data-show="subtitle"></p>
        <input type="range" name="position" min="0" value="0" step="1" aria-label="Position">
        <p class="times"><span data-show="elapsed"></span><span data-show="sleep"></span><span data-show="remaining"></span></p>
        <p class="error" role="alert" data-show="error"></p>
        <p class="centred"><button class="button" data-do="undoJump" hidden></button></p>
        \(transport)
        <div class="options">
        <label>\(icon: "speed")<select name="speed" aria-label="Speed">
        \(each: speeds, { "<option value='\($0)'>\($0)×</option>" })
        </select></label>
        <label>\(icon: "moon")<select name="sleep" aria-label="Sleep timer"><option value="">Off</option>
        \(each: [5, 15, 30, 45, 60], { "<option value='\($0)'>\($0) min</option>" })
        <option value="end">End of episode</option></select></label>
        \(button("next", "next", "Next in the queue"))
        </div>
        <details data-companion="chapters" hidden open><summary>Chapters</summary><div></div></details>
        <details data-companion="transcript" hidden><summary>Transcript</summary><div></div></details>
        </dialog>
        """

    private static let speeds = ["0.75", "1", "1.1", "1.25", "1.5", "1.75", "2", "2.5", "3"]

    private static let transport: HTML = """
        <div class="transport">\(button("back", "back", "Back 15 seconds"))
        <button class="toggle" data-do="toggle" aria-label="Play">\(icon: "play")\(icon: "pause")</button>
        \(button("forward", "forward", "Forward 30 seconds"))</div>
        """

    private static func button(_ command: String, _ icon: String, _ label: String) -> HTML {
        "<button class='round' data-do='\(command)' aria-label='\(label)' title='\(label)'>\(icon: icon)</button>"
    }
}
