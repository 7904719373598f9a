import HTTPServer
import SatchelBase
import TestSupport
import Testing

struct MessageTests {
    @Test(arguments: [
        ("bytes=0-9", ByteRange.part(0..<10)), ("bytes=90-", .part(90..<100)), ("bytes=-5", .part(95..<100)),
        ("bytes=-500", .part(0..<100)), ("bytes=50-99999999999999999999", .part(50..<100)),
        ("bytes=100-", .unsatisfiable), ("bytes=-0", .unsatisfiable), ("bytes=9-1", .whole),
        ("bytes=0-1,5-6", .whole), ("pages=1-2", .whole), ("bytes=+1-2", .whole),
    ])
    func readsRanges(header: String, range: ByteRange) {
        #expect(ByteRange(header, length: 100) == range)
    }

    @Test func noRangeReachesOutsideTheBody() {
        var random = SeededRandom(seed: 1)
        for _ in 0..<3000 {
            let header = "bytes=" + random.text(of: ["-", "-", "0", "7", "9223372036854775807", ","], count: 1...4)
            let length = random.number(0...80)
            guard case .part(let range) = ByteRange(header, length: length) else { continue }
            #expect(!range.isEmpty && range.clamped(to: 0..<length) == range, "\(header) of \(length)")
        }
    }

    @Test func readsForms() {
        let fields = Fields(urlEncoded: "q=a+b%2Bc%26%C3%A9&blank=&item=1&item=2&broken=100%&flag".utf8)
        #expect(fields["q"] == "a b+c&é")
        #expect(fields["blank"] == nil)
        #expect(fields.all("item") == ["1", "2"])
        #expect(fields["broken"] == "100%")
    }

    @Test func readsPathsAndCookies() {
        let request = Request(
            method: "GET", path: "/a%2Fb/c", query: Fields(), headers: ["cookie": "not_id=1; id=2"], peer: "::1"
        ) { _, _, _ in nil }
        #expect(request.segments == ["a/b", "c"])
        #expect(request.cookie("id") == "2")
    }
}
