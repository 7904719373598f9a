import HTML
import HTTPServer
import SatchelBase
import SatchelKit

/// On this device, which only the browser can fill in, and the ways into the installed app.
enum DevicePage {
    static let routes =
        [
            Route("GET /device") {
                try await Page(title: t("On this device"), section: .device, content: placeholder).response(for: $0)
            },
            Route("GET /help/https") {
                try await Page(title: "HTTPS", section: .device, content: recipe(for: $0)).response(for: $0)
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

    private static func recipe(for context: UserContext) -> HTML {
        let address = WebAddress(context.client.origin)
        let host = address.host
        let port = address.hostAndPort?.firstMatch(of: /:(\d+)$/).map { String($0.1) } ?? "7373"
        let reason = t(
            """
            Browsers work offline, and give a position, only over HTTPS. Caddy can provide it on your own network, \
            with no domain and no account.
            """)
        let install = tHTML("On the server, run {command}.", ["command": "<code>sudo apt install caddy</code>"])
        let configure = tHTML(
            "Put this into {file}, and run {command}.",
            ["file": "<code>/etc/caddy/Caddyfile</code>", "command": "<code>sudo systemctl reload caddy</code>"])
        let restart = tHTML(
            "Start Satchel again with {setting}.", ["setting": "<code>SATCHEL_TRUSTED_PROXIES=127.0.0.1</code>"]
        )
        let trust = t("Copy this file to each device, and install it there as a trusted certificate authority.")
        let signIn = tHTML(
            "Open {address}, sign in, and add Satchel to the home screen.", ["address": "<b>https://\(host)</b>"])
        let alternative = tHTML(
            "{command} should work too, and needs no certificate on the devices. It has not been tried.",
            ["command": "<code>tailscale serve</code>"])
        return """
            <article class="recipe"><h1>\(t("Set up HTTPS"))</h1><p class="hint">\(reason)</p><ol>
            <li>\(install)</li>
            <li>\(configure)
            <pre>https://\(host) {\n    tls internal\n    reverse_proxy 127.0.0.1:\(port)\n}</pre></li>
            <li>\(restart)</li>
            <li>\(trust)
            <pre>/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt</pre></li>
            <li>\(signIn)</li></ol>
            <p class="quiet">\(alternative)</p>
            </article>
            """
    }
}
