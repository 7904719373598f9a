import HTML
import HTTPServer
import SatchelBase
import SatchelKit

/// On this device, which only the browser can fill in, and the ways into the installed app.
enum DevicePage {
    static let httpsHelp = Link("help", "https")

    static let routes =
        [
            Route("GET /device") {
                try await Page(title: t("On this device"), section: .device, content: placeholder).response(for: $0)
            },
            Route("GET \(httpsHelp.path)") {
                try await Page(title: "HTTPS", section: .device, content: missingStep(for: $0)).response(for: $0)
            },
            Route("GET /share", share),
        ] + PackMarker.routes

    static var placeholder: HTML {
        "<div data-undrawn><noscript><p class='hint'>\(t("This needs JavaScript."))</p></noscript></div>"
    }

    /// Script shows it where the browser can keep things.
    ///
    /// - Parameter subject: `item:` and an id, or `tag:` and a name.
    static func keepButton(_ subject: String, isPlayed: Bool = false) -> HTML {
        """
        <button type="button" class="button keep" data-pack="\(subject)"\(if: isPlayed, " data-played")>\
        \(icon: "device")\(icon: "check")\(t("Keep on this device"))</button>
        """
    }

    /// Apps put a shared link into any of the three fields, often inside a sentence. Adding it takes one more press.
    @Sendable private static func share(_ context: UserContext) -> Response {
        let texts = ["url", "text", "title"].compactMap { context.query[$0] }
        let link = texts.flatMap { $0.split(whereSeparator: \.isWhitespace) }.first { WebAddress(String($0)).isHTTP }
        return .redirect(to: Link.search.with("q", link.map(String.init) ?? texts.first).text)
    }

    /// What stands between this device and HTTPS: the server's own set-up, or only the device's.
    private static func missingStep(for context: UserContext) -> HTML {
        let addresses = context.app.secure.addresses
        let trust: HTML = "<a href='\(TrustPage.link)' target='_self'>\(t("Have this device trust the server"))</a>"
        let steps: [HTML?] =
            if let origin = addresses.secureOrigin {
                [
                    addresses.hasOwnAuthority ? trust : nil,
                    tHTML(
                        "Open {address}, sign in, and add Satchel to the home screen.",
                        ["address": "<a href='\(origin)/'>\(origin)</a>"]),
                ]
            } else {
                [
                    tHTML(
                        "On the server, start Satchel with {command}, or give it the option {option}.",
                        ["command": "<code>make run HTTPS=1</code>", "option": "<code>--https 0.0.0.0:7443</code>"]),
                    .text(t("In Settings, choose Devices and then Add a device, and scan its codes with the phone.")),
                ]
            }
        return """
            <article class="recipe"><h1>\(t("Set up HTTPS"))</h1>
            <p class="hint">\(t("Browsers work offline, and give a position, only over HTTPS that they trust."))</p>
            <ol>\(each: steps.compactMap(\.self), { "<li>\($0)</li>" })</ol></article>
            """
    }
}
