import SatchelBase

/// Where the particular is plugged into the general: a new reader, job, service or importer is one line here.
enum Features {
    /// The first that takes a file has it.
    static let folderReaders: [any FolderReader] = [
        UnzippedBookReader(),
        CalibreReader(),
        AudiobookFolderReader(),
        BookFolderReader(),
    ]

    /// In the order in which their results are shown.
    static let services: [any OutsideService.Type] = [
        PodcastService.self,
        VideoService.self,
        OpenverseService.self,
        PhotoService.self,
        BookService.self,
    ]

    /// The first that takes a file or a document has it. Books come last, since they claim any ZIP file that is left.
    static let importers: [any FormatImporter] = [
        ExportImporter(),
        OvercastImporter(),
        AntennaPodImporter(),
        AudiobookshelfImporter(),
        ListArchiveImporter(),
        SubscriptionListImporter(),
        PlaceListImporter(),
        AudiobookImporter(),
        BookFileImporter(),
    ]

    static func jobHandlers(for library: Library) -> [any JobHandler] {
        [
            DownloadJobs(library: library),
            RefreshJobs(library: library),
            BookIndexer(library: library, ownersLimit: 300),
            AudiobookProber(library: library),
            RenditionJobs(library: library),
            TranscriptFetcher(library: library),
            Transcriber(library: library),
            SpeechModelDownloader(library: library),
        ]
    }

    static func chores(for library: Library) -> [Chore] {
        let minute = Duration.seconds(60)
        let hour = minute * 60
        return [
            Chore("watch", Message("Watching for changes by commands"), .every(.seconds(5))) {
                try await library.database.watchOtherProcesses(every: .milliseconds(250))
            },
            Chore("rules", Message("Applying download rules"), .afterCommits(orEvery: StorageRules.undoPeriod)) {
                try await StorageRules(library: library).apply()
            },
            Chore("speech", Message("Choosing what to transcribe"), .afterCommits(orEvery: hour)) {
                try await SpeechRules(library: library).apply()
            },
            Chore("sweep", Message("Deleting what was removed"), .every(minute)) {
                try await library.housekeeping.sweep(grace: Housekeeping.undoPeriod)
            },
            Chore("search", Message("Updating the search index"), .every(minute)) {
                try await library.housekeeping.rebuildIndexes()
                try await library.searchIndex.catchUp()
                try await library.searchIndex.catchUpOnSpeech()
                try await library.searchIndex.compact()
            },
            Chore("folders", Message("Reading folders"), .every(hour)) {
                _ = try await library.folders.rescan()
            },
            Chore("facets", Message("Filing books by author and series"), .afterCommits(orEvery: hour)) {
                if !library.folderScans.isAnyRunning { try await library.facetIndex.catchUp() }
            },
            Chore("koreader", Message("Preparing books for KOReader"), .every(minute)) {
                try await KOReaderDocuments(library: library).catchUp()
            },
            Chore("videos", Message("Updating videos"), .every(hour)) {
                try await library.videoUpkeep.run()
            },
            Chore("lengths", Message("Fetching the lengths of videos"), .afterCommits(orEvery: hour)) {
                try await VideoSupplements(library: library).fetch()
            },
            Chore("towns", Message("Naming the towns of places"), .every(hour)) {
                try await library.townNaming.catchUp()
            },
            // These two wait at first, so that starting the server costs nothing.
            Chore("history", Message("Folding old positions"), .every(hour * 24, firstAfter: minute * 10)) {
                try await library.listeningHistory.foldOldPositions()
            },
            Chore("backup", Message("Making the nightly backup"), .every(minute * 15, firstAfter: minute * 15)) {
                try await blocking { try library.backups.writeNightly(now: library.now()) }
            },
        ]
    }
}
