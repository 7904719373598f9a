import Foundation
import SatchelBase
import SatchelCurl
import SatchelKit
import SatchelLibrary
import SatchelModel

/// Some parts of a command failed. What succeeded has been kept and printed.
struct PartialFailure: Error {
    let failures: [Failure]

    static func check(_ failures: [Failure]) throws {
        if !failures.isEmpty { throw PartialFailure(failures: failures) }
    }
}

/// What a command runs with. This is the one place that turns the environment into settings.
struct Context: Sendable {
    let arguments: Arguments
    let environment: [String: String]
    let terminal: Terminal

    var wantsJSON: Bool { arguments.has(.json) }

    /// - Parameter isTrusted: Whether it may reach any private address. That is only for a server that the owner has named.
    func makeClient(isTrusted: Bool = false) -> HTTPClient {
        var environment = environment
        if isTrusted { environment["SATCHEL_ALLOW_HOSTS"] = "0.0.0.0/0,::/0" }
        return HTTPClient(
            transport: CurlTransport(environment: environment),
            userAgent: variable("SATCHEL_USER_AGENT") ?? "Satchel/\(Satchel.version) (self-hosted podcast library)")
    }

    /// Opens the library, and finds the user for whom the command acts.
    func open() async throws -> (library: Library, user: User) {
        let settings = try overriddenSettings()
        let announce = { terminal.note("Backing up and upgrading the library. A large one takes a few minutes.") }
        var library = try Library(path: home, client: makeClient(), willUpgrade: announce)
        library.overriddenSettings = settings
        library.makeTrustedClient = { makeClient(isTrusted: true) }
        if let text = variable("SATCHEL_DISK_RESERVE_MB") {
            guard let megabytes = UInt32(text) else {
                throw CommandError("SATCHEL_DISK_RESERVE_MB must be a whole number")
            }
            library.diskReserve = Int(megabytes) * 1_000_000
        }
        // A library on a disk that cannot be written can still be read.
        do { try await library.samples.followLibrary() } catch  where error.isStorageTrouble {}
        guard let name = arguments[.user] else { return (library, .owner) }
        return (library, try await library.users.named(name))
    }

    private func overriddenSettings() throws -> [Setting: String] {
        var values: [Setting: String] = [:]
        for setting in Setting.allCases {
            values[setting] = try variable(setting.variable).map {
                try setting.validated($0.trimmed, calling: setting.variable)
            }
        }
        if let code = arguments[.country] {
            do { values[.country] = try Setting.country.validated(code, calling: "--country") } catch {
                throw arguments.error("\(error)")
            }
        }
        return values
    }

    /// Runs `body` for each operand. One that fails does not stop the rest.
    func eachOperand<Value>(_ body: (String) async throws -> Value) async -> (values: [Value], failures: [Failure]) {
        var (values, failures) = ([Value](), [Failure]())
        for operand in arguments.operands.withoutRepeats() {
            do { values.append(try await body(operand)) } catch { failures.append(Failure(error)) }
        }
        return (values, failures)
    }

    /// Prints items as JSON or as a table; `empty` is what a person is told when there are none.
    func print(_ items: [AnyItem], empty: String? = nil) throws {
        if wantsJSON { return try terminal.print(json: items) }
        if let empty, items.isEmpty { terminal.note(empty) }
        try terminal.print(ItemTable.table(of: items))
    }

    func print(_ items: [LibraryItem], empty: String? = nil) throws {
        try print(items.map(AnyItem.kept), empty: empty)
    }

    func print(one item: AnyItem) throws {
        try wantsJSON ? terminal.print(json: item) : print([item])
    }

    var home: String {
        variable("SATCHEL_HOME")
            ?? (variable("XDG_DATA_HOME") ?? (variable("HOME") ?? NSHomeDirectory()) + "/.local/share") + "/satchel"
    }

    /// Empty means unset.
    func variable(_ name: String) -> String? {
        environment[name]?.nonEmpty
    }
}
