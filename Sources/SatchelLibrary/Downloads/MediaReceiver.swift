import Foundation
import SatchelBase
import Synchronization

/// Writes one answer into a partial file. Nothing already there is touched until the first bytes have passed the check.
final class MediaReceiver: Sendable {
    /// The answer cannot be trusted to continue the bytes that are on disk.
    struct DoubtfulRange: Error {}

    private struct State {
        var sample: [UInt8] = []
        var file: File?
        var offset: Int
        var nextCheck = 0
    }

    private static let checkInterval = 16 << 20

    private let partial: PartialFile
    private let address: WebAddress
    private let version: PartialFile.Version
    private let start: Int
    private let transfer: MediaTransfer
    private let state: Mutex<State>

    /// - Parameter start: Where in the file the first byte belongs.
    init(for transfer: MediaTransfer, from address: WebAddress, version: PartialFile.Version, start: Int) {
        partial = transfer.partial
        self.transfer = transfer
        self.address = address
        self.version = version
        self.start = start
        state = Mutex(State(offset: start))
    }

    func receive(_ bytes: UnsafeRawBufferPointer) throws {
        try state.withLock { state in
            guard state.file == nil else { return try append(bytes, &state) }
            state.sample += bytes
            if state.sample.count >= MediaCheck.sampleLength { try begin(&state) }
        }
    }

    /// Call when the body has ended, since a short one is still waiting to be checked.
    func finish() throws {
        try state.withLock { if $0.file == nil { try begin(&$0) } }
    }

    private func begin(_ state: inout State) throws {
        let sample = exchange(&state.sample, with: [])
        if start > 0 {
            if MediaCheck.isWebPage(sample) { throw DoubtfulRange() }
        } else {
            if let objection = MediaCheck.objection(
                to: Array(sample.prefix(MediaCheck.sampleLength)), for: transfer.content)
            {
                throw LibraryError.notMedia(address, objection)
            }
            try partial.restart(as: version)
        }
        state.file = try partial.open()
        try sample.withUnsafeBytes { try append($0, &state) }
    }

    private func append(_ bytes: UnsafeRawBufferPointer, _ state: inout State) throws {
        if state.offset >= state.nextCheck {
            try checkSpace(at: state.offset)
            state.file?.startFlushing()
            state.nextCheck = state.offset + Self.checkInterval
        }
        if let length = version.length, state.offset + bytes.count > length { throw DoubtfulRange() }
        try state.file?.write(bytes, at: state.offset)
        state.offset += bytes.count
        transfer.progress(state.offset, version.length)
    }

    private func checkSpace(at offset: Int) throws {
        let (free, needed) = (File.freeSpace(at: File.parent(of: partial.path)), version.length.map { $0 - offset })
        guard free - transfer.diskReserve >= needed ?? 0 else {
            throw LibraryError.diskFull(
                path: File.parent(of: File.parent(of: partial.path)), needed: needed, free: free)
        }
        guard version.length ?? offset <= MediaTransfer.sizeLimit else {
            throw FetchError(address, .tooLarge(limit: MediaTransfer.sizeLimit))
        }
    }
}
