import EmbeddedFiles
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Subscribing, refreshing and mending feeds.
enum FeedRoutes {
    static let all: [Route] = [
        Route("POST /api/v1/items") { try .added(await $0.addLink()) },
        Route("POST /api/v1/imports") { try .added(await $0.addUpload()) },
        Route("POST /api/v1/samples") { try .added(await $0.addSamples()) },
        Route("GET /api/v1/preview") { context in
            struct Preview: Encodable {
                let show: AnyItem
                let items: [Item]
            }
            let (show, episodes) = try await context.preview()
            return try .json(Preview(show: show, items: episodes))
        },
        Route("POST /api/v1/refresh") { context in
            if context.user.isOwner { _ = try await context.library.folders.rescan() }
            return try .json(await context.subscriptions.refresh())
        },
        Route("POST /api/v1/items/{id}/refresh") { context in
            let results = try await context.subscriptions.refresh(.only([context.parameter]), force: true)
            if let error = results.firstValue(\.error) { throw error }
            return try .json(results)
        },
        Route("GET /api/v1/failing-feeds") { try .items(await $0.subscriptions.failing()) },
        Route("PUT /api/v1/items/{id}/feed") { context in
            let id = try await context.subscriptions.checked(context.parameter)
            return try .json(await context.subscriptions.relocate(id, to: context.base.input().source()).forClients)
        },
    ]
}

extension Response {
    static func added(_ report: AddReport) -> Response {
        struct Remarks: Encodable {
            let summary, failures, skipped, waiting: [String]?
            let failureCodes: [ErrorCode]?
        }
        let texts = { (messages: [Message]) in messages.map(\.translated).nonEmpty }
        let remarks = Remarks(
            summary: texts(report.summary.lines), failures: texts(report.failures.map(\.message)),
            skipped: texts(report.skipped + report.omissions), waiting: texts(report.waiting),
            failureCodes: report.failures.map(\.errorCode).nonEmpty)
        // One by one, because an encoder takes ten times the room of its result, and a folder may add thousands.
        var json = #"{"items":["#
        for (index, entry) in report.entries.enumerated() {
            json += (index > 0 ? "," : "") + entry.item.forClients.jsonText
        }
        let others = remarks.jsonText.dropFirst()
        json += others == "}" ? "]}" : "]," + others
        return Response(type: "application/json", bytes: json.utf8)
    }
}

/// The ways of adding, for the API and the pages alike. Each throws if nothing at all was added.
extension UserContext {
    func addLink() async throws -> AddReport {
        try await add { try await $0.add([base.input().source()]) }
    }

    func addUpload() async throws -> AddReport {
        var importer = try await base.library.importer(for: user)
        importer.account = base.query["account"]
        return try await importer.add(upload: base.upload).unlessFruitless()
    }

    func addSamples() async throws -> AddReport {
        try await add { try await $0.add(samples: EmbeddedFiles.all(under: "examples/sample-show")) }
    }

    /// The show has an `id` if the user follows it already.
    func preview(describing isDescribed: (Item) -> Bool = { _ in false }) async throws -> (
        show: AnyItem, episodes: [Item]
    ) {
        let source = try Source(link: base.query.required("url"))
        let (show, episodes) = try await Inspector(client: base.library.client).preview(source, describing: isDescribed)
        return (try await items.identifying([show]).first ?? .found(show), episodes)
    }

    private func add(_ body: (Importer) async throws -> AddReport) async throws -> AddReport {
        try await body(base.library.importer(for: user)).unlessFruitless()
    }
}

extension AddReport {
    /// Throws its first failure if nothing at all has come of it.
    func unlessFruitless() throws -> AddReport {
        if isFruitless, let failure = failures.first { throw failure.error }
        return self
    }
}
