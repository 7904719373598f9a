import SatchelBase
import SatchelKit
import Synchronization
import TestSupport
import Testing

struct OpenverseTests {
    let web = FakeWeb()
    var openverse: Openverse { Openverse(client: web.client, retryPolicy: .never) }

    @Test func aSearchSendsItsFiltersAndReadsImagesThatLackMostFields() async throws {
        web.serveOpenverse()
        let page = try await openverse.search("moth & lamp", license: .byND, aspectRatio: .tall).page()
        #expect(page.items.map(\.creator) == ["Lamp Studio", nil])
        #expect(page.items.map(\.license) == [.byND, .byND])
        #expect(page.next == nil)
        let address = web.requests()[0].address
        #expect([address["q"], address["license"], address["aspect_ratio"]] == ["moth & lamp", "by-nd", "tall"])
    }

    @Test func pagingStopsWhereOpenverseWouldRefuse() async throws {
        web.serve(openverseAPI) {
            .text(#"{"page_count": 500, "results": [\#(imageJSON(Int($0.address["page"] ?? "") ?? 0))]}"#)
        }
        #expect(try await openverse.search("moth").reduce(0) { $0 + $1.items.count } == 12)
    }

    @Test func throttlingIsNamedAndTheAllowanceIsPassedOn() async throws {
        let headers: HTTPHeaders = [
            "x-ratelimit-limit-anon_sustained": "200/day", "x-ratelimit-available-anon_sustained": "7",
        ]
        web.serve(openverseAPI, .text(#"{"detail": "Request was throttled."}"#, status: 429, headers: headers))
        let figures = Mutex<[Int?]>([])
        let client = Openverse(client: web.client, retryPolicy: .never) { rate in
            figures.withLock { $0 = [rate?.limit, rate?.remaining] }
        }
        let error = await #expect(throws: ServiceError.self) { try await client.search("moth").page() }
        #expect(error?.kind == .throttled)
        #expect(figures.withLock { $0 } == [200, 7])
    }

    @Test(arguments: [
        ("https://openverse.org/image/\(imageID(1))?q=moth", true),
        ("openverse.org/es/image/\(imageID(1).uppercased())/", true),
        ("https://openverse.org/audio/\(imageID(1))", false), ("https://openverse.org/image/moth", false),
        ("https://notopenverse.org/image/\(imageID(1))", false),
    ])
    func readsTheLinkOfAnImage(link: String, isOne: Bool) {
        #expect(Openverse.imageID(inLink: link) == (isOne ? imageID(1) : nil))
    }
}
