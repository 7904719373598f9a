import HTML
import SatchelBase
import SatchelKit
import SatchelLibrary

/// What the owner sets for everyone.
struct LibrarySettingsCards {
    private static let update = Link.api("settings", method: "PATCH")

    let values: Settings.Values
    let overridden: [Setting: String]

    var services: [HTML] {
        let tilesAdvice = tHTML(
            "Each browser fetches the tiles that it shows, so their server learns where people look. With {none}, pins show on a blank map.",
            ["none": "<code>none</code>"])
        let usualCredit = t("© {project} contributors", ["project": "OpenStreetMap"])
        return [
            SettingsPage.card(
                t("Services"), id: "services",
                """
                \(form(.country, t("Apple Podcasts country"), "placeholder='US' maxlength='2' autocapitalize='characters'"))
                \(ServiceProfile.outside.compactMap(\.key).map(key))
                \(form(.gutendexURL, t("Gutendex server, for Project Gutenberg"), "type='url' placeholder='https://gutendex.com'"))
                """),
            SettingsPage.card(
                t("Map"), id: "map",
                """
                <p class="quiet">\(tilesAdvice)</p>
                \(form(.tileURL, t("Address of the tiles"), "autocapitalize='none' placeholder='https://tile.openstreetmap.org/{z}/{x}/{y}.png'"))
                \(form(.tileCredit, t("Credit on the map"), "placeholder='\(usualCredit)'"))
                """),
            SettingsPage.card(
                t("Address"), id: "address",
                """
                <p class="quiet">\(t("Private feeds and the instructions for apps use it. By default it is the address that Satchel was asked at."))</p>
                \(form(.publicURL, t("Address of this server"), "type='url' placeholder='https://satchel.example'"))
                """),
        ]
    }

    var storage: [HTML] {
        let flush = Button(t("Clear the artwork cache"), posts: .api("artwork", method: "DELETE"), notice: t("Cleared"))
        return [
            SettingsPage.card(
                t("Storage"), id: "storage",
                """
                <p class="quiet">\(t("Past the limit, played downloads are deleted first and then the oldest. Favorites never are."))</p>
                \(form(.storageLimitMB, t("Limit for downloads, in MB"), "type='number' min='1' placeholder='\(t("No limit"))'"))
                <div class="toolbar">\(flush.html())</div>
                """),
            SettingsPage.card(
                t("Backup"), id: "backup",
                """
                <p class="quiet">\(t("The server keeps a week of nightly backups of its database, on its own disk. This one also has the uploaded books and pictures, and every user's secrets: keep it somewhere else, and safe."))</p>
                <div class="toolbar"><a class="button" href="\(Link.api("backup"))" download>\(t("Download a backup"))</a></div>
                """),
        ]
    }

    func form(_ setting: Setting, _ label: String, _ attributes: HTML, extra: HTML = "") -> HTML {
        let field = HTML.field(
            label, name: setting.rawValue, value: setting.isSecret ? nil : values[setting], attributes)
        return form(setting, label, holding: "<div class='inline'>\(field)\(extra)</div>")
    }

    func toggle(_ setting: Setting, _ label: String) -> HTML {
        let menu = HTML.menu(
            name: setting.rawValue, [("false", t("Off")), ("true", t("On"))], selected: values[setting])
        return form(setting, label, holding: "<label>\(label)\(menu)</label>")
    }

    func keyForm(_ setting: Setting, of service: some MessageArgument) -> HTML {
        secretForm(
            setting, t("{service} key", ["service": service]), removal: t("Remove {service} key", ["service": service]),
            question: t("Remove the {service} key?", ["service": service]))
    }

    func secretForm(_ setting: Setting, _ label: String, removal: String, question: String) -> HTML {
        let isSet = values[setting] != nil
        let remove: HTML = """
            <button form="act" class="button" formaction="\(Self.update)" name="\(setting.rawValue)" value="" \
            aria-label="\(removal)" data-question="\(question)">\(t("Remove"))</button>
            """
        let placeholder = isSet ? t("Saved, and never shown") : t("Not set")
        return form(
            setting, label, "type='password' autocomplete='off' placeholder='\(placeholder)' required",
            extra: isSet ? remove : "")
    }

    private func form(_ setting: Setting, _ label: String, holding control: HTML) -> HTML {
        guard overridden[setting] == nil else {
            return
                "<p>\(label)<br><span class='quiet'>\(t("Set on the server by {variable}.", ["variable": setting.variable]))</span></p>"
        }
        return .form(to: Self.update, notice: t("Saved"), savesOnChange: true, control)
    }

    private func key(_ advice: KeyAdvice) -> HTML {
        let link = HTML.outsideLink(t("Get a free key"), to: advice.address)
        let steps = tHTML("{getKey}: {steps}.", ["getKey": "\(link)", "steps": "\(advice.steps.translated)"])
        return
            "\(keyForm(advice.setting, of: advice.service))\(if: values[advice.setting] == nil, "<p class='facts'>\(steps)</p>")"
    }
}
