import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// A user's signed-in devices, and the QR codes that add one.
enum DevicesPage {
    private static let topic = SettingsPage.Topic.devices

    static let routes: [Route] = [
        Route("POST \(topic.link.path)") { context in
            let content = SettingsPage.page(of: topic, try await invitation(context))
            return try await Page(title: topic.entry.title, section: .settings, content: content).response(for: context)
        },
        Route("GET /api/v1/devices") { try .json(await $0.library.devices.all(seenBy: $0.grant)) },
        Route("POST /api/v1/devices") { try .json(["url": await signInURL($0)], status: 201) },
        Route("DELETE /api/v1/devices/{id}") { context in
            try await context.library.devices.signOut(context.parameter, of: context.user)
            return .done
        },
    ]

    static func cards(_ context: UserContext) async throws -> [HTML] {
        let entries = try await context.library.devices.all(seenBy: context.grant).map(entry)
        let add = HTML.form(
            to: topic.link, "<button class='button primary'>\(icon: "plus")\(t("Add a device"))</button>")
        return [
            "<div class='toolbar'>\(add)</div>",
            SettingsPage.card(t("Signed in"), id: "devices", "<ul>\(entries)</ul>"),
        ]
    }

    private static func entry(_ device: Device) -> HTML {
        let name = device.name ?? t("A browser")
        let signOut = Button(
            t("Sign out"), posts: .api("devices", String(device.id), method: "DELETE"), notice: t("Signed out"),
            question: t("Sign out {name}? What it keeps offline stays on it.", ["name": name]))
        let facts = HTML.facts(
            tHTML("Signed in: {day}", ["day": "\(day: device.signedIn)"]),
            device.lastUsed.map { tHTML("Last used: {day}", ["day": "\(day: $0)"]) })
        let action: HTML = device.current ? "<span class='state'>\(t("This device"))</span>" : signOut.html()
        return
            "<li class='inline' data-key='\(device.id)'><p><b>\(name)</b><br><small>\(facts)</small></p>\(action)</li>"
    }

    /// An address that has worked for this browser is best, unless it works only on this computer or is not HTTPS.
    static func origin(for context: UserContext) async throws -> String {
        let own = try await context.base.publicOrigin
        let addresses = context.app.secure.addresses
        let isLocal = ServerAddresses.isForThisComputerAlone(own)
        if own.hasPrefix("https:"), !isLocal { return own }
        return addresses.secureOrigin ?? (isLocal ? addresses.plainOrigin : nil) ?? own
    }

    private static func signInURL(_ context: UserContext) async throws -> String {
        let code = try await context.library.devices.makeLinkCode(for: context.user)
        return ServerAddresses.signInURL(at: try await origin(for: context), code: code)
    }

    private static func invitation(_ context: UserContext) async throws -> HTML {
        let url = try await signInURL(context)
        let trust = trustCard(context.app.secure)
        let promise = t(
            "This link signs one device in as {name}, within {duration}. Do not show it to anyone else.",
            ["name": context.user.name, "duration": Devices.linkLifetime])
        let signIn = SettingsPage.card(
            trust == nil ? t("Sign in") : t("Then sign in"), id: "join", "<p>\(promise)</p>\(code(for: url))")
        return "\(warning(about: url))\(trust)\(signIn)"
    }

    /// Nil unless the server's certificate is from the library's own authority.
    static func trustCard(_ secure: SecureSetUp) -> HTML? {
        secure.addresses.trustURL.map { trustURL in
            SettingsPage.card(
                t("First, trust this server"), id: "trust",
                """
                <p>\(t("Scan this with the new device, on the same network, and follow its steps."))</p>
                \(if: secure.addresses.plainOrigin == nil, "<p class='quiet'>\(t("Its browser warns you this once, because it does not trust the server yet."))</p>")
                \(code(for: trustURL))<p>\(t("The device must show this fingerprint:"))</p>\(TrustPage.fingerprint(secure.root?.fingerprint ?? ""))
                """)
        }
    }

    /// Nil if another device can be expected to reach the address.
    static func warning(about url: String) -> HTML? {
        ServerAddresses.obstacle(at: url).map { obstacle in
            """
            <p class="banner">\(icon: "alert")<span>\(obstacle.translated) <a href="\(DevicePage.httpsHelp)">\(t("See what to do"))</a></span></p>
            """
        }
    }

    static func code(for url: String) -> HTML {
        """
        \(QRCode(url)?.svg(label: t("QR code")))<div><p class="fingerprint"><code data-copied>\(url)</code></p>
        <button type="button" class="button needs-script" data-copy>\(t("Copy"))</button></div>
        """
    }
}
