import Foundation
import SQLite
import SatchelModel
import TestSupport

@testable import SatchelLibrary

/// Other apps' files, from Tests/Cases/moving.
extension Fixture {
    static let cases = URL(filePath: #filePath + "/../../Cases").standardized.path
    static let overcast = cases + "/moving/overcast.opml"

    /// The show that all the exports are about.
    static var nightGarden: Reply { feed((1...5).reversed().map { episode($0) }.joined()) }

    /// - Parameter changes: SQL that makes it differ from the script.
    func database(_ script: String, _ changes: String = "") throws -> String {
        let path = "\(folder.path)/\(UUID()) ?#%.db"
        let text = try String(contentsOfFile: "\(Self.cases)/moving/\(script).sql", encoding: .utf8)
        try DatabaseFile(path: path).connection.execute(script: text + changes)
        return path
    }

    func audiobookshelfBackup(_ changes: String = "") throws -> String {
        let entries = [ZipEntry("absdatabase.sqlite", try contents(ofFile: database("audiobookshelf", changes)))]
        return try folder.write(archive(of: entries), to: "\(UUID()).audiobookshelf")
    }

    /// - Parameter episodes: The attributes of each.
    func overcastFile(_ episodes: [String], playlists: String = "") throws -> String {
        let outlines = episodes.map { "<outline type='podcast-episode' \($0)/>" }.joined()
        let opml = """
            <opml><body><outline text="playlists">\(playlists)</outline><outline text="feeds">
            <outline type="rss" overcastId="1" title="Night Garden" xmlUrl="\(feedURL)" subscribed="1">\(outlines)</outline>
            </outline></body></opml>
            """
        return try folder.write(opml.utf8, to: "\(UUID()).opml")
    }

    /// Such as `Episode 3 754 Favorite`, for each episode that has any state, oldest first.
    func episodeStates(of user: User = .owner) async throws -> [String] {
        try await library.items(of: user).all(ItemQuery(kind: .episode)).reversed().compactMap { item in
            let state = [item.isPlayed ? "played" : nil, item.positionSeconds.map { String(Int($0)) }].compactMap { $0 }
            return (state + item.tags.map(\.name)).nonEmpty.map { ([item.title] + $0).joined(separator: " ") }
        }
    }
}

extension AddReport {
    var lines: [String] { (summary.lines + waiting + skipped + omissions + failures.map(\.message)).map(\.description) }
}
