import HTML
import HTTPServer
import SatchelBase

/// Gives a device the root of the library's own authority. It is open, since it comes before signing in.
enum TrustPage {
    static let link = Link("trust")
    private static let rootLink = Link("satchel.crt")

    static let routes: [Route] = [
        .open("GET \(link.path)", show),
        .open("GET \(rootLink.path)") { Response(type: "application/x-x509-ca-cert", bytes: try root(for: $0).der) },
    ]

    static func fingerprint(_ text: String) -> HTML { "<p class='fingerprint'><code>\(text)</code></p>" }

    private static func root(for context: RequestContext) throws -> (der: [UInt8], fingerprint: String) {
        guard let root = context.app.secure.root else {
            throw Problem(.notFound, Message("this server has no certificate authority of its own"))
        }
        return root
    }

    @Sendable private static func show(_ context: RequestContext) throws -> Response {
        let comparison = t(
            "Before you trust it, check that its SHA-256 fingerprint on this device is the one on the screen that showed the QR code."
        )
        let content: HTML = """
            <h1>\(t("Trust this server"))</h1>
            <p>\(t("Satchel works offline only over HTTPS, so this device has to trust its certificate. That covers this server and private addresses, and no other site."))</p>
            <p><a class="button primary" href="\(rootLink)">\(icon: "download")\(t("Download the certificate"))</a></p>
            <p>\(comparison)</p>\(fingerprint(try root(for: context).fingerprint))
            \(each: systems(firstFor: context.request), instructions)
            <p>\(t("Then scan the second QR code, or sign in with your password."))</p>
            <p><a class="button" href="\(context.app.secure.addresses.secureOrigin)/">\(t("Open Satchel"))</a></p>
            """
        return Page(title: t("Trust this server"), content: "<article class='recipe'>\(content)</article>").bareResponse
    }

    private static func instructions(_ system: (name: String, steps: [String])) -> HTML {
        "<h2>\(system.name)</h2><ol>\(each: system.steps, { "<li>\($0)</li>" })</ol>"
    }

    private static func systems(firstFor request: Request) -> [(name: String, steps: [String])] {
        let apple = [
            t("Download it in Safari, and allow the profile."),
            t("In Settings, tap Profile Downloaded. More Details shows the fingerprint. Then tap Install."),
            t("In Settings, open General, About, Certificate Trust Settings, and turn on full trust for Satchel."),
        ]
        let android = [
            t("Download it."),
            t("In Settings, search for “CA certificate”, and choose the file satchel.crt."),
            t("Trusted credentials, under User, shows the fingerprint."),
        ]
        let computer = [
            t("Download it, and import it as an authority in the certificate settings of the browser or the system.")
        ]
        let phones = [(t("iPhone and iPad"), apple), (t("Android"), android)]
        let isAndroid = request.headers["user-agent"]?.contains("Android") == true
        return (isAndroid ? phones.reversed() : phones) + [(t("A computer"), computer)]
    }
}
