import SatchelBase
import TestSupport
import Testing

struct WebAddressTests {
    @Test(arguments: [
        ("g", "http://a/b/c/g"), ("./g/", "http://a/b/c/g/"), ("/g", "http://a/g"), ("//g/h", "http://g/h"),
        ("?y", "http://a/b/c/d?y"), ("#s", "http://a/b/c/d?q#s"), ("..", "http://a/b/"), ("../../../g", "http://a/g"),
        ("https://x/../y", "https://x/../y"), ("a%2Fb c.mp3?x=%3D", "http://a/b/c/a%2Fb c.mp3?x=%3D"),
    ])
    func resolves(reference: String, expected: String) {
        #expect(WebAddress("http://a/b/c/d?q").resolving(reference).text == expected)
    }

    @Test func escapesOnlyWhatMustBe() {
        #expect(
            WebAddress("https://é.example/a b%2Fé?x=%3D+é").escaped.text
                == "https://é.example/a%20b%2F%C3%A9?x=%3D+%C3%A9")
    }

    @Test func keepsAnyTextAsWritten() {
        var random = SeededRandom(seed: 2)
        for _ in 1...3000 {
            let text = random.text(
                of: ["http:", "//", "/", "a", "@", ":", "?", "#", "%2", "é", "\u{301}", "[", " ", ".."], count: 0...9)
            #expect(Array(WebAddress(text).text.utf8) == Array(text.utf8))
            #expect(text.escapedForURL.percentDecoded == text)
        }
    }

    @Test func originIgnoresCaseAndTheDefaultPort() {
        #expect(WebAddress("HTTPS://me:p@ss@Example.COM:443/x").origin == "https://example.com")
        #expect(WebAddress("http://[::1]:8080/").host == "::1")
    }

    @Test func messagesHoldNoSecrets() {
        let address = WebAddress("https://me:hunter2@paid.example/rss?show=7&auth=hunter2&api_key=hunter2")
        #expect(address.displayName == "https://paid.example/rss?show=7&auth=…&api_key=…")
        #expect(Credentials(in: address)?.password == "hunter2")
        #expect(!"\(Credentials(in: address) as Any)".contains("hunter2"))
    }
}
