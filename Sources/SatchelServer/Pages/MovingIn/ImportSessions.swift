import Foundation
import SatchelBase
import SatchelLibrary
import Synchronization

/// The imports that users are looking at: previews, those under way, and their reports.
///
/// They are in memory only, since a plan may hold passwords. After a restart the file is simply added again.
final class ImportSessions: Sendable {
    enum State: Sendable {
        case planned(ImportPlan)
        case running(label: String, done: Int, total: Int)
        case finished(ImportOutcome)

        var isPlanned: Bool { if case .planned = self { true } else { false } }
        var isRunning: Bool { if case .running = self { true } else { false } }
    }

    private struct Session: Sendable {
        let id: String
        let userID: Int64
        var state: State
    }

    private static let limitPerUser = 5
    private static let planLifetime = Duration.seconds(3600)

    /// Oldest first.
    private let sessions = Mutex<[Session]>([])

    func state(of id: String, for user: User) -> State? {
        sessions.withLock { $0.first { $0.id == id && $0.userID == user.id }?.state }
    }

    func latest(of user: User) -> (id: String, state: State)? {
        sessions.withLock { $0.last { $0.userID == user.id }.map { ($0.id, $0.state) } }
    }

    /// Returns its id. A plan can be large, so it takes the place of the user's last one.
    func hold(_ plan: ImportPlan, for user: User) -> String {
        let id = UUID().uuidString.lowercased()
        sessions.withLock { sessions in
            sessions.removeAll { $0.userID == user.id && $0.state.isPlanned }
            Self.append(Session(id: id, userID: user.id, state: .planned(plan)), to: &sessions)
        }
        Task { [weak self] in
            try await Task.sleep(for: Self.planLifetime)
            self?.discardPlan(id, for: user)
        }
        return id
    }

    func discardPlan(_ id: String, for user: User) {
        sessions.withLock { $0.removeAll { $0.id == id && $0.userID == user.id && $0.state.isPlanned } }
    }

    /// Carries a plan out in the background, so that it goes on when its page is left. A second call does nothing.
    func start(_ id: String, for user: User, with importer: Importer) {
        var taken: ImportPlan?
        update(id, for: user) { state in
            guard case .planned(let plan) = state else { return }
            taken = plan
            state = .running(label: plan.label, done: 0, total: 0)
        }
        guard let plan = taken else { return }
        Task {
            let report: AddReport
            do {
                report = try await importer.add(plan) { done, total in
                    self.update(id, for: user) { $0 = .running(label: plan.label, done: done, total: total) }
                }
            } catch {
                report = AddReport(failure: Failure(error))
            }
            update(id, for: user) { $0 = .finished(ImportOutcome(report)) }
        }
    }

    /// Adds to the one report of files that were dropped together, whose id the browser has chosen.
    func record(_ report: AddReport, in id: String, for user: User) {
        sessions.withLock { sessions in
            guard !sessions.contains(where: { $0.id == id && $0.userID == user.id }) else { return }
            Self.append(Session(id: id, userID: user.id, state: .finished(ImportOutcome())), to: &sessions)
        }
        update(id, for: user) { state in
            guard case .finished(var outcome) = state else { return }
            outcome.add(report)
            state = .finished(outcome)
        }
    }

    private func update(_ id: String, for user: User, _ change: (inout State) -> Void) {
        sessions.withLock { sessions in
            guard let index = sessions.firstIndex(where: { $0.id == id && $0.userID == user.id }) else { return }
            change(&sessions[index].state)
        }
    }

    private static func append(_ session: Session, to sessions: inout [Session]) {
        let spare = sessions.indices.filter { sessions[$0].userID == session.userID && !sessions[$0].state.isRunning }
        if spare.count >= limitPerUser { sessions.remove(at: spare[0]) }
        sessions.append(session)
    }
}
