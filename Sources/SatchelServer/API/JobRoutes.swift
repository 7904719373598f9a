import SatchelLibrary

/// Background work that has stopped.
enum JobRoutes {
    static let all: [Route] = [
        Route("GET /api/v1/jobs/stopped") { try .json(await $0.library.jobs.stopped(for: $0.user)) },
        Route("POST /api/v1/jobs/retry") { context in
            try await context.library.jobs.retryStopped(for: context.user)
            return .done
        },
    ]
}
