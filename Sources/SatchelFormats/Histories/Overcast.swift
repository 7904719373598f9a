import Foundation
import SatchelBase
import SatchelModel

/// Overcast's "All data" OPML, which nests each show's episodes in it and lists shows that were left too.
struct Overcast {
    private var history = AppHistory(app: "Overcast")
    /// By Overcast's id of the episode.
    private var playlistEntries: [Substring: [AppHistory.Mark]] = [:]

    /// Nil for any other OPML, Overcast's own plain export among it.
    static func history(in root: Element) -> AppHistory? {
        let groups = root.child("body")?.children ?? []
        let outlines = groups + groups.filter { $0["xmlurl"] == nil }.flatMap(\.children)
        let feeds = outlines.filter { $0["xmlurl"] != nil || $0["type"] == "rss" }
        let playlists = outlines.filter { $0["type"] == "podcast-playlist" }
        let hasState = feeds.contains { feed in
            feed["overcastid"] != nil && feed["subscribed"] != nil
                || feed.child("outline")?["type"] == "podcast-episode"
        }
        let hasPlaylistGroup = groups.contains { $0["text"] == "playlists" } && feeds.first?["overcastid"] != nil
        guard hasState || hasPlaylistGroup || !playlists.isEmpty else { return nil }

        var overcast = Overcast()
        let followed = feeds.filter { $0["subscribed"] == "1" }
        let addresses = Dictionary(followed.map { ($0["overcastid"], $0["xmlurl"]) }) { first, _ in first }
        var titles: [String: Int] = [:]
        for playlist in playlists {
            let title = FeedValues.title(playlist["title"] ?? playlist["text"]) ?? "Untitled"
            titles[title, default: 0] += 1
            let name = titles[title] == 1 ? title : "\(title) \(titles[title] ?? 0)"
            overcast.addPlaylist(playlist, named: name) { addresses[String($0)] ?? nil }
        }
        for feed in feeds { overcast.addShow(feed) }
        return overcast.history
    }

    /// Overcast lets one playlist have both a rule and chosen episodes. Here those are two playlists.
    private mutating func addPlaylist(_ outline: Element, named name: String, address: (Substring) -> String?) {
        let ids = { (attribute: String) in (outline[attribute] ?? "").split { $0 == "," || $0 == " " } }
        let episodes = (ids("sortedepisodeids") + ids("includeepisodeids")).withoutRepeats()
        let showIDs = ids("includepodcastids")
        let hasRule = !showIDs.isEmpty || outline["smart"] == "1" && episodes.isEmpty

        if !hasRule || !episodes.isEmpty {
            let id = UUID(derivedFrom: "Overcast playlist " + name)
            history.playlists.append(AppHistory.Playlist(id: id, name: name))
            for (rank, episode) in episodes.enumerated() {
                playlistEntries[episode, default: []].append(.init(.addToPlaylist(ListID(id), rank: Double(rank))))
            }
        }
        guard hasRule else { return }
        var rule = EpisodeRule()
        rule.shows = showIDs.compactMap(address)
        rule.unplayed = true
        rule.order = outline["sorting"]?.hasPrefix("reverse") == true ? .newest : .oldest
        guard showIDs.isEmpty || !rule.shows.isEmpty else {
            history.omissions.append(Message("none of this playlist's shows is followed").about(name))
            return
        }
        history.playlists.append(
            AppHistory.Playlist(
                id: UUID(derivedFrom: "Overcast rule " + name),
                name: episodes.isEmpty ? name : name + " (all unplayed)",
                rule: rule))
    }

    private mutating func addShow(_ outline: Element) {
        let title = FeedValues.title(outline["title"] ?? outline["text"])
        guard let feedURL = outline["xmlurl"] else {
            history.omissions.append(Message("it has no feed").about(title ?? "Untitled"))
            return
        }
        var show = AppHistory.Show(OPML.Subscription(title: title, feedURL: feedURL, websiteURL: outline["htmlurl"]))
        show.isFollowed = outline["subscribed"] == "1"
        show.episodes = outline.children("outline").map(episode).filter { !$0.marks.isEmpty }
        history.shows.append(show)
    }

    private func episode(_ outline: Element) -> AppHistory.Entry {
        let date = { (attribute: String) in outline[attribute].flatMap(Timestamp.parse) }
        var entry = AppHistory.Entry(
            title: outline["title"], location: outline["enclosureurl"], published: date("pubdate"))
        let time = date("userupdateddate") ?? entry.published
        if outline["played"] == "1" {
            entry.marks.append(.init(.played(true), at: time))
        } else if let position = AppHistory.Mark.position(outline["progress"].flatMap(Double.init), at: time) {
            entry.marks.append(position)
            if outline["userdeleted"] == "1" { entry.marks.append(.init(.putAway(true), at: time)) }
        } else if outline["userdeleted"] != "1" {
            entry.marks.append(.init(.undismiss, at: time))
        }
        if outline["userrecommendeddate"] != nil {
            entry.marks.append(.init(.tag(.favorite), at: date("userrecommendeddate")))
        }
        entry.marks += outline["overcastid"].flatMap { playlistEntries[$0[...]] } ?? []
        return entry
    }
}
