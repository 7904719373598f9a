import Foundation
import SatchelFormats
import SatchelModel
import TestSupport
import Testing

struct CompanionTests {
    /// A file as editors save it: plain, with a byte order mark and CRLF, with CR alone, and in UTF-16.
    func savedForms(of text: String) -> [[UInt8]] {
        [
            Array(text.utf8), Array(("\u{FEFF}" + text.replacing("\n", with: "\r\n")).utf8),
            Array(text.replacing("\n", with: "\r").utf8),
            [0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] },
        ]
    }

    @Test func readsChaptersInOrderAndSkipsWhatMakesNoSense() throws {
        let json = """
            {"version": "1.2.0", "chapters": [
              {"startTime": "90.5", "title": " Café "}, {"startTime": 0, "title": "Dusk", "url": null},
              {"startTime": 30, "toc": false}, {"title": "No time"}, {"startTime": -1}, {"startTime": 1e300}, 7]}
            """
        for bytes in savedForms(of: json) {
            #expect(
                try ChaptersFile.read(bytes) == [
                    Chapter(startSeconds: 0, title: "Dusk"), Chapter(startSeconds: 90.5, title: "Café"),
                ])
        }
        #expect(throws: FeedError.self) { try ChaptersFile.read(Array("<html>Not found".utf8)) }
    }

    @Test(arguments: [
        "WEBVTT\n\nNOTE draft\n\nintro\n00:01.500 --> 00:02.000 align:start\nCafé &amp;\n<i>moths</i>.\n\n01:00:00.000 --> 01:00:01.000\nBye.",
        "1\n00:00:01,500 --> 00:00:02,000\nCafé &\n\n2\n00:00:02,000 --> 00:00:03,000\nmoths.\n\n3\n01:00:00,000 --> 01:00:01,000\nBye.\n",
        #"{"segments": [{"startTime": 1.5, "body": "Café & moths."}, {"startTime": "3600", "body": "Bye."}, {}]}"#,
    ])
    func readsTimedTranscripts(text: String) throws {
        for bytes in savedForms(of: text) {
            let cues = try TranscriptFile.read(bytes)
            #expect(cues.map(\.text) == ["Café & moths.", "Bye."])
            #expect(cues.map(\.startSeconds) == [1.5, 3600])
        }
    }

    @Test(arguments: [
        (["[intro music]", "Welcome."], 2, ["[intro music]", "Welcome."]),
        (["so I said", "welcome."], 150, ["so I said", "welcome."]),
        (["so I said", "welcome."], 2, ["so I said welcome."]),
        (["He said \"stop.\"", "I did."], 2, ["He said \"stop.\"", "I did."]),
        (["Sarah: Hello there", "Gillian: Hi."], 2, ["Sarah: Hello there", "Gillian: Hi."]),
        (["東京", "大学。"], 2, ["東京大学。"]),
        ([#"{\an8}Top."#, "Bottom."], 2, ["Top.", "Bottom."]),
    ])
    func onlyWhatGoesOnWithASentenceIsJoinedToIt(texts: [String], gap: Int, expected: [String]) throws {
        let second = "00:\(gap / 60):\(gap % 60 + 1)"
        let srt = "1\n00:00:01,000 --> 00:00:02,000\n\(texts[0])\n2\n\(second),000 --> \(second),900\n\(texts[1])\n"
        #expect(try TranscriptFile.read(Array(srt.utf8)).map(\.text) == expected)
    }

    @Test(arguments: [
        #"{"segments": [{"start": 9, "text": " Two."}, {"start": 1, "text": " One."}]}"#,
        #"[{"startTime": 1, "body": "One."}, {"startTime": 9, "body": "Two."}]"#,
        #"[\#n  {"startTime": 1, "body": "One."},\#n  {"startTime": 9, "body": "Two."}\#n]"#,
    ])
    func readsOtherProgramsJSONInOrderOfTime(json: String) throws {
        #expect(try TranscriptFile.read(Array(json.utf8)).map(\.text) == ["One.", "Two."])
    }

    @Test func noBreakSpacesAroundATimeAreNotPartOfWhatWasSaid() throws {
        let cues = try TranscriptFile.read(Array("Ada:\u{A0}[0:05]:\u{A0}Hello.".utf8))
        #expect(cues.map(\.speaker) == ["Ada"])
        #expect(cues.map(\.text) == ["Hello."])
    }

    @Test func whatHoldsNoWordsGivesNone() throws {
        #expect(try TranscriptFile.read(Array("WEBVTT\n\n".utf8)).isEmpty)
        #expect(throws: FeedError.self) { try TranscriptFile.read(Array(#"[{"code": 403}]"#.utf8)) }
    }

    @Test func aNewSpeakerStartsANewPassage() throws {
        let vtt = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ada>So\n\n00:02.000 --> 00:03.000\n<v Bo>yes"
        #expect(try TranscriptFile.read(Array(vtt.utf8)).map(\.speaker) == ["Ada", "Bo"])
    }

    @Test func readsAPageAsParagraphsAndRefusesOtherFiles() throws {
        #expect(try TranscriptFile.read(Array("<p>One.</p><p>Two.</p>".utf8)).map(\.text) == ["One.", "Two."])
        #expect(throws: FeedError.self) { try TranscriptFile.read(image()) }
    }
}
