import Foundation
import SatchelBase
import SatchelLibrary
import SatchelServer

extension Option {
    static let origin = Option(name: "at", value: "URL", help: "The server's address (default: where it last ran)")
}

extension Command {
    static let certificate = Command(
        name: "certificate", summary: "Print the root of the library's own certificate authority",
        discussion: "A device that trusts it trusts 'satchel serve --https'. It is made if there is none."
    ) { context in
        let root = try Authority(of: try await context.open().library, covering: context.tlsNames).certificate
        if context.wantsJSON {
            return try context.terminal.print(json: ["pem": root.pem, "fingerprint": root.fingerprint])
        }
        try context.terminal.print(root.pem.trimmed)
        context.terminal.note("SHA-256: \(try root.fingerprint)")
    }

    static let device = Command(
        name: "device", summary: "Show the QR codes that add a phone",
        discussion: "Run it while the server does. Its sign-in link works once, for ten minutes.", options: [.origin]
    ) { context in
        let (library, user) = try await context.open()
        let origin = try await context.origin(of: library)
        let url = ServerAddresses.signInURL(at: origin, code: try await library.devices.makeLinkCode(for: user))
        let trust = try library.trustStep()
        if context.wantsJSON {
            return try context.terminal.print(
                json: ["url": url, "trustURL": trust?.url, "fingerprint": trust?.fingerprint].compactMapValues(\.self))
        }
        if let trust {
            try context.terminal.print("First scan this, and follow its steps to trust the server:")
            try context.terminal.print(link: trust.url)
            try context.terminal.print("The phone must show this fingerprint:\n\(trust.fingerprint)\n")
        }
        try context.terminal.print("Scan this to sign in as \(user.name). It works once, for ten minutes:")
        try context.terminal.print(link: url)
        if let obstacle = ServerAddresses.obstacle(at: url) { context.terminal.note(obstacle.description) }
    }
}

extension Context {
    /// Where another device finds the server.
    func origin(of library: Library) async throws -> String {
        let stored = library.lastServerAddresses
        let given = try arguments[.origin].map { try Setting.publicURL.validated($0, calling: "--at") }
        let named = try await library.settings.current()[.publicURL]
        guard let origin = given ?? stored?.secureOrigin ?? named ?? stored?.plainOrigin else {
            throw CommandError(
                "no other device can reach the server; run 'satchel serve --https 0.0.0.0:7443', or give --at")
        }
        return origin
    }
}

extension Library {
    /// Where a new device gets the root, and what it must see there. Nil unless the server used its own authority.
    func trustStep() throws -> (url: String, fingerprint: String)? {
        guard let url = lastServerAddresses?.trustURL else { return nil }
        return (url, try Authority(of: self, covering: []).certificate.fingerprint)
    }

    fileprivate var lastServerAddresses: ServerAddresses? {
        try? JSONDecoder().decode(ServerAddresses.self, from: Data(contentsOf: URL(filePath: folder.serverAddresses)))
    }
}

extension Terminal {
    /// With its QR code for a person. Each line holds two rows, in black on white whatever the terminal's own colours.
    func print(link: String) throws {
        let rows = output.isInteractive ? QRCode(link)?.rows ?? [] : []
        for top in stride(from: 0, to: rows.count, by: 2) {
            let blocks = zip(rows[top], rows[min(top + 1, rows.count - 1)]).map { upper, lower in
                upper ? (lower ? "█" : "▀") : (lower ? "▄" : " ")
            }
            try print("\u{1B}[30;107m\(blocks.joined())\u{1B}[0m")
        }
        try print(link)
    }
}
