import Foundation
import SatchelBase
import TestSupport
import Testing

struct TimestampTests {
    @Test(arguments: [
        "Tue, 05 Mar 2024 10:00:00 +0000", "5 Mar 2024 10:00 GMT", "Friday, 5 March 24 10:00:00 UT",
        "Tue,05 Mar 2024 10:00:00",
        "Tue, 05 Mar 2024 12:00:00 GMT+0200", "Tue, 05 Mar 2024 12:00:00 CEST", "Tue, 05 Mar 2024 05:00:00 EST",
        "Tue, 05 Mar 2024 15:30:00 +05:30", "Tue, 05 Mar 2024 02:00:00 -0800 (PST)", "Tue, 05 Mar 2024 10:00:00 0000",
        "Tue, 05 Mar 2024 13:00:00 UTC+3", "Tue, 05 Mar 2024 03:00:00 -700", "March 5th, 2024 10:00 AM",
        "Tue Mar  5 10:00:00 2024",
        "Tue Mar 05 2024 11:00:00 GMT+0100 (Central European Time)", "05-Mar-2024 10:00:00 Z",
        "Di, 05 Mär 2024 11:00:00 MEZ",
        "mar., 05 mars 2024 10:00:00 +0000", "Mon, 04 Mar 2024 10:00:00 PM -1200", "2024-03-05T10:00:00Z",
        "2024-03-05 10:00",
        "2024-03-05T10:00:00.999Z", "2024-03-05T06:00:00-04:00", "2024-03-05T11:00:00+01", "20240305T100000Z",
        "2024/03/05 10:00:00", "5 Mar 2024 05:00 - 0500", "5 Mar 2024 05:00 −0500", "4 Mar 2024 10:00 p.m. -1200",
        "5\u{A0}Mar\u{A0}2024 5:00\u{202F}AM\u{A0}EST", "March 5, 2024 - 10:00", "4 mar 2024 10:00 p. m. -1200",
    ])
    func spellingsOfOneMoment(text: String) {
        #expect(Timestamp.parseWholeSeconds(text)?.formatted(.iso8601) == "2024-03-05T10:00:00Z")
    }

    @Test(arguments: [
        "", "soon", "2024", "Tue, 30 Feb 2024 10:00:00 GMT", "29 Feb 2023", "05 Mar 2024 41:00:00", "05 Mar 2024 10:61",
        "2024-13-01",
        "0000-00-00 00:00:00", "Mon, 30 Nov -0001 00:00:00 +0000", "01/02/2024", "05 Mar 99999999999999999999999",
        "05 Mar 2024 10:00 +9999",
    ])
    func nonsenseIsLeftOut(text: String) {
        #expect(Timestamp.parse(text) == nil)
    }

    @Test func tuesdayInFrenchIsNotMarch() {
        #expect(Timestamp.parse("mar., 02 juil. 2024")?.formatted(.iso8601) == "2024-07-02T00:00:00Z")
    }

    @Test(
        arguments: [
            ("ke, 06 marras 2024", nil, "2024-11-06"), ("ср, 14 февр. 2024", nil, "2024-02-14"),
            ("6. marraskuuta 2024", "fi", "2024-11-06"), ("Wed, 06 Mar 2024", "fi", "2024-03-06"),
            ("19 de março de 2024", nil, "2024-03-19"), ("Sal, 12 Kas 2024", "tr-TR", "2024-11-12"),
            ("6 listopada 2024", "pl", "2024-11-06"), ("6 listopada 2024", "hr_HR", "2024-10-06"),
            ("6 červen 2024", "cs", "2024-06-06"), ("周三, 06 11月 2024", "zh", "2024-11-06"),
            ("5 Sept 2024", nil, "2024-09-05"),
            ("1er aout 2024", nil, "2024-08-01"), ("Tue Mar 5 10:00:00 UTC 2024", nil, "2024-03-05"),
            ("10:00, 5 March 2024", nil, "2024-03-05"), ("5 Mar 2024", "not a tag", "2024-03-05"),
            ("6 listopada 2024", nil, nil), ("06 marzipan 2024", nil, nil), ("mar, 06 xyz 2024", "es", nil),
            ("mar xyz 06 2024", nil, nil), ("06 decoy 2024", "en", nil),
        ] as [(String, String?, String?)])
    func aMonthIsReadInItsLanguageOrNotAtAll(text: String, language: String?, day: String?) {
        let date = Timestamp.parse(text, language: language)
        #expect(date.map { String($0.formatted(.iso8601).prefix(10)) } == day)
    }

    @Test(arguments: ["de", "es", "fi", "fr", "el", "he", "hu", "pl", "pt", "ro", "ru", "sv", "tr", "uk", "ca", "hi"])
    func everyMonthThatFoundationWritesIsReadBack(language: String) {
        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: language)
        formatter.timeZone = .gmt
        for format in ["EEE, dd MMM yyyy HH:mm:ss Z", "d MMMM yyyy HH:mm"] {
            formatter.dateFormat = format
            for month in 0..<12 {
                let date = Date(timeIntervalSince1970: 1_704_708_000 + Double(month) * 30 * 86_400)
                let text = formatter.string(from: date)
                #expect(Timestamp.parse(text, language: language) == date, "\(text)")
            }
        }
    }

    @Test func fractionsAreKeptOnRequest() {
        #expect(Timestamp.parse("1970-01-01T00:00:01.25Z")?.timeIntervalSince1970 == 1.25)
    }

    @Test func agreesWithFoundationOverFourCenturies() {
        var random = SeededRandom(seed: 1)
        for _ in 1...2000 {
            let date = Date(timeIntervalSince1970: Double(random.number(-6_000_000_000...6_000_000_000)))
            #expect(Timestamp.parse(date.formatted(.iso8601)) == date)
        }
    }

    @Test(arguments: [
        ("2026-01-31T08:15:00Z", 0.0), ("2026-01-31T08:15:00.250z", 0.25), ("2026-01-31 09:15:00+01:00", 0),
        ("2026-01-31T05:15-0300", 0), ("20260131T081500Z", 0), ("2026-01-31T08:15:00", 0), ("2026-01-31", -29_700),
    ])
    func programsMaySendAnyFormOfISO8601(text: String, offset: Double) {
        #expect(Timestamp.parseISO8601(text)?.timeIntervalSince1970 == 1_769_847_300 + offset)
    }

    @Test(arguments: [
        "banana 3 mei 20", "Sat, 31 Jan 2026 08:15:00 GMT", "31/01/2026", "2026-01-31 banana",
        "2026-01-31T08:15:00 CET",
        "2026-01-31T08:15:00Zbanana", "2026-02-30T08:15:00Z", "2026-01-31T", "",
    ])
    func programsMaySendNothingElse(text: String) {
        #expect(Timestamp.parseISO8601(text) == nil)
    }
}
