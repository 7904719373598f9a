import Foundation
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

extension Option {
    fileprivate static let server = Option(
        name: "server", value: "URL", help: "Use this server in place of the library; its token is SATCHEL_SERVER_TOKEN"
    )
    fileprivate static let category = Option(name: "category", value: "TEXT", help: "Such as bar, restaurant or shop")
    fileprivate static let rating = Option(name: "rating", value: "R", help: "From 0 to 10")
    fileprivate static let at = Option(name: "at", value: "LAT,LON", help: "Where it is, in degrees")
    fileprivate static let note = Option(name: "note", value: "TEXT", help: "What you want to say about it")
    fileprivate static let hidden = Option(name: "private", help: "Hide it from other users")
    fileprivate static let near = Option(name: "near", value: "LAT,LON", help: "Nearest to here first")
    fileprivate static let within = Option(name: "within", value: "KM", help: "With --near: no farther than this")
    fileprivate static let person = Option(name: "person", value: "NAME", help: "Only this person's")
    fileprivate static let town = Option(name: "town", value: "NAME", help: "Only those in or near this town")
    fileprivate static let inCountry = Option(name: "country", value: "NAME", help: "Only those in this country")
    fileprivate static let lowestRating = Option(name: "min-rating", value: "R", help: "Only those rated this or more")
}

extension Command {
    static let checkin = Command(
        name: "checkin", operands: "NAME", summary: "Check in at a place",
        discussion: """
            If the --server cannot be reached, the check-in waits here, and the next checkin or checkins with that
            server sends it, once.
            """,
        options: [.category, .rating, .at, .note, .hidden, .server]
    ) { context in
        let arguments = context.arguments
        var details = PlaceDetails(
            position: try arguments.position(.at), category: arguments[.category],
            rating: try arguments.decimal(.rating, in: 0...10), note: arguments[.note])
        details.private = arguments.has(.hidden) ? true : nil
        var place: Item
        do { place = try Item(place: arguments.operands[0], details).validatedPlace() } catch let error as InvalidField
        {
            throw arguments.error(error.renamingField { $0 == "title" ? "the name" : "--" + $0 }.description)
        }
        if arguments.has(.server), arguments.has(.hidden) || arguments.has(.note) {
            throw arguments.error("--private and --note cannot go with --server, because its protocol has neither")
        }
        let (library, user) = try await context.open()
        guard let remote = try context.remote(in: library, for: user) else {
            return try context.print(one: .kept(await library.places(of: user).checkIn(place)))
        }
        (place.creators, place.published) = ([user.name], library.now())
        let delivery = try await context.explainingToken { try await remote.checkIn(Checkin(place)) }
        try context.print(one: .found(Checkin(place).item))
        try context.report(delivery)
    }

    static let checkins = Command(
        name: "checkins", summary: "List check-ins and saved places, newest or nearest first",
        discussion: "If the --server cannot be reached, the list is its last stored copy.",
        options: [.near, .within, .person, .category, .town, .inCountry, .lowestRating, .limit, .server]
    ) { context in
        let arguments = context.arguments
        var query = ItemQuery(kind: .place, limit: try arguments.count(.limit) ?? .max)
        (query.places.person, query.places.category) = (arguments[.person], arguments[.category])
        query.places.town = arguments[.town]
        query.places.country = arguments[.inCountry]
        query.places.minimumRating = try arguments.decimal(.lowestRating, in: 0...10)
        query.places.centre = try arguments.position(.near)
        query.places.radius = try arguments.decimal(.within, in: 0...50_000).map { $0 * 1000 }
        if arguments.has(.server), arguments.has(.town) || arguments.has(.inCountry) {
            throw arguments.error("--town and --country cannot go with --server, because its protocol has neither")
        }
        if arguments.has(.within), !arguments.has(.near) { throw arguments.error("--within needs --near") }
        let (library, user) = try await context.open()
        let empty = "No check-ins. 'satchel checkin NAME' makes one."
        guard let remote = try context.remote(in: library, for: user) else {
            return try await context.list(query, from: library.items(of: user), empty: empty)
        }
        let delivery = try await remote.deliver()
        do {
            let (checkins, copy) = try await context.explainingToken(remote.list)
            try context.print(
                query.places.apply(to: checkins.map(\.item)).prefix(query.limit).map(AnyItem.found), empty: empty)
            if let copy {
                let age = Duration.seconds(library.now().timeIntervalSince(copy.readAt)).message
                context.terminal.note(
                    "\(copy.obstacle). This is the stored copy from \(age) ago (\(copy.readAt.formatted(.iso8601))).")
            }
        } catch {
            try context.report(delivery)
            throw error
        }
        try context.report(delivery)
    }
}

extension Context {
    fileprivate func remote(in library: Library, for user: User) throws -> RemoteCheckins? {
        try arguments[.server].map { text in
            let address = WebAddress(text.contains("://") ? text.trimmed : "https://" + text.trimmed)
            guard address.isHTTP else { throw arguments.error("--server takes an http or https address") }
            return library.remoteCheckins(at: address, token: variable("SATCHEL_SERVER_TOKEN")?.trimmed, for: user)
        }
    }

    fileprivate func explainingToken<Value>(_ body: () async throws -> Value) async throws -> Value {
        do { return try await body() } catch let error as ServiceError where error.kind == .badKey {
            throw PartialFailure(failures: [
                Failure(error, outcome: Message(verbatim: "put one in SATCHEL_SERVER_TOKEN"))
            ])
        }
    }

    fileprivate func report(_ delivery: RemoteCheckins.Delivery) throws {
        if delivery.sentCount > 0 { terminal.note("Sent \(Readable.count(delivery.sentCount, "waiting check-in")).") }
        if let obstacle = delivery.obstacle {
            let names = delivery.waiting.suffix(5).map(\.name).joined(separator: ", ")
            terminal.note(
                "\(obstacle). Waiting in the outbox: \(Readable.count(delivery.waiting.count, "check-in")) (\(names)).")
        }
        try PartialFailure.check(delivery.failures)
    }
}
