import Foundation
import SQLite
import SatchelBase
import SatchelKit

/// One library on disk and everything that can be done with it. Several processes may have it open at once.
package struct Library: Sendable {
    package let folder: LibraryFolder
    package let client: HTTPClient
    /// Makes a client that may reach private addresses, for a server that the owner has named. By default, `client`.
    package var makeTrustedClient: (@Sendable () -> HTTPClient)?
    /// Downloads and uploads stop rather than leave less than this many bytes free.
    package var diskReserve = 200_000_000
    /// How long a media server may stay silent before the download is tried again.
    package var downloadIdleTimeout = Duration.seconds(15)
    package var retryPolicy = RetryPolicy()
    /// Values from the environment, which beat the stored ones.
    package var overriddenSettings: [Setting: String] = [:]

    let database: Database
    let searchIndex: SearchIndex
    /// Held in common with every other process that has the library open, which keeps a restore out.
    private let lock: File
    let images: ImageCache
    let recentSearches = RecentSearches()
    let folderScans = ScanCount()
    package let now: @Sendable () -> Date

    /// Opens the library in `path`, creating it or bringing its schema up to date as needed.
    ///
    /// - Parameter willUpgrade: Called before an upgrade, which takes most of a minute in a very large library.
    package init(
        path: String, client: HTTPClient, now: @escaping @Sendable () -> Date = { Date() }, willUpgrade: () -> Void = {}
    ) throws {
        folder = try LibraryFolder(creating: path)
        lock = try File(folder.root)
        try lock.lock(isShared: true)
        self.client = client
        self.now = now
        images = ImageCache(client: client, folder: URL(filePath: folder.artwork), byteLimit: Artwork.cacheLimit)
        do {
            database = try Database(path: folder.database, migrations: Schema.migrations) { [folder] migrate in
                // One process at a time, or a backup could be of a library that another has half migrated.
                try File.createFolder(folder.backups)
                let turn = try File(folder.backups)
                defer { withExtendedLifetime(turn) {} }
                try turn.lock(isShared: false)
                let version = try DatabaseFile(path: folder.database).version
                if (1..<Schema.migrations.count).contains(version) {
                    willUpgrade()
                    try Backups(folder: folder, now: now).writeBeforeMigrating(from: version)
                }
                try migrate()
            }
        } catch let error as Migration.NewerSchema {
            throw LibraryError.newerLibrary(path: folder.database, found: error.found, supported: error.supported)
        }
        searchIndex = SearchIndex(database: database)
    }

    package func releaseMemory() async { await database.releaseMemory() }

    package var users: Users { Users(library: self) }
    package var backups: Backups { Backups(folder: folder, now: now) }
    package var doctor: Doctor { Doctor(library: self) }
    package var tokens: Tokens { Tokens(library: self) }
    package var devices: Devices { Devices(library: self) }
    package var profiles: Profiles { Profiles(library: self) }
    package var invitations: Invitations { Invitations(library: self) }
    package var signOn: SignOn { SignOn(library: self) }
    package var settings: Settings { Settings(library: self) }
    package var artwork: Artwork { Artwork(library: self) }
    package var housekeeping: Housekeeping { Housekeeping(library: self) }
    package var folders: Folders { Folders(library: self) }
    package var bookIndexer: BookIndexer { BookIndexer(library: self) }
    package var audiobookProber: AudiobookProber { AudiobookProber(library: self) }
    var townNaming: TownNaming { TownNaming(library: self) }
    var facetIndex: FacetIndex { FacetIndex(library: self) }
    package var listeningHistory: ListeningHistory { ListeningHistory(library: self) }
    package var samples: Samples { Samples(library: self) }
    package var videoUpkeep: VideoUpkeep { VideoUpkeep(library: self) }
    package var speech: Speech { Speech(library: self) }
    package var jobs: Jobs { Jobs(library: self) }

    package func items(of user: User) -> Items { Items(library: self, user: user) }
    package func changes(of user: User) -> Changes { Changes(library: self, user: user) }
    package func subscriptions(of user: User) -> Subscriptions { Subscriptions(library: self, user: user) }
    package func downloads(of user: User) -> Downloads { Downloads(library: self, user: user) }
    package func playback(for user: User) -> Playback { Playback(library: self, user: user) }
    package func transcripts(for user: User) -> Transcripts { Transcripts(library: self, user: user) }
    package func pairs(of user: User) -> Pairs { Pairs(library: self, user: user) }
    package func playlists(of user: User) -> Playlists { Playlists(library: self, user: user) }
    package func history(of user: User) -> History { History(library: self, user: user) }
    package func books(of user: User) -> Books { Books(library: self, user: user) }
    package func shelves(of user: User) -> Shelves { Shelves(library: self, user: user) }
    package func koreaderSync(for user: User) -> KOReaderSync { KOReaderSync(library: self, user: user) }
    package func shares(of user: User) -> Shares { Shares(library: self, user: user) }
    package func notes(of user: User) -> Notes { Notes(library: self, user: user) }
    package func places(of user: User) -> Places { Places(library: self, user: user) }
    package func checkinService(for user: User?) -> CheckinService { CheckinService(library: self, user: user) }
    package func remoteCheckins(at server: WebAddress, token: String?, for user: User) -> RemoteCheckins {
        RemoteCheckins(
            library: self, user: user,
            client: CheckinsClient(server, token: token, client: client, retryPolicy: retryPolicy))
    }
    package func bookshelf(of user: User) -> Bookshelf { Bookshelf(library: self, user: user) }
    package func subscriptionSync(for grant: Grant) -> SubscriptionSync {
        SubscriptionSync(library: self, grant: grant)
    }
    package func episodeSync(for grant: Grant) -> EpisodeSync { EpisodeSync(library: self, grant: grant) }
    package func privateFeed(for grant: Grant) -> PrivateFeed { PrivateFeed(library: self, grant: grant) }
    package func pictures(of user: User) -> Pictures { Pictures(library: self, user: user) }
    package func activity(of user: User) -> Activity { Activity(library: self, user: user) }
    package func importer(for user: User) async throws -> Importer {
        Importer(library: self, user: user, services: try await services())
    }
    package func finder(for user: User) async throws -> Finder {
        Finder(items: items(of: user), outside: try await services())
    }
    package func services() async throws -> Services { Services(library: self, settings: try await settings.current()) }
    package func exporter(for user: User) -> Exporter { Exporter(library: self, user: user) }
}
