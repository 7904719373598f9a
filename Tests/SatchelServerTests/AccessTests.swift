import SatchelLibrary
import TestSupport
import Testing

@testable import SatchelServer

/// Walks every route as people who should get nothing from it.
struct AccessTests {
    let site: Site
    let stock: Stock
    let examples: [(route: Route, example: Example)]

    init() async throws {
        site = try Site()
        let stock = try await site.stock()
        self.stock = stock
        examples = WebApp.routes.filter { !$0.isOpen }.map { ($0, Example(of: $0, stock)) }
    }

    func ownersLibrary() async throws -> String {
        try await site.send("GET /api/v1/export/json", site.token()).text
    }

    @Test func onlyTheWayInIsOpen() {
        let open = WebApp.routes.filter { $0.isOpen && !$0.path.hasPrefix("/assets/") }.map(\.line)
        #expect(
            Set(open) == [
                "GET /healthz", "GET /sign-in", "POST /sign-in", "GET /set-up", "POST /set-up",
                "GET /feeds/{token}/satchel.xml", "GET /feeds/{token}/media/{file}", "GET /feeds/{token}/covers/{file}",
                "GET /feeds/{token}/transcripts/{file}",
                "GET /offline", "GET /worker.js", "GET /manifest.json", "POST /kosync/users/create",
                "GET /sign-in/sso", "GET /sign-in/sso/callback", "GET /join", "POST /join", "GET /trust",
                "GET /satchel.crt", "GET /invitation", "POST /invitation",
            ])
    }

    @Test(arguments: [[:], ["authorization": "Bearer wrong"], ["cookie": "satchel_session=wrong"]])
    func nobodyGetsIn(headers: Site.Headers) async throws {
        for (route, example) in examples {
            // Otherwise so many wrong tries would be throttled.
            site.clock.advance(by: 3600)
            let response = await site.send(example, headers)
            let isForPrograms = route.appScope != nil || route.path.hasPrefix("/api/") || route.path == "/metrics"
            let isPage = route.method == "GET" && !isForPrograms
            let isSentToSignIn = response.headers["Location"]?.hasPrefix("/sign-in") == true
            #expect(isPage ? isSentToSignIn : response.status == 401, "\(route.line)")
        }
    }

    @Test func aSecondUserNeitherSeesNorChangesTheOwnersLibrary() async throws {
        try await site.makePrivate(stock.show)
        let before = try await ownersLibrary()
        let visitor = try await site.library.users.add("visitor", password: password)
        let guest = try await site.token(of: visitor)
        // Then all that the guest could show of the feed would be the owner's copy.
        site.web.serve(feedURL, .text("", status: 404))
        var ownersOnly: Set<String> = []
        for (route, example) in examples {
            let response = await site.send(example, guest)
            let text = try await response.text
            if response.status == 403, route.appScope == nil { ownersOnly.insert(route.line) }
            #expect(response.status < 500, "\(route.line)")
            #expect(
                response.status == 404
                    || !route.path.contains(/(items|tokens|pictures|places|playlists|shares)\/\{id\}/),
                "\(route.line)")
            #expect(!text.contains(/Night Garden|Episode 1/), "\(route.line)")
        }
        // Removing the visitor takes the check-in that they shared away again.
        try await site.library.users.remove(visitor)
        #expect(try await ownersLibrary() == before)
        #expect(
            ownersOnly == [
                "GET /api/v1/users", "POST /api/v1/users", "DELETE /api/v1/users/{name}",
                "PUT /api/v1/users/{name}/password", "GET /api/v1/settings", "PATCH /api/v1/settings",
                "GET /api/v1/backup", "GET /metrics", "DELETE /api/v1/artwork", "GET /api/v1/folders",
                "POST /api/v1/folders",
                "DELETE /api/v1/folders/{id}",
                "POST /folders", "GET /settings/storage", "GET /settings/services", "GET /settings/users",
                "GET /settings/speech", "POST /settings/speech", "GET /api/v1/speech", "POST /api/v1/speech/test",
                "PUT /api/v1/speech/model", "GET /api/v1/invitations", "POST /api/v1/invitations",
                "DELETE /api/v1/invitations/{id}", "POST /settings/users",
            ])
    }

    @Test func aBookThatIsTakenBackIsGoneFromEveryRoute() async throws {
        let visitor = try await site.library.users.add("visitor", password: password)
        let guest = try await site.token(of: visitor)
        let reads = examples.filter { $0.route.method == "GET" && $0.route.path.contains("/{id}") }
            .map { $0.example.line.replacing(stock.episode, with: stock.book) }.filter { $0.contains(stock.book) }
        func answered() async -> [String] {
            var lines: [String] = []
            for line in reads where await site.send(line, guest).status < 400 { lines.append(line) }
            return lines
        }

        let share = try await site.library.shares(of: .owner).send(stock.book, to: "visitor", from: .beginning)
        #expect(await answered() == [])
        _ = try await site.library.shares(of: visitor).open(String(share.id))
        #expect(await answered().contains { $0.hasPrefix("GET /api/v1/items/\(stock.book)/file") })
        try await site.library.shares(of: .owner).remove(String(share.id))
        try await site.library.changes(of: visitor).perform([.restore], on: [stock.book])
        #expect(await answered() == [])
        // An export still names the book, for the sake of the visitor's own place and notes.
        for (route, example) in examples where route.method == "GET" && !route.path.contains("export") {
            #expect(try await !site.send(example, guest).text.contains(stock.book + "\""), "\(route.line)")
        }
    }

    @Test(arguments: [Scope.sync, .books, .feed])
    func anAppsTokenOpensOnlyItsOwnRoutes(scope: Scope) async throws {
        let token = try await site.token(scope: scope)
        for (route, example) in examples {
            #expect(await (site.send(example, token).status == 403) == (route.appScope != scope), "\(route.line)")
        }
    }

    @Test func aReadTokenChangesNothing() async throws {
        let reader = try await site.token(scope: .read)
        for (route, example) in examples {
            let status = await site.send(example, reader).status
            // Nobody has asked for a rendition or begun an import, and the book is no PDF and has no audiobook.
            let isAnswered =
                route.path.contains(/\/trimmed|\/page$|move-in\/|alignment$/) ? status == 404 : status < 400
            #expect(
                route.method == "GET" && !route.path.hasSuffix("backup") ? isAnswered : status == 403, "\(route.line)"
            )
        }
    }

    @Test(arguments: [
        ["origin": "https://other.example"], ["origin": "null"], ["sec-fetch-site": "cross-site"],
        ["sec-fetch-site": "same-site", "origin": "https://satchel.example"],
    ])
    func anotherSiteCannotWriteWithTheCookie(headers: Site.Headers) async throws {
        let forged = try await site.session().merging(headers) { $1 }
        for (route, example) in examples where route.method != "GET" {
            #expect(await site.send(example, forged).status == 403, "\(route.line)")
        }
        #expect(await site.send("POST /sign-in", headers).status == 403)
    }

    @Test func aLinkCannotStandForAWrite() async throws {
        let session = try await site.session()
        #expect(await site.send("GET /api/v1/tokens/1?method=DELETE", session).status == 405)
        #expect(await site.send("GET /api/v1/me", session).status == 200)
    }
}
