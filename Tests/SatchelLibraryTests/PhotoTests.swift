import TestSupport
import Testing

@testable import SatchelLibrary

struct PhotoTests {
    let fixture: Fixture
    let link = "https://unsplash.com/photos/a-moth-" + photoID(1)

    init() async throws {
        fixture = try Fixture()
        fixture.web.serveUnsplash()
        try await fixture.library.settings.update([.unsplashKey: "key"])
    }

    @Test func savingIsReportedOnceAndFetchesNoImage() async throws {
        for _ in 1...2 { #expect(try await fixture.add(link).entries.map(\.item.title) == ["Moth number 1"]) }
        #expect(fixture.web.requests("/download").count == 1)
        #expect(fixture.web.requests("images.unsplash.com").isEmpty)
        #expect(try await fixture.items.all(ItemQuery(text: "moth")).map(\.creators) == [["Lamp Studio"]])
    }

    @Test func aFailedReportDoesNotLoseThePhoto() async throws {
        fixture.web.serve(unsplashAPI + "photos/\(photoID(1))/download", .text("Rate Limit Exceeded", status: 403))
        let report = try await fixture.add(link)
        #expect(report.entries.count == 1 && report.failures.description.contains("limit"))
    }

    @Test func theOriginalIsDownloadedOnRequestAndReported() async throws {
        let photo = try await fixture.add(link).entries[0].item
        #expect(try await fixture.download(photo).bytes == image(count: 5000))
        #expect(
            try await fixture.reread(photo).file?.hasSuffix("/Photos/Lamp Studio - Moth number 1 [\(photo.id)].png")
                == true)
        #expect(fixture.web.requests("/download").count == 2)
        #expect(fixture.web.requests("images.unsplash.com").map(\.headers["Authorization"]) == [nil])
    }
}
