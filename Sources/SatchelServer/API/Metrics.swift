import Foundation
import HTTPServer
import SatchelBase
import SatchelLibrary
import Synchronization

/// `/metrics`, in Prometheus's text format.
final class Metrics: Sendable {
    private struct Requests {
        /// By the first digit of the status.
        var counts: [Int: Int] = [:]
        var withinBounds = [Int](repeating: 0, count: Metrics.bounds.count)
        var seconds = 0.0
    }

    static let route = Route.owners("GET /metrics") { context in
        let text = context.app.metrics.text(with: try await context.library.census())
        return Response(type: "text/plain; version=0.0.4; charset=utf-8", bytes: text.utf8)
    }

    /// In seconds.
    private static let bounds = [0.005, 0.025, 0.1, 0.5, 2.5, .infinity]

    private let requests = Mutex(Requests())

    func record(status: Int, duration: Duration) {
        let seconds = duration / .seconds(1)
        requests.withLock { requests in
            requests.counts[status / 100, default: 0] += 1
            requests.seconds += seconds
            for (index, bound) in Self.bounds.enumerated() where seconds <= bound { requests.withinBounds[index] += 1 }
        }
    }

    private func text(with census: Census) -> String {
        let requests = requests.withLock { $0 }
        let counts = (2...5).map { #"{status="\#($0)xx"} \#(requests.counts[$0] ?? 0)"# }
        let buckets = zip(Self.bounds, requests.withinBounds).map {
            #"_bucket{le="\#($0.isFinite ? String($0) : "+Inf")"} \#($1)"#
        }
        let durations = buckets + ["_sum \(requests.seconds)", "_count \(requests.withinBounds.last ?? 0)"]
        let jobs = census.jobCounts.map { #"{kind="\#($0.kind)",state="\#($0.state)"} \#($0.count)"# }
        return [
            family("build_info", "gauge", "The version that is running.", [#"{version="\#(Release.version)"} 1"#]),
            family("http_requests_total", "counter", "Requests that were answered.", counts),
            family("http_request_duration_seconds", "histogram", "The time until an answer began.", durations),
            family("jobs", "gauge", "Stored background jobs.", jobs),
            gauge("users", "People who can sign in.", census.userCount),
            gauge("failing_feeds", "Feeds whose last check failed.", census.failingFeedCount),
            gauge("database_bytes", "The size of the database.", census.databaseBytes),
            gauge("disk_free_bytes", "The room on the library's disk.", census.freeBytes),
        ].joined()
    }

    private func gauge(_ name: String, _ help: String, _ value: Int) -> String {
        family(name, "gauge", help, [" \(value)"])
    }

    /// - Parameter samples: Each is what follows the name on its line.
    private func family(_ name: String, _ type: String, _ help: String, _ samples: [String]) -> String {
        let name = "satchel_" + name
        return "# HELP \(name) \(help)\n# TYPE \(name) \(type)\n" + samples.map { "\(name)\($0)\n" }.joined()
    }
}
