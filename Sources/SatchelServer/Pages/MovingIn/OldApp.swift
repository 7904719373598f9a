import SatchelBase

/// An app that people move in from.
struct OldApp {
    /// What to offer below its steps.
    enum Way {
        case file, link, folder
    }

    let id: String
    let name: String
    let icon: String
    /// What comes, in a few words.
    let brings: String
    /// How to get the file out of it.
    let steps: [String]
    /// What cannot come, and what to do instead.
    var caveat: String?
    var way = Way.file

    static var groups: [(title: String, apps: [OldApp])] {
        [(t("Podcasts"), podcastApps), (t("Books and audiobooks"), bookApps), (t("Videos and places"), otherApps)]
    }

    private static var podcastApps: [OldApp] {
        let catchUp = t(
            "To catch up, open a show, tap ⋯ on the first episode that you have not heard, and choose “Mark all before this as played”."
        )
        return [
            OldApp(
                id: "overcast", name: "Overcast", icon: "play",
                brings: t("Shows, played, positions, stars and playlists"),
                steps: [
                    t("Sign in at overcast.fm, and open Account."), t("Under “Export Your Data”, choose “All data”."),
                ],
                caveat: t("Its export has no speeds or other settings.")),
            OldApp(
                id: "antennapod", name: "AntennaPod", icon: "play",
                brings: t("Shows, played, positions, stars, queue, tags and speeds"),
                steps: [
                    t("Open Settings, then “Backup & restore”."), t("Choose “Database export”, and save the file."),
                ],
                caveat: t("The passwords of private feeds come too. Folders on the phone do not.")),
            OldApp(
                id: "pocket-casts", name: "Pocket Casts", icon: "play", brings: t("Shows only"),
                steps: [t("Open Profile, then Settings."), t("Choose “Import & export OPML”, and save the file.")],
                caveat: t("Pocket Casts exports no played marks, positions or queue.") + " " + catchUp),
            OldApp(
                id: "apple-podcasts", name: "Apple Podcasts", icon: "play", brings: t("Shows only, one by one"),
                steps: [t("Open a show, and copy its link from the share menu."), t("Paste the link here.")],
                caveat: t("Apple Podcasts has no export, so played marks and positions cannot come.") + " " + catchUp,
                way: .link),
            OldApp(
                id: "opml", name: t("Another podcast app"), icon: "list", brings: t("Shows and their folders"),
                steps: [t("Look for “Export OPML” in its settings."), t("Save the file.")],
                caveat: t("An OPML file has no played marks or positions.") + " " + catchUp),
        ]
    }

    private static var bookApps: [OldApp] {
        [
            OldApp(
                id: "audiobookshelf", name: "Audiobookshelf", icon: "book",
                brings: t("Podcasts, progress and bookmarks"),
                steps: [
                    t("As its administrator, open Settings, then Backups."), t("Create a backup, and download it."),
                ],
                caveat: t(
                    "The books themselves come when the owner adds their folder here, before or after. Satchel keeps none of the backup's passwords or tokens."
                )),
            OldApp(
                id: "calibre", name: "Calibre", icon: "book", brings: t("Books, series, ratings and tags"),
                steps: [
                    t("Put the library's folder where this server can read it."),
                    t("As the owner, add that folder under Settings, Storage and backup. It is never changed."),
                ], way: .folder),
        ]
    }

    private static var otherApps: [OldApp] {
        [
            OldApp(
                id: "takeout", name: t("YouTube and Google Maps"), icon: "video",
                brings: t("Channels, saved places and reviews"),
                steps: [
                    t(
                        "At takeout.google.com, select YouTube's subscriptions, “Saved”, “Maps (your places)” and “My Maps”."
                    ),
                    t("Export them as a .zip file, and do not unpack it."),
                ], caveat: t("Google gives many saved places no position, so those are in the list but not on the map.")
            ),
            OldApp(
                id: "newpipe", name: "NewPipe", icon: "video", brings: t("YouTube channels"),
                steps: [t("Open the Subscriptions tab, then its menu."), t("Choose “Export to”, then “File”.")]),
            OldApp(
                id: "freetube", name: "FreeTube", icon: "video", brings: t("Channels, with profiles as tags"),
                steps: [t("Open Settings, then Data."), t("Choose “Export Subscriptions”, in any format.")]),
            OldApp(
                id: "organic-maps", name: "Organic Maps", icon: "pin", brings: t("Bookmarks, with lists as tags"),
                steps: [t("Open “Bookmarks and Tracks”."), t("Export one list, or all of them, as KMZ.")],
                caveat: t("Tracks do not come.")),
            OldApp(
                id: "swarm", name: "Swarm", icon: "pin", brings: t("Check-ins"),
                steps: [
                    t("In its privacy settings, ask for a download of your data."),
                    t("Save the ZIP file that you are sent."),
                ],
                caveat: t("Check-ins arrive as private ones, without their photos.")),
            OldApp(
                id: "spreadsheet", name: t("A spreadsheet or another map"), icon: "list",
                brings: t("Places, with their notes and ratings"),
                steps: [
                    t("Save a spreadsheet as CSV, with headings such as name, latitude and longitude."),
                    t("From a map, export GPX, KML or GeoJSON."),
                ]),
        ]
    }
}
