import CCurl
import Foundation
import SatchelBase
import Synchronization

/// The thread that owns libcurl's multi handle and every transfer. Other threads only post messages to it.
final class TransferLoop: Sendable {
    enum Message: Sendable {
        case start(Int, Transfer.Job)
        case cancel(Int)
        case stop
    }

    /// Other threads use the handle only for `curl_multi_wakeup`, which is thread-safe.
    private struct Multi: @unchecked Sendable {
        let handle = curl_multi_init()
    }

    private struct Mailbox {
        var messages: [Message] = []
        var multi: Multi?
        var hasThread = false
    }

    private static let initialization = curl_global_init(Int(CURL_GLOBAL_DEFAULT))

    private let mailbox = Mutex(Mailbox())
    private let tickets = Atomic(0)

    func nextTicket() -> Int {
        tickets.add(1, ordering: .relaxed).newValue
    }

    /// The thread starts with the first message, so a command that fetches nothing pays nothing.
    func post(_ message: Message) {
        let needsThread = mailbox.withLock { mailbox in
            mailbox.messages.append(message)
            if let multi = mailbox.multi { curl_multi_wakeup(multi.handle) }
            defer { mailbox.hasThread = true }
            return !mailbox.hasThread
        }
        if needsThread { Thread.detachNewThread { self.run() } }
    }

    func stop() {
        if mailbox.withLock({ $0.hasThread }) { post(.stop) }
    }

    private func takeMessages() -> [Message] {
        mailbox.withLock { mailbox in
            defer { mailbox.messages = [] }
            return mailbox.messages
        }
    }

    private func run() {
        _ = Self.initialization
        let shared = Multi()
        let multi = shared.handle
        mailbox.withLock { $0.multi = shared }
        defer {
            mailbox.withLock { $0.multi = nil }
            curl_multi_cleanup(multi)
        }
        var transfers: [Int: Transfer] = [:]
        while true {
            for message in takeMessages() {
                switch message {
                case .start(let ticket, let job): transfers[ticket] = Transfer(job, in: multi)
                case .cancel(let ticket): transfers.removeValue(forKey: ticket)?.finish(.failure(CancellationError()))
                case .stop: return
                }
            }
            var running: Int32 = 0
            curl_multi_perform(multi, &running)
            finishCompleted(&transfers, in: multi)
            curl_multi_poll(multi, nil, 0, transfers.isEmpty ? 3_600_000 : 250, nil)
        }
    }

    private func finishCompleted(_ transfers: inout [Int: Transfer], in multi: UnsafeMutableRawPointer?) {
        var queued: Int32 = 0
        var results: [UnsafeMutableRawPointer?: CURLcode] = [:]
        while let message = curl_multi_info_read(multi, &queued)?.pointee {
            if message.msg == CURLMSG_DONE { results[message.easy_handle] = message.data.result }
        }
        let now = ContinuousClock.now
        for (ticket, transfer) in transfers {
            guard let outcome = results[transfer.handle].map(transfer.outcome) ?? transfer.timeout(at: now) else {
                continue
            }
            transfers[ticket] = nil
            transfer.finish(outcome)
        }
    }
}
