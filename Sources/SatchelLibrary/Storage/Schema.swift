import SQLite

/// The migrations, in order. Append to the list; never change an entry that has been released.
enum Schema {
    static let migrations: [Migration] = [
        .itemsAndChanges, .accountsAndRules, .videosAndPhotos, .booksAndNotes, .places, .apps, .largeLibraries,
        .privacyAndErasure, .filesAndLists, .jobs, .passagesAndListening, .preferencesAndRenditions, .playlists,
        .shelves, .waitingHistory, .speech, .townsAndVideos, .signOn, .household,
    ]
}
