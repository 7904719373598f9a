import SatchelBase

/// What one user's changes have made of an item.
package struct UserState: Hashable, Sendable {
    /// In tag order.
    package var tags: [Tag] = []
    package var positionSeconds: Double?
    /// Where they stopped reading.
    package var location: BookLocation?
    package var isPlayed = false
    package var isInInbox = false
    /// Its place in Up next, which is in ascending order; nil if it is not there.
    package var queueRank: Double?
    /// Its rank in each playlist by hand that has it, by the playlist's id.
    package var playlistRanks: [String: Double] = [:]
    /// Whether it has been taken off Home's Continue.
    package var isPutAway = false
    /// For a show or channel, how many of its items are unplayed.
    package var unplayedCount: Int?
    /// For a show's files; nil until some are set.
    package var rules: DownloadRules?
    /// For a show; nil until some are set.
    package var preferences: Preferences?
    /// Whether a channel's Shorts are left out.
    package var hidesShorts = false
    /// The id of the picture that they have made its cover.
    package var cover: String?
    /// The id of a book's audiobook, or of an audiobook's book.
    package var pairedWith: String?

    package init() {}
}

/// A field that is empty or false is left out.
extension UserState: Codable {
    private enum CodingKeys: CodingKey {
        case tags, positionSeconds, location, played, inbox, queueRank, rules, preferences, hidesShorts, cover
        case playlistRanks, putAway, unplayedCount, pairedWith
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        tags = try fields.decodeIfPresent([Tag].self, forKey: .tags) ?? []
        positionSeconds = try fields.decodeIfPresent(Double.self, forKey: .positionSeconds)
        location = try fields.decodeIfPresent(BookLocation.self, forKey: .location)
        isPlayed = try fields.decodeIfPresent(Bool.self, forKey: .played) ?? false
        isInInbox = try fields.decodeIfPresent(Bool.self, forKey: .inbox) ?? false
        queueRank = try fields.decodeIfPresent(Double.self, forKey: .queueRank)
        playlistRanks = try fields.decodeIfPresent([String: Double].self, forKey: .playlistRanks) ?? [:]
        isPutAway = try fields.decodeIfPresent(Bool.self, forKey: .putAway) ?? false
        unplayedCount = try fields.decodeIfPresent(Int.self, forKey: .unplayedCount)
        rules = try fields.decodeIfPresent(DownloadRules.self, forKey: .rules)
        preferences = try fields.decodeIfPresent(Preferences.self, forKey: .preferences)
        hidesShorts = try fields.decodeIfPresent(Bool.self, forKey: .hidesShorts) ?? false
        pairedWith = try fields.decodeIfPresent(String.self, forKey: .pairedWith)
        cover = try fields.decodeIfPresent(String.self, forKey: .cover)
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encodeIfPresent(tags.nonEmpty, forKey: .tags)
        try fields.encodeIfPresent(positionSeconds, forKey: .positionSeconds)
        try fields.encodeIfPresent(location, forKey: .location)
        if isPlayed { try fields.encode(true, forKey: .played) }
        if isInInbox { try fields.encode(true, forKey: .inbox) }
        try fields.encodeIfPresent(queueRank, forKey: .queueRank)
        if !playlistRanks.isEmpty { try fields.encode(playlistRanks, forKey: .playlistRanks) }
        if isPutAway { try fields.encode(true, forKey: .putAway) }
        try fields.encodeIfPresent(unplayedCount, forKey: .unplayedCount)
        try fields.encodeIfPresent(rules, forKey: .rules)
        try fields.encodeIfPresent(preferences, forKey: .preferences)
        if hidesShorts { try fields.encode(true, forKey: .hidesShorts) }
        try fields.encodeIfPresent(pairedWith, forKey: .pairedWith)
        try fields.encodeIfPresent(cover, forKey: .cover)
    }
}
