import SatchelBase
import SatchelModel

/// The position in a link to a map.
enum MapLink {
    /// Nil unless the link marks a point. Other maps are not guessed at, since some put the longitude first.
    static func position(in link: WebAddress) -> Position? {
        candidates(in: link).compactMap { $0 }.firstValue { text in
            // As in `loc:47.09,15.41(Parked here)`.
            let bare = text.trimmingPrefix("loc:").prefix { $0 != "(" }
            return PlaceValues.position(bare.replacing("+", with: " ").trimmed)
        }
    }

    static func isGoogleMaps(_ text: String) -> Bool {
        let link = WebAddress(text)
        return link.host.contains("google.") && (link.host.hasPrefix("maps.") || link.path.hasPrefix("/maps"))
    }

    /// The place's name, in a link such as `https://www.google.com/maps/place/Old+Mill/data=…`.
    static func name(in link: WebAddress) -> String? {
        let name = link.path.split(separator: "/").drop { $0 != "place" }.dropFirst().first
        return name.map { String($0.replacing("+", with: " ")).percentDecoded }
    }

    private static func candidates(in link: WebAddress) -> [String?] {
        if link.scheme == "geo" {
            return [link["q"], link.path.prefix { $0 != ";" }.split(separator: ",").prefix(2).joined(separator: ",")]
        }
        if link.host.contains("google.") { return candidates(atGoogle: link) }
        if link.isUnder("openstreetmap.org") || link.isUnder("osm.org") {
            let view = link.path.count <= 1 ? link.fragment?.prefix { $0 != "&" }.split(separator: "/") : nil
            return [pair(link["mlat"], link["mlon"]), view?.dropFirst().joined(separator: ",")]
        }
        if link.isUnder("bing.com") { return [link["cp"]?.replacing("~", with: ",")] }
        if link.isUnder("osmand.net") { return [link["pin"], pair(link["lat"], link["lon"])] }
        guard link.isUnder("apple.com") || link.isUnder("waze.com") else { return [] }
        return [link["coordinate"], link["ll"], link["q"], link["daddr"]]
    }

    /// What follows `@` is only the middle of the view, so it counts only in a link that names nothing else.
    private static func candidates(atGoogle link: WebAddress) -> [String?] {
        let data = link.path.split(separator: "!")
        let marked = ["3d", "4d"].map { mark in data.first { $0.hasPrefix(mark) }.map { String($0.dropFirst(2)) } }
        let segments = link.path.split(separator: "/").map { String($0).percentDecoded }
        let view = segments.dropFirst().first.flatMap { $0.hasPrefix("@") ? $0.dropFirst().split(separator: ",") : nil }
        return [pair(marked[0], marked[1])] + ["q", "query", "destination", "daddr", "ll"].map { link[$0] }
            + segments + [view?.prefix(2).joined(separator: ",")]
    }

    private static func pair(_ latitude: String?, _ longitude: String?) -> String? {
        guard let latitude, let longitude else { return nil }
        return latitude + "," + longitude
    }
}
