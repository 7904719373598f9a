import HTTPServer

extension Request {
    /// Each browser names those that it descends from too, so the particular come first.
    private static let browsers: KeyValuePairs = [
        "Edg": "Edge", "SamsungBrowser": "Samsung Internet", "Firefox": "Firefox", "FxiOS": "Firefox",
        "CriOS": "Chrome",
        "Chrome": "Chrome", "Safari": "Safari",
    ]
    private static let systems: KeyValuePairs = [
        "iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Macintosh": "Mac", "Windows": "Windows",
        "CrOS": "ChromeOS", "Linux": "Linux",
    ]

    /// Such as `Safari, iPhone`. Empty if it says neither.
    var deviceName: String {
        let agent = headers["user-agent"] ?? ""
        return [Self.browsers, Self.systems].compactMap { names in names.first { agent.contains($0.key) }?.value }
            .joined(separator: ", ")
    }
}
