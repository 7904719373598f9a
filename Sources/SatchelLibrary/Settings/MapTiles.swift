import SatchelBase

/// Where browsers get the map's tiles.
package struct MapTiles: Sendable {
    static let openStreetMap = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
    static let standard = MapTiles(openStreetMap)

    package let template: String
    /// The hosts, as a content security policy names them.
    package let origin: String

    /// Nil unless it is an address with `{z}`, `{x}` and `{y}`.
    init?(_ template: String) {
        let address = WebAddress(template)
        let host = (address.hostAndPort ?? "").replacing("{s}.", with: "*.")
        var rest = template
        for name in ["{s}", "{z}", "{x}", "{y}", "{r}"] { rest.replace(name, with: "") }
        guard address.isHTTP, address.userInfo == nil, ["{z}", "{x}", "{y}"].allSatisfy(template.contains),
            !rest.contains("{"), host.wholeMatch(of: /(\*\.)?[A-Za-z0-9.-]+(:[0-9]+)?/) != nil
        else { return nil }
        self.template = template
        origin = "\(address.scheme ?? "")://\(host)"
    }
}
