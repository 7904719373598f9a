import Foundation
import SQLite
import SatchelBase
import SatchelKit

/// Something that the owner sets for the whole library.
package enum Setting: String, CaseIterable, Sendable, SQLConvertible {
    case country, storageLimitMB, youtubeKey, unsplashKey, gutendexURL, tileURL, tileCredit, publicURL
    case speechURL, speechModel, speechKey, transcribeQueue, transcribeFavorites
    case oidcIssuer, oidcClientID, oidcClientSecret, oidcAddsUsers

    /// The environment variable that overrides it.
    package var variable: String {
        switch self {
        case .country: "SATCHEL_COUNTRY"
        case .storageLimitMB: "SATCHEL_STORAGE_LIMIT_MB"
        case .youtubeKey: "SATCHEL_YOUTUBE_KEY"
        case .unsplashKey: "SATCHEL_UNSPLASH_KEY"
        case .gutendexURL: "SATCHEL_GUTENDEX_URL"
        case .publicURL: "SATCHEL_PUBLIC_URL"
        case .tileURL: "SATCHEL_TILE_URL"
        case .tileCredit: "SATCHEL_TILE_CREDIT"
        case .speechURL: "SATCHEL_SPEECH_URL"
        case .speechModel: "SATCHEL_SPEECH_MODEL"
        case .speechKey: "SATCHEL_SPEECH_KEY"
        case .transcribeQueue: "SATCHEL_TRANSCRIBE_QUEUE"
        case .transcribeFavorites: "SATCHEL_TRANSCRIBE_FAVORITES"
        case .oidcIssuer: "SATCHEL_OIDC_ISSUER"
        case .oidcClientID: "SATCHEL_OIDC_CLIENT_ID"
        case .oidcClientSecret: "SATCHEL_OIDC_CLIENT_SECRET"
        case .oidcAddsUsers: "SATCHEL_OIDC_ADDS_USERS"
        }
    }

    /// A secret can be set but is never shown.
    package var isSecret: Bool { [.youtubeKey, .unsplashKey, .speechKey, .oidcClientSecret].contains(self) }

    /// The value as it is stored. Throws if it makes no sense.
    ///
    /// - Parameter label: What the error calls the setting.
    package func validated(_ text: String, calling label: String) throws -> String {
        guard let value = normalized(text) else { throw LibraryError.invalid(rule(calling: label)) }
        return value
    }

    private func normalized(_ text: String) -> String? {
        switch self {
        case .country: ApplePodcasts.Country(text)?.code
        case .storageLimitMB: UInt32(text).flatMap { $0 > 0 ? String($0) : nil }
        case .gutendexURL, .speechURL, .oidcIssuer:
            WebAddress(text).isHTTP && WebAddress(text).userInfo == nil && URL(string: text) != nil ? text : nil
        case .tileURL: text == "none" || MapTiles(text) != nil ? text : nil
        case .publicURL: text.wholeMatch(of: /(https?:\/\/[A-Za-z0-9.:\[\]_-]+)\/?/).map { String($0.1) }
        case .speechModel: text.count <= 1000 && !text.contains(where: \.isNewline) ? text : nil
        case .speechKey, .oidcClientID, .oidcClientSecret: text.wholeMatch(of: /[!-~]{1,1000}/).map { _ in text }
        case .transcribeQueue, .transcribeFavorites, .oidcAddsUsers: ["true", "false"].contains(text) ? text : nil
        case .tileCredit: text.count <= 200 ? text : nil
        case .youtubeKey, .unsplashKey: text.escapedForURL == text && text.count <= 200 ? text : nil
        }
    }

    private func rule(calling name: String) -> Message {
        switch self {
        case .country: Message("{name} takes two letters, such as US or DE", ["name": name])
        case .storageLimitMB: Message("{name} takes a whole number from {min} up", ["name": name, "min": 1])
        case .speechModel: Message("{name} takes a name or a path, on one line", ["name": name])
        case .speechKey, .oidcClientID, .oidcClientSecret: Message("{name} takes no spaces or accents", ["name": name])
        case .transcribeQueue, .transcribeFavorites, .oidcAddsUsers:
            Message("{name} takes true or false", ["name": name])
        case .gutendexURL, .speechURL, .oidcIssuer:
            Message("{name} takes an http or https address with no password", ["name": name])
        case .tileURL:
            Message(
                "{name} takes none, or an http or https address with {z}, {x} and {y} in it",
                ["name": name, "z": "{z}", "x": "{x}", "y": "{y}"])
        case .publicURL: Message("{name} takes an http or https address with no path", ["name": name])
        case .tileCredit: Message("{name} takes at most 200 characters", ["name": name])
        case .youtubeKey, .unsplashKey: Message("{name} takes only letters, digits, - and _", ["name": name])
        }
    }
}

package struct Settings: Sendable {
    /// The settings in force.
    package struct Values: Sendable {
        fileprivate let values: [Setting: String]

        package subscript(setting: Setting) -> String? { values[setting] }

        package var country: ApplePodcasts.Country { self[.country].flatMap { .init($0) } ?? .unitedStates }
        /// Nil if the map is to have none.
        package var tiles: MapTiles? { self[.tileURL].map(MapTiles.init) ?? .standard }
        /// In bytes; nil for no limit.
        package var storageLimit: Int? { self[.storageLimitMB].flatMap { UInt32($0) }.map { Int($0) * 1_000_000 } }
    }

    let library: Library

    package func current() async throws -> Values {
        let stored = try await library.database.read { db in
            try db.all("SELECT name, value FROM setting") { (try $0.next(Setting.self), try $0.next(String.self)) }
        }
        return Values(values: library.overriddenSettings.merging(stored) { override, _ in override })
    }

    /// Tries each new key at its service, and throws for the first that does not work.
    package func testKeys(among values: [Setting: String]) async throws {
        for setting in ServiceProfile.outside.compactMap(\.key?.setting)
        where library.overriddenSettings[setting] == nil {
            guard let text = values[setting]?.trimmed.nonEmpty else { continue }
            let key = try setting.validated(text, calling: setting.rawValue)
            try await Services(library: library, settings: Values(values: [setting: key])).testKey(setting)
        }
    }

    /// Stores all of the values or none. A blank one returns its setting to the default.
    package func update(_ values: [Setting: String]) async throws {
        try await library.database.write { db in
            for (setting, text) in values {
                guard library.overriddenSettings[setting] == nil else {
                    throw LibraryError.invalid(
                        Message(
                            "{name} is set by {variable}; change it there",
                            ["name": setting.rawValue, "variable": setting.variable]))
                }
                try db.run("DELETE FROM setting WHERE name = \(setting)")
                guard let text = text.trimmed.nonEmpty else { continue }
                let value = try setting.validated(text, calling: setting.rawValue)
                try db.run("INSERT INTO setting VALUES (\(setting), \(value))")
            }
        }
    }
}
