import TestSupport
import Testing

@testable import SatchelLibrary

struct PodcastingTagTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    /// Each file is given as its language, or - for none, and its type.
    @Test(arguments: [
        ("en", ["es vtt", "- vtt"], "- vtt"), ("en-US", ["es vtt", "EN-gb srt"], "EN-gb srt"),
        ("", ["es vtt", "- srt"], "- srt"), ("pt_BR", ["en vtt", "pt srt", "pt vtt"], "pt vtt"),
        ("de", ["es srt", "en vtt"], "en vtt"),
    ])
    func theTranscriptIsInTheShowsLanguage(language: String, files: [String], expected: String) async throws {
        let tags = files.enumerated().map { index, file in
            let parts = file.split(separator: " ")
            fixture.web.serve("https://cdn.example/\(index)", .text("WEBVTT\n\n00:01.000 --> 00:02.000\n\(file)"))
            let attribute = parts[0] == "-" ? "" : #"language="\#(parts[0])""#
            return #"<podcast:transcript url="https://cdn.example/\#(index)" type="text/\#(parts[1])" \#(attribute)/>"#
        }
        let episodes = try await fixture.subscribe(
            feed("<language>\(language)</language>", episode(1, more: tags.joined())))
        #expect(
            try await fixture.library.transcripts(for: .owner).cues(of: episodes[0].id).map(\.text) == [expected])
    }

    @Test(arguments: [
        #"<podcast:image href="loop" type="video/mp4"/><podcast:image href="art.jpg"/>"#,
        #"<podcast:image href="loop.mp4?v=1" purpose="artwork"/><podcast:image href="art.jpg" type="image/jpeg"/>"#,
        #"<podcast:image href="any.jpg"/><podcast:image href="art.jpg" purpose="social Artwork"/>"#,
        #"<podcast:image href="wide.jpg" purpose="banner"/><image><url>art.jpg</url></image>"#,
        #"<itunes:image href="loop.mov"/><podcast:image href="art.jpg"/>"#,
    ])
    func artworkIsAStillThatIsMeantAsArtwork(tags: String) async throws {
        try await fixture.subscribe(feed(tags, episode(1)))
        #expect(try await fixture.shows().map(\.imageURL) == ["https://feeds.example/art.jpg"])
    }
}
