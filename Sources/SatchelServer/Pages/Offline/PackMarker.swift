import HTTPServer

/// A cookie that says that a device keeps something offline, by which the app notices that its storage was cleared.
///
/// The server sets it, and hides it from scripts, because Safari deletes a script's cookies along with the storage.
enum PackMarker {
    /// An app that Safari has installed gets a copy of the browser's cookies, but none of its storage.
    private enum Storage: String, CaseIterable {
        case browser, installed
    }

    private static let cookieName = "satchel_packed"
    /// The most that browsers allow.
    private static let lifetimeInDays = 400

    static let routes = [
        Route("GET /device/marker") { context in
            // Version 0.1.0 set it to "1" from script.
            let storage = context.request.cookie(cookieName).map { Storage(rawValue: $0) ?? .browser }
            return try .json(["storage": storage?.rawValue])
        },
        Route("PUT /device/marker") { context in
            let storage: Storage = try context.query.choice("storage") ?? .browser
            return response(setting: storage.rawValue, days: lifetimeInDays, for: context)
        },
        Route("DELETE /device/marker") { response(setting: "", days: 0, for: $0) },
    ]

    private static func response(setting value: String, days: Int, for context: UserContext) -> Response {
        let cookie = "\(cookieName)=\(value); Path=/; Max-Age=\(days * 86_400); HttpOnly; SameSite=Strict"
        return Response.done.setting("Set-Cookie", context.client.usesHTTPS ? cookie + "; Secure" : cookie)
    }
}
