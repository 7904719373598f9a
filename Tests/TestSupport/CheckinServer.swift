import Foundation
import SatchelBase
import Synchronization

/// A server of the check-ins protocol that stores what it is sent, and fails when told to.
package final class CheckinServer: Sendable {
    package enum Fault: Sendable {
        case losesRequest, losesReply
        case answers(Int)
    }

    package static let url = "https://checkins.example/api/checkins"

    private let posts = Mutex<[(key: String?, json: String)]>([])
    private let faults = Mutex<[Fault]>([])

    package init(on web: FakeWeb, knowsKeys: Bool) {
        web.serve(Self.url) { [self] request in
            let fault = faults.withLock { $0.isEmpty ? nil : $0.removeFirst() }
            if case .losesRequest = fault { throw FetchError(request.address, .connection(Message("unplugged"))) }
            if case .answers(let status) = fault { return .text("", status: status) }
            let key = knowsKeys ? request.headers["Idempotency-Key"] : nil
            posts.withLock { posts in
                guard let body = request.body, key == nil || !posts.contains(where: { $0.key == key }) else { return }
                posts.append((key, String(decoding: body, as: UTF8.self)))
            }
            if case .losesReply = fault { throw FetchError(request.address, .cutOff) }
            let list = request.body == nil ? "[\(stored.joined(separator: ","))]" : ""
            return .text(list, headers: knowsKeys ? ["Satchel-Idempotent": "1"] : [:])
        }
    }

    package var stored: [String] { posts.withLock { $0.map(\.json) } }

    /// One fault for each of the next requests.
    package func fail(with next: [Fault]) {
        faults.withLock { $0 = next }
    }
}
