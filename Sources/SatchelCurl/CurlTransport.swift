import Foundation
import SatchelBase
import SatchelKit

/// A transport on libcurl. It shares connections between requests and refuses private addresses as it connects.
public final class CurlTransport: Transport {
    package struct Configuration: Sendable {
        package var addressPolicy: AddressPolicy
        package var proxies: ProxySettings
        /// A PEM file of certificate authorities to trust in place of the system's.
        package var certificateFile: String?

        /// Reads `SATCHEL_ALLOW_HOSTS`, the proxy variables, and `CURL_CA_BUNDLE` or `SSL_CERT_FILE`.
        package init(environment: [String: String] = [:]) {
            addressPolicy = AddressPolicy(allowing: environment["SATCHEL_ALLOW_HOSTS"] ?? "")
            proxies = ProxySettings(environment: environment)
            certificateFile = environment["CURL_CA_BUNDLE"]?.nonEmpty ?? environment["SSL_CERT_FILE"]?.nonEmpty
        }
    }

    private let configuration: Configuration
    // libcurl skips the address check when it reuses a connection, so a pool must never serve two policies.
    private let loop = TransferLoop()

    /// Makes a transport with the settings in `environment`.
    ///
    /// It reads `http_proxy`, `https_proxy`, `no_proxy` and `SSL_CERT_FILE` as the `curl` program does, and
    /// `SATCHEL_ALLOW_HOSTS`, a comma-separated list of the private hosts or CIDR ranges that may be reached.
    public init(environment: [String: String] = ProcessInfo.processInfo.environment) {
        configuration = Configuration(environment: environment)
    }

    deinit {
        loop.stop()
    }

    /// Sends one request, as `Transport` describes.
    public func send(_ request: HTTPRequest, receiver: @escaping ResponseReceiver) async throws -> HTTPResponseHead {
        if let refused = configuration.addressPolicy.refusedAddress(spelledBy: request.address.host) {
            throw FetchError(request.address, .privateAddress(refused.description))
        }
        do {
            return try await transfer(request, decodesBody: true, receiver: receiver)
        } catch is Transfer.UnknownCoding {
            // Decoding cannot be switched off once a transfer has begun.
            return try await transfer(request, decodesBody: false, receiver: receiver)
        }
    }

    private func transfer(_ request: HTTPRequest, decodesBody: Bool, receiver: @escaping ResponseReceiver) async throws
        -> HTTPResponseHead
    {
        let ticket = loop.nextTicket()
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                let job = Transfer.Job(
                    request: request, configuration: configuration, decodesBody: decodesBody, receiver: receiver,
                    continuation: continuation)
                loop.post(.start(ticket, job))
                // A cancellation that came before the start found nothing to cancel.
                if Task.isCancelled { loop.post(.cancel(ticket)) }
            }
        } onCancel: {
            loop.post(.cancel(ticket))
        }
    }
}
