import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// A button that submits the page's one shared form, so that it works without script too.
struct Button {
    enum Look: String {
        /// The icon alone.
        case round
        case labelled = "button"
        /// A tag, with a cross that removes it.
        case chip
    }

    let label: String
    var icon: String?
    /// Whether what it toggles is on.
    var isOn = false
    private let attributes: HTML

    /// Makes changes. With a notice, script offers to undo them.
    init(_ label: String, icon: String?, isOn: Bool = false, does: [Intent], undo: [Intent] = [], notice: String? = nil)
    {
        (self.label, self.icon, self.isOn) = (label, icon, isOn)
        attributes = """
            name="changes"\(attribute: "value", json: does.json)\(attribute: "data-undo", json: undo.nonEmpty?.json)\(attribute: "data-notice", notice)
            """
    }

    /// Calls a route. With a question, script asks it first.
    init(
        _ label: String, icon: String? = nil, posts link: Link, notice: String? = nil, question: String? = nil,
        undo: Link? = nil
    ) {
        (self.label, self.icon) = (label, icon)
        attributes = """
            formaction="\(link)"\(attribute: "data-notice", notice)\(attribute: "data-question", question)\
            \(attribute: "data-undo-action", undo?.text)
            """
    }

    /// Adds a link to the library, and opens what it added.
    init(_ label: String, adds url: String) {
        self.label = label
        attributes = "formaction='/add' name='url' value='\(url)'"
    }

    func html(_ look: Look = .labelled) -> HTML {
        let image: HTML = icon.map { "\(icon: $0)" } ?? ""
        let content: HTML = look == .round ? image : look == .chip ? "\(label)\(image)" : "\(image)\(label)"
        let name = look == .round ? label : look == .chip ? "Remove the tag \(label)" : nil
        return """
            <button form="act" class="\(look.rawValue)\(if: isOn, " on")"\(attribute: "aria-label", name)\(attribute: "title", name) \(attributes)>\(content)</button>
            """
    }
}

/// What can be done to an item in the library.
struct ItemButtons {
    let item: Item
    private let id: String

    init(_ item: Item) {
        self.item = item
        id = item.id ?? ""
    }

    var queue: Button {
        guard let rank = item.queueRank else {
            return change(
                "Add to Up next", "queue", [.queue(rank: nil)] + leaveInbox, undo: [.unqueue] + returnToInbox,
                "Added to Up next")
        }
        return change(
            "Remove from Up next", "queued", isOn: true, [.unqueue], undo: [.queue(rank: rank)], "Removed from Up next")
    }

    /// - Parameter rank: Lower than any in the queue.
    func playNext(rank: Double) -> Button {
        let before: Action = item.queueRank.map { .queue(rank: $0) } ?? .unqueue
        return change(
            "Play next", "next", [.queue(rank: rank)] + leaveInbox, undo: [before] + returnToInbox, "First in Up next")
    }

    var dismiss: Button { change("Dismiss", "close", [.dismiss], undo: [.undismiss], "Dismissed") }

    var played: Button {
        let word = item.kind == .video ? "watched" : item.kind == .book ? "finished" : "played"
        guard !item.isPlayed else { return change("Mark as un\(word)", "check", isOn: true, [.played(false)]) }
        let requeue = item.queueRank.map { [Action.queue(rank: $0)] } ?? []
        return change(
            "Mark as \(word)", "check", Action.markPlayed, undo: [.played(false)] + requeue, "Marked as \(word)"
        )
    }

    var shorts: Button {
        item.show?.hidesShorts == true
            ? change("Show Shorts", nil, [.hideShorts(false)], undo: [.hideShorts(true)], "Shorts are shown")
            : change("Leave out Shorts", nil, [.hideShorts(true)], undo: [.hideShorts(false)], "Shorts are left out")
    }

    var favorite: Button {
        item.tags.contains(.favorite)
            ? change("Remove from Favorite", "star-filled", isOn: true, [.untag(.favorite)])
            : change("Add to Favorite", "star", [.tag(.favorite)])
    }

    var remove: Button {
        if item.kind == .place {
            return change("Delete", "trash", [.remove], undo: [.restore], "Deleted \(item.title)")
        }
        return item.kind.isSubscription
            ? change("Unsubscribe", "trash", [.remove], undo: [.restore], "Unsubscribed from \(item.title)")
            : change("Remove from library", "trash", [.remove], undo: [.restore], "Removed \(item.title)")
    }

    func untag(_ tag: Tag) -> Button {
        change(tag.name, "close", [.untag(tag)], undo: [.tag(tag)], "Removed the tag \(tag.name)")
    }

    var refresh: Button {
        Button("Check now", icon: "refresh", posts: .api("items", id, "refresh"), notice: "Up to date")
    }

    /// The next step for its file. Nil if it has none.
    var download: Button? {
        guard item.mediaURL != nil || item.download != nil || item.fileBytes != nil else { return nil }
        switch item.download?.state {
        case .queued: return Button("Pause download", icon: "pause", posts: .api("items", id, "download", "pause"))
        case .paused: return Button("Resume download", icon: "download", posts: start)
        case .failed: return Button("Retry download", icon: "refresh", posts: start)
        case nil where item.fileBytes == nil: return Button("Download", icon: "download", posts: start)
        case nil:
            var button = Button(
                "Delete download", icon: "downloaded", posts: discard, notice: "Download deleted", undo: start)
            button.isOn = true
            return button
        }
    }

    var cancelDownload: Button? {
        item.download.map { _ in
            Button("Cancel download", icon: "close", posts: discard, notice: "Download cancelled", undo: start)
        }
    }

    private var start: Link { .api("items", id, "download", method: "PUT") }
    private var discard: Link { .api("items", id, "download", method: "DELETE") }
    private var leaveInbox: [Action] { item.isInInbox ? [.dismiss] : [] }
    private var returnToInbox: [Action] { item.isInInbox ? [.undismiss] : [] }

    private func change(
        _ label: String, _ icon: String?, isOn: Bool = false, _ actions: [Action], undo: [Action] = [],
        _ notice: String? = nil
    ) -> Button {
        let intents = { (actions: [Action]) in actions.map { Intent(item: id, action: $0) } }
        return Button(label, icon: icon, isOn: isOn, does: intents(actions), undo: intents(undo), notice: notice)
    }
}
