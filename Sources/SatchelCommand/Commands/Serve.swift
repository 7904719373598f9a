import CSystem
import Foundation
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelServer

extension Command {
    private static let listen = Option(name: "listen", value: "HOST:PORT", help: "Default: 127.0.0.1:7373")
    private static let https = Option(
        name: "https", value: "HOST:PORT", help: "Serve HTTPS too, such as at 0.0.0.0:7443")

    static let serve = Command(
        name: "serve", summary: "Run the web app, the API, and background refreshes and downloads",
        discussion: """
            Until the owner has a password, it prints a one-time link that sets one. To reach it from other devices,
            listen on 0.0.0.0:7373. Behind a reverse proxy, name the proxy in SATCHEL_TRUSTED_PROXIES.
            HTTPS uses the library's own authority, unless SATCHEL_TLS_CERTIFICATE and SATCHEL_TLS_KEY name files.
            SATCHEL_TLS_NAMES gives the names by which devices reach this computer.
            """,
        options: [listen, https]
    ) { context in
        let (host, port) = try endpoint(context.arguments[listen] ?? "127.0.0.1:7373", of: listen, in: context)
        let secureEndpoint = try context.arguments[https].map { try endpoint($0, of: https, in: context) }
        let proxies = try trustedProxies(in: context)
        let opensCheckins = try opensCheckins(in: context)
        let library = try await context.open().library
        let listener = try Listener(host: host, port: port)
        let log = ServerLog(terminal: context.terminal)
        let secureServer = try secureEndpoint.map { host, port in
            let source = try CertificateSource(for: library, in: context)
            return SecureServer(
                listener: try Listener(host: host, port: port), source: source,
                first: try source.identity(renewing: nil))
        }
        let secure = try SecureSetUp(listener, secureServer, names: context.tlsNames)
        // Without it, `satchel device` asks for the address.
        try? secure.addresses.store(at: library.folder.serverAddresses)
        let app = WebApp(
            library: library, trustedProxies: proxies, opensCheckins: opensCheckins, secure: secure, log: log.write)

        let shownHost = ["0.0.0.0": "localhost", "::": "localhost"][host] ?? (host.contains(":") ? "[\(host)]" : host)
        let origin = "http://\(shownHost):\(listener.port)"
        try context.terminal.print("Satchel is running at \(origin)")
        if let origin = secure.addresses.secureOrigin {
            try context.terminal.print(
                "To add a phone, open Settings › Devices or run 'satchel device'. HTTPS is at \(origin)")
        }
        for warning in try secureServer?.warnings(at: secure.addresses) ?? [] { context.terminal.note(warning) }
        if try await !library.users.ownerHasPassword() {
            try context.terminal.print("To begin, set the owner's password at \(origin)\(app.setUpPath)")
        }

        if opensCheckins {
            context.terminal.note(
                "SATCHEL_OPEN_CHECKINS is on: without signing in, anyone who can reach /api/checkins can read every shared check-in (who was where, and when) and can add check-ins under any name."
            )
        }
        raiseOpenFileLimit()
        defer { log.flush() }
        try await withThrowingDiscardingTaskGroup { group in
            group.addTask { try await HTTPServer(on: listener, handler: app.respond).run() }
            group.addTask { try await secureServer?.run(handler: app.respond, log: log.write) }
            group.addTask { await library.jobs.run { log.write("background work failed: \($0)") } }
            group.addTask {
                // glibc keeps what a refresh has freed, unless it is asked for it.
                while (try? await Task.sleep(for: .seconds(10))) != nil {
                    await library.releaseMemory()
                    malloc_trim(0)
                }
            }
        }
    }

    private static func endpoint(_ text: String, of option: Option, in context: Context) throws -> (
        host: String, port: UInt16
    ) {
        guard let match = text.wholeMatch(of: /\[?([^\[\]]*?)\]?:(\d+)/), let port = UInt16(match.2) else {
            throw context.arguments.error("--\(option.name) takes HOST:PORT, such as 0.0.0.0:7373, not '\(text)'")
        }
        return (String(match.1).nonEmpty ?? "0.0.0.0", port)
    }

    private static func opensCheckins(in context: Context) throws -> Bool {
        let value = context.variable("SATCHEL_OPEN_CHECKINS") ?? "0"
        guard ["0", "1"].contains(value) else { throw CommandError("SATCHEL_OPEN_CHECKINS takes 1 or 0") }
        return value == "1"
    }

    private static func trustedProxies(in context: Context) throws -> [IPRange] {
        try (context.variable("SATCHEL_TRUSTED_PROXIES") ?? "").split(separator: ",").map { entry in
            guard let range = IPRange(entry.trimmed) else {
                throw CommandError("SATCHEL_TRUSTED_PROXIES takes IP addresses or CIDR ranges, not '\(entry)'")
            }
            return range
        }
    }

    /// The usual soft limit of 1,024 is below the number of connections that the server accepts.
    private static func raiseOpenFileLimit() {
        var limit = rlimit()
        let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
        guard getrlimit(resource, &limit) == 0 else { return }
        limit.rlim_cur = max(limit.rlim_cur, min(limit.rlim_max, 16_384))
        setrlimit(resource, &limit)
    }
}
