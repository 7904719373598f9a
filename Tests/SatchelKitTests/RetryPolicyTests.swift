import SatchelKit
import TestSupport
import Testing

struct RetryPolicyTests {
    let web = FakeWeb()
    let clock = ManualClock()

    func lookUp() -> Task<[YouTube.Video], any Error> {
        let youTube = YouTube(key: "key", client: web.client, retryPolicy: RetryPolicy(clock: clock))
        return Task { try await youTube.videos(ids: ["a"]) }
    }

    @Test func backsOffAndHonoursRetryAfter() async throws {
        let slowDown = Reply.text("", status: 429, headers: ["Retry-After": "4"])
        web.serve(youTubeAPI + "videos", .text("", status: 503), slowDown, youTubeList([]))
        let task = lookUp()
        for count in 1...2 {
            #expect(try await eventually { clock.sleeps.values.count == count })
            #expect(web.requests().count == count)
            clock.advance(by: .seconds(4))
        }
        #expect(try await task.value == [])
        #expect(clock.sleeps.values == [.milliseconds(500), .seconds(4)])
    }

    @Test func givesUpAfterTwoRetries() async {
        web.serve(youTubeAPI + "videos", .text("", status: 503, headers: ["Retry-After": "0"]))
        await #expect(throws: ServiceError.self) { try await lookUp().value }
        #expect(web.requests().count == 3)
    }

    @Test(arguments: [
        youTubeError(400, "keyInvalid"), youTubeError(429, "rateLimitExceeded", "Search Queries per day"),
        .text("<html>"),
        .text("", status: 429, headers: ["Retry-After": "60"]),
        Reply.text("{}").cut(after: 1, by: .timedOut(.seconds(1))),
    ])
    func doesNotAskAgainWhenThatCannotHelp(reply: Reply) async {
        web.serve(youTubeAPI + "videos", reply)
        await #expect(throws: ServiceError.self) { try await lookUp().value }
        #expect(web.requests().count == 1)
    }

    @Test func aPauseCanBeCancelled() async throws {
        web.serve(youTubeAPI + "videos", .text("", status: 503))
        let task = lookUp()
        #expect(try await eventually { !clock.sleeps.values.isEmpty })
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
    }
}
