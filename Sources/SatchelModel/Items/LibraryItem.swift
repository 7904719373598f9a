/// An item as one user has it. The fields of `metadata` and `state` can be read as its own.
@dynamicMemberLookup
package struct LibraryItem: Hashable, Identifiable, Sendable {
    /// Short, opaque and permanent.
    package let id: String
    /// What its publisher says, with this user's edits.
    package var metadata: Item
    package var state: UserState
    /// The id of its show or channel.
    package var parent: String?
    package var download: DownloadStatus?
    /// The absolute path of the complete local file.
    package var file: String?
    package var fileBytes: Int?
    /// Nil until the library has its whole transcript.
    package var transcriptOrigin: TranscriptOrigin?
    /// In the results of a search, the passage or note that matched.
    package var match: Passage?

    package init(id: String, metadata: Item, state: UserState = UserState()) {
        self.id = id
        self.metadata = metadata
        self.state = state
    }

    package subscript<Value>(dynamicMember path: KeyPath<Item, Value>) -> Value { metadata[keyPath: path] }
    package subscript<Value>(dynamicMember path: KeyPath<UserState, Value>) -> Value { state[keyPath: path] }

    // Every row of a list reads these, and a key path is slow to follow from another module.
    package var kind: Item.Kind { metadata.kind }
    package var title: String { metadata.title }
    package var isPlayed: Bool { state.isPlayed }
    package var isInInbox: Bool { state.isInInbox }
    package var queueRank: Double? { state.queueRank }
    package var positionSeconds: Double? { state.positionSeconds }

    /// Whether it has a file, or one that Satchel may fetch. A photo's address is given out by its service.
    package var isDownloadable: Bool { file != nil || metadata.mediaURL != nil || metadata.photo != nil }

    /// Whether a device may have it offline. Unsplash forbids copies, so its photos have no `mediaURL`.
    package var canBeKept: Bool {
        kind.traits.offline != nil && (kind.traits.file != .image || metadata.mediaURL != nil)
    }

    /// The item as it may leave this computer.
    package var withoutLocalPaths: LibraryItem {
        var copy = self
        copy.metadata = metadata.withoutLocalPaths
        copy.file = nil
        return copy
    }

    /// The item as a file lists it, with this user's tags.
    package var asListed: Item {
        var item = metadata
        item.listedTags = state.tags
        return item
    }
}

/// In JSON it is one flat object.
extension LibraryItem: Codable {
    private enum CodingKeys: CodingKey {
        case id, parent, download, file, fileBytes, transcriptOrigin, match
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        id = try fields.decode(String.self, forKey: .id)
        metadata = try Item(from: decoder)
        metadata.listedTags = []
        state = try UserState(from: decoder)
        parent = try fields.decodeIfPresent(String.self, forKey: .parent)
        download = try fields.decodeIfPresent(DownloadStatus.self, forKey: .download)
        file = try fields.decodeIfPresent(String.self, forKey: .file)
        fileBytes = try fields.decodeIfPresent(Int.self, forKey: .fileBytes)
        transcriptOrigin = try fields.decodeIfPresent(TranscriptOrigin.self, forKey: .transcriptOrigin)
        match = try fields.decodeIfPresent(Passage.self, forKey: .match)
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(id, forKey: .id)
        try fields.encodeIfPresent(parent, forKey: .parent)
        try fields.encodeIfPresent(download, forKey: .download)
        try fields.encodeIfPresent(file, forKey: .file)
        try fields.encodeIfPresent(fileBytes, forKey: .fileBytes)
        try fields.encodeIfPresent(transcriptOrigin, forKey: .transcriptOrigin)
        try fields.encodeIfPresent(match, forKey: .match)
        try metadata.encode(to: encoder)
        try state.encode(to: encoder)
    }
}
