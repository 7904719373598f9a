import SatchelBase
import SatchelModel

/// What can be done to an item in the library.
struct ItemButtons {
    let item: LibraryItem

    private var id: String { item.id }

    init(_ item: LibraryItem) {
        self.item = item
    }

    var queue: Button {
        guard let rank = item.queueRank else {
            return change(
                t("Add to Up next"), "queue", [.queue(rank: nil)] + leaveInbox, undo: [.unqueue] + returnToInbox,
                t("Added to Up next")
            ).pressed(bySwiping: .right)
        }
        return change(
            t("Remove from Up next"), "queued", isOn: true, [.unqueue], undo: [.queue(rank: rank)],
            t("Removed from Up next"))
    }

    /// - Parameter rank: Lower than any in the queue, and than zero, which puts it before the rest of a playlist.
    func playNext(rank: Double) -> Button {
        let before: Action = item.queueRank.map { .queue(rank: $0) } ?? .unqueue
        return change(
            t("Play next"), "next", [.queue(rank: rank)] + leaveInbox, undo: [before] + returnToInbox,
            t("First in Up next"))
    }

    var watchLater: Button {
        guard let rank = item.playlistRanks[ListID.watchLater.rawValue] else {
            return change(
                t("Watch later"), "queue", [.addToPlaylist(.watchLater, rank: nil)] + leaveInbox,
                undo: [.removeFromPlaylist(.watchLater)] + returnToInbox, t("Added to Watch later")
            ).pressed(bySwiping: .right)
        }
        return change(
            t("Remove from Watch later"), "queued", isOn: true, [.removeFromPlaylist(.watchLater)],
            undo: [.addToPlaylist(.watchLater, rank: rank)], t("Removed from Watch later"))
    }

    var dismiss: Button {
        change(t("Dismiss"), "close", [.dismiss], undo: [.undismiss], t("Dismissed")).pressed(bySwiping: .left)
    }

    var putAway: Button {
        change(t("Put away"), "close", [.putAway(true)], undo: [.putAway(false)], t("Put away, with its position kept"))
            .pressed(bySwiping: .left)
    }

    func remove(from playlist: ListID) -> Button {
        let undo = Action.addToPlaylist(playlist, rank: item.playlistRanks[playlist.rawValue])
        return change(
            t("Remove from the playlist"), "minus", [.removeFromPlaylist(playlist)], undo: [undo],
            t("Removed from the playlist")
        ).pressed(bySwiping: .left)
    }

    var played: Button {
        let labels = item.kind.view.finishLabels
        guard !item.isPlayed else { return change(labels.unmark, "check", isOn: true, [.played(false)]) }
        let requeue = item.queueRank.map { [Action.queue(rank: $0)] } ?? []
        return change(labels.mark, "check", Action.markPlayed, undo: [.played(false)] + requeue, labels.notice)
    }

    var shorts: Button {
        item.hidesShorts
            ? change(t("Show Shorts"), nil, [.hideShorts(false)], undo: [.hideShorts(true)], t("Shorts are shown"))
            : change(
                t("Leave out Shorts"), nil, [.hideShorts(true)], undo: [.hideShorts(false)], t("Shorts are left out"))
    }

    var favorite: Button {
        item.tags.contains(.favorite)
            ? change(t("Remove from Favorite"), "star-filled", isOn: true, [.untag(.favorite)])
            : change(t("Add to Favorite"), "star", [.tag(.favorite)])
    }

    var remove: Button {
        let labels = item.kind.view.removeLabels(for: item.title)
        return change(labels.button, "trash", [.remove], undo: [.restore], labels.notice)
    }

    func untag(_ tag: Tag) -> Button {
        change(tag.label, "close", [.untag(tag)], undo: [.tag(tag)], t("Removed the tag {tag}", ["tag": tag.label]))
    }

    var refresh: Button {
        Button(t("Check now"), icon: "refresh", posts: .api("items", id, "refresh"), notice: t("Up to date"))
    }

    /// The next step for its file. Nil if it has none.
    var download: Button? {
        guard item.kind != .audiobook, item.mediaURL != nil || item.download != nil || item.fileBytes != nil else {
            return nil
        }
        switch item.download?.state {
        case .queued: return Button(t("Pause download"), icon: "pause", posts: .api("items", id, "download", "pause"))
        case .paused: return Button(t("Resume download"), icon: "download", posts: start)
        case .failed: return Button(t("Retry download"), icon: "refresh", posts: start)
        case nil where item.fileBytes == nil:
            return Button(t("Download to the server"), icon: "download", posts: start)
        case nil:
            var button = Button(
                t("Delete from the server"), icon: "server", posts: discard, notice: t("Download deleted"), undo: start)
            button.isOn = true
            return button
        }
    }

    /// In a row of something that plays, script makes it the one control for the server and this device.
    var whereabouts: Button? {
        var button = download
        guard item.kind.traits.opensIn == .player, item.download == nil else { return button }
        button?.isOnServer = item.fileBytes != nil
        return button
    }

    var cancelDownload: Button? {
        item.download.map { _ in
            Button(t("Cancel download"), icon: "close", posts: discard, notice: t("Download cancelled"), undo: start)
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
