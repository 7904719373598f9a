import SatchelBase

/// The proxy variables, read as the `curl` program reads them.
///
/// libcurl would read them itself, but the address check has to know whether a connection goes to a proxy.
package struct ProxySettings: Sendable {
    private let http: String?
    private let https: String?
    private let exceptions: [String]

    package init(environment: [String: String]) {
        let variable = { (name: String) in environment[name]?.nonEmpty ?? environment[name.uppercased()]?.nonEmpty }
        // HTTP_PROXY is ignored on purpose: a web server sets it from a request's Proxy header.
        http = environment["http_proxy"]?.nonEmpty ?? variable("all_proxy")
        https = variable("https_proxy") ?? variable("all_proxy")
        exceptions = (variable("no_proxy") ?? "").lowercased().split { $0 == "," || $0 == " " }.map(String.init)
    }

    package func proxy(for address: WebAddress) -> String? {
        let host = address.host
        let isExcepted = exceptions.contains { exception in
            if let range = IPRange(exception), let ip = IPAddress(host) { return range.contains(ip) }
            return exception == "*" || ".\(host)".hasSuffix(".\(exception.trimmingPrefix("."))")
        }
        return isExcepted ? nil : address.scheme == "https" ? https : http
    }
}
