/// Decides which jobs may start. Each user has turns of their own for each kind of job, so nobody waits for another.
struct Turns {
    /// One user's jobs of one kind.
    struct Lane: Hashable {
        let kind: Job.Kind
        let user: User?

        init(of job: Job) {
            kind = job.id.kind
            user = job.user
        }
    }

    private var running: [Job.ID: Job] = [:]

    /// Takes a turn for a job, if one is free.
    ///
    /// Two suspects never run together, so the one that crashes again is the guilty one.
    mutating func take(for job: Job, limitPerUser: Int, limitPerHost: Int) -> Bool {
        let sameLane = running.values.filter { Lane(of: $0) == Lane(of: job) }
        guard running[job.id] == nil,
            sameLane.count < limitPerUser,
            sameLane.count(where: { $0.host == job.host }) < limitPerHost,
            !(job.isSuspect && running.values.contains(where: \.isSuspect))
        else { return false }
        running[job.id] = job
        return true
    }

    mutating func release(_ id: Job.ID) {
        running[id] = nil
    }

    func isFull(_ lane: Lane, limit: Int) -> Bool {
        running.values.count { Lane(of: $0) == lane } >= limit
    }
}
