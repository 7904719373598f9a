import Foundation
import SatchelBase
import SatchelModel

/// A Podcasting 2.0 chapters file.
package enum ChaptersFile {
    private struct Document: Decodable {
        let chapters: [Lenient<Entry>]
    }

    private struct Entry: Decodable {
        let startTime: TextOrNumber
        let title, url, img: Lenient<String>?
        let toc: Lenient<Bool>?
    }

    /// In order of time, without the entries that are marked as not for the table of contents.
    package static func read(_ bytes: [UInt8]) throws(FeedError) -> [Chapter] {
        guard let document = try? JSONDecoder().decode(Document.self, from: Data(TextDecoding.utf8(from: bytes))) else {
            throw .malformed(Message("it is not a JSON chapters file"))
        }
        return document.chapters.compactMap(\.value).compactMap { entry in
            guard entry.toc?.value != false, let start = entry.startTime.text.flatMap(FeedValues.seconds) else {
                return nil
            }
            return Chapter(
                startSeconds: start, title: FeedValues.title(entry.title?.value) ?? "", url: entry.url?.value,
                imageURL: entry.img?.value)
        }.sorted { $0.startSeconds < $1.startSeconds }
    }
}
