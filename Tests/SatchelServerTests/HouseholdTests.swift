import Foundation
import SatchelLibrary
import SatchelModel
import TestSupport
import Testing

@testable import SatchelServer

/// Display names, each user's language, and invitations.
struct HouseholdTests {
    let site: Site

    init() throws {
        site = try Site()
    }

    @Test func countriesAreNamedAndSortedInTheReadersLanguage() async throws {
        let places = "name,lat,lon\nA,52.52,13.40\nB,48.85,2.35\nC,40.42,-3.70"
        _ = try await site.library.importer(for: .owner).add(upload: Array(places.utf8))
        for (tag, names) in [("en", ["France", "Germany", "Spain"]), ("es", ["Alemania", "España", "Francia"])] {
            let headers = try await site.session().merging(["accept-language": tag]) { $1 }
            let page = try await site.send("GET /places/towns", headers).text
            let positions = try names.map { try #require(page.firstRange(of: ">\($0)<")).lowerBound }
            #expect(positions == positions.sorted())
        }
    }

    @Test func aChosenLanguageBeatsTheBrowsersOnPagesErrorsAndTheOfflineApp() async throws {
        let session = try await site.session().merging(["accept-language": "pt", "accept": "text/html"]) { $1 }
        let token = try await site.token()
        for (choice, tag) in [("es-MX", "es"), ("", "pt-BR")] {
            #expect(await site.send("PATCH /api/v1/me", token, body: "language=" + choice).status == 200)
            for path in ["/", "/none", "/offline"] {
                #expect(try await site.send("GET " + path, session).text.contains("<html lang=\"\(tag)\""), "\(path)")
            }
            #expect(try await site.send("GET /worker.js", session).text.contains("catalogs/\(tag).js"))
        }
        #expect(try await site.send("PATCH /api/v1/me", token, body: "language=tlh").text.contains("en, es, pt-BR"))
        #expect(try await site.send("GET /sign-in", ["accept-language": "tlh"]).text.contains(#"<html lang="en""#))
    }

    @Test func aDisplayNameGoesOntoOldAndNewCheckinsAndThroughAnExport() async throws {
        let places = site.library.places(of: .owner)
        let old = try await places.checkIn(Item(place: "Bar", PlaceDetails()))
        try await site.library.profiles.set(Profile(displayName: " Luz\nMaría ", language: "es"), of: .owner)
        #expect(try await places.checkIn(Item(place: "Café", PlaceDetails())).creators == ["Luz María"])
        #expect(try await site.library.items(of: .owner).item(old.id).creators == ["Luz María"])

        let other = try Site()
        let export = try await site.send("GET /api/v1/export/json", site.token()).text
        let report = try await other.library.importer(for: .owner).add(upload: Array(export.utf8), name: "a.json")
        #expect(report.entries.map(\.item.creators) == [["Luz María"], ["Luz María"]])
        #expect(try await other.library.profiles.of(.owner) == Profile(displayName: "Luz María", language: "es"))
    }

    @Test func nobodyCanPassForSomeoneElse() async throws {
        let ana = try await site.token(of: site.library.users.add("ana", password: password))
        try await site.library.profiles.set(Profile(displayName: "Luz"), of: .owner)
        for name in ["Owner", "luz", "owner%E2%80%8B"] {
            #expect(try await site.send("PATCH /api/v1/me", ana, body: "displayName=" + name).text.contains("already"))
        }
        #expect(try await site.send("PATCH /api/v1/me", ana, body: "displayName=%E3%85%A4").text.contains("visible"))
        await #expect(throws: LibraryError.self) { try await site.library.users.add("luz", password: password) }
        #expect(await site.send("PATCH /api/v1/me", ana, body: "displayName=Ana").status == 200)
    }

    @Test func anInvitationOutlivesAMistakeAndWorksOnce() async throws {
        let link = "/invitation?code=" + (try await site.library.invitations.make().code)
        let refused = try await site.send("POST " + link, body: "name=ana&password=\(password)&displayName=owner").text
        #expect(refused.contains("already a user") && refused.contains("ana"))
        let accepted = await site.send("POST " + link, body: "name=ana&password=\(password)&displayName=Ana+Luz")
        #expect(try await site.send("GET /api/v1/me", accepted.cookie).text.contains("Ana Luz"))
        #expect(try await site.send("GET " + link).text.contains("has been used, has expired"))
        #expect(await site.send("POST " + link, body: "name=bea&password=\(password)").status == 403)
    }

    @Test func anInvitationExpiresAndCanBeRevoked() async throws {
        let revoked = try await site.library.invitations.make()
        let old = try await site.library.invitations.make()
        try await site.library.invitations.withdraw(String(revoked.invitation.id))
        #expect(await site.send("GET /invitation?code=" + revoked.code).status == 403)
        #expect(await site.send("GET /invitation?code=" + old.code).status == 200)
        site.clock.advance(by: 7 * 86_400)
        #expect(await site.send("GET /invitation?code=" + old.code).status == 403)
    }

    @Test func aTitleSortsWithoutAnArticleOfItsOwnLanguage() async throws {
        let books = [
            ("El Zarco", "es"), ("As Meninas", "por"), ("As You Like It", "en"), ("The Night", "en"),
            ("El Ñandú", "es"), ("Nubes", "es"),
        ]
        for (title, language) in books {
            let book = try await site.library.importer(for: .owner).add(upload: epub(title: title)).entries[0].item
            let edit =
                #"{"id": "\#(UUID())", "at": "2026-01-31T08:15:00Z", "item": "\#(book.id)", "type": "edit", "language": "\#(language)"}"#
            await site.send("POST /api/v1/changes", try await site.token(), body: "[\(edit)]")
        }
        var query = ItemQuery(kind: .book)
        query.order = .title
        let titles = try await site.library.items(of: .owner).all(query).map(\.title)
        #expect(titles == ["As You Like It", "As Meninas", "The Night", "Nubes", "El Ñandú", "El Zarco"])
    }
}
