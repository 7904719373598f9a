import HTML
import SatchelLibrary

/// What the owner sets for everyone.
struct LibrarySettingsCards {
    private static let update = Link.api("settings", method: "PATCH")

    let values: Settings.Values
    let overridden: [Setting: String]

    var all: [HTML] {
        let flush = Button("Clear the artwork cache", posts: .api("artwork", method: "DELETE"), notice: "Cleared")
        return [
            SettingsPage.card(
                "Services", id: "services",
                """
                \(form(.country, "Apple Podcasts country", "placeholder='US' maxlength='2' autocapitalize='characters'"))
                \(key(VideoService.keyAdvice))\(key(PhotoService.keyAdvice))
                \(form(.gutendexURL, "Gutendex server, for Project Gutenberg", "type='url' placeholder='https://gutendex.com'"))
                """),
            SettingsPage.card(
                "Map", id: "map",
                """
                <p class="quiet">Each browser fetches the tiles that it shows, so their server learns where people look. With <code>none</code>, pins show on a blank map.</p>
                \(form(.tileURL, "Address of the tiles", "autocapitalize='none' placeholder='https://tile.openstreetmap.org/{z}/{x}/{y}.png'"))
                \(form(.tileCredit, "Credit on the map", "placeholder='© OpenStreetMap contributors'"))
                """),
            SettingsPage.card(
                "Backup", id: "backup",
                """
                <p class="quiet">The server keeps a week of nightly backups of its database, on its own disk. This one also has the uploaded books and pictures, and every user's secrets: keep it somewhere else, and safe.</p>
                <div class="toolbar"><a class="button" href="\(Link.api("backup"))" download>Download a backup</a></div>
                """),
            SettingsPage.card(
                "Address", id: "address",
                """
                <p class="quiet">Private feeds and the instructions for apps use it. By default it is the address that Satchel was asked at.</p>
                \(form(.publicURL, "Address of this server", "type='url' placeholder='https://satchel.example'"))
                """),
            SettingsPage.card(
                "Storage", id: "storage",
                """
                <p class="quiet">Past the limit, played downloads are deleted first and then the oldest. Favorites never are.</p>
                \(form(.storageLimitMB, "Limit for downloads, in MB", "type='number' min='1' placeholder='No limit'"))
                <div class="toolbar">\(flush.html())</div>
                """),
        ]
    }

    private func form(_ setting: Setting, _ label: String, _ attributes: HTML, extra: HTML = "") -> HTML {
        guard overridden[setting] == nil else {
            return "<p>\(label)<br><span class='quiet'>Set on the server by \(setting.variable).</span></p>"
        }
        let field = HTML.field(
            label, name: setting.rawValue, value: setting.isSecret ? nil : values[setting], attributes)
        return .form(
            to: Self.update, notice: "Saved",
            "<div class='inline'>\(field)<button class='button' aria-label='Save \(label)'>Save</button>\(extra)</div>")
    }

    private func key(_ advice: KeyAdvice) -> HTML {
        let (setting, label) = (advice.setting, advice.service + " key")
        let isSet = values[setting] != nil
        let remove: HTML = """
            <button form="act" class="button" formaction="\(Self.update)" name="\(setting.rawValue)" value="" \
            aria-label="Remove \(label)" data-question="Remove the \(label)?">Remove</button>
            """
        let placeholder = isSet ? "Saved, and never shown" : "Not set"
        let field = form(
            setting, label, "type='password' autocomplete='off' placeholder='\(placeholder)' required",
            extra: isSet ? remove : "")
        let link = HTML.outsideLink("Get a free key", to: advice.address)
        return "\(field)\(if: !isSet, "<p class='facts'>\(link): \(advice.steps).</p>")"
    }
}
