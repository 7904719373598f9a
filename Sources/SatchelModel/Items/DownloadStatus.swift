import SatchelBase

/// How a download that has not finished stands.
package struct DownloadStatus: Hashable, Codable, Sendable {
    package enum State: String, Codable, Sendable {
        /// Waiting, or being transferred.
        case queued
        case paused
        /// It will not be tried again until someone asks.
        case failed
    }

    package var state: State
    package var receivedBytes: Int?
    package var totalBytes: Int?
    /// Why the last try failed.
    package var error: ErrorRecord?

    package init(state: State, error: ErrorRecord? = nil) {
        self.state = state
        self.error = error
    }
}
