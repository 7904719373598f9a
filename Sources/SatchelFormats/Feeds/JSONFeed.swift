import Foundation
import SatchelBase
import SatchelModel

/// Reads JSON Feed 1 and 1.1.
enum JSONFeed {
    static func read(_ bytes: ArraySlice<UInt8>, base: WebAddress?) throws(FeedError) -> Feed {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        // Caches append a comment after the document.
        let json = bytes.lastIndex { $0 == "}" }.map { bytes[...$0] } ?? bytes
        let document: Document
        do {
            document = try decoder.decode(Document.self, from: Data(json))
        } catch DecodingError.dataCorrupted {
            throw bytes.last { !$0.isASCIISpace } == UInt8(ascii: "}")
                ? .malformed(Message("it is not valid JSON, or is cut off")) : .cutOff
        } catch {
            throw .otherJSON
        }
        guard document.version?.value != nil || document.title?.value != nil else {
            throw .otherJSON
        }

        var details = ShowDetails()
        details.websiteURL = FeedValues.link(document.homePageUrl?.value, base: base)
        details.language = document.language?.value

        var item = Item(
            kind: .show, title: FeedValues.title(document.title?.value) ?? base?.host.nonEmpty ?? "Untitled")
        item.creators = names(document.authors, document.author)
        item.url = base?.text
        item.imageURL = FeedValues.link(document.icon?.value ?? document.favicon?.value, base: base)
        item.details = .show(details)
        return Feed(
            item: item, notes: document.description?.value.map(Entities.escape),
            entries: document.items.compactMap { $0.value.flatMap { entry($0, base: base) } },
            nextPageURL: FeedValues.link(document.nextUrl?.value, base: base))
    }

    private static func entry(_ post: Post, base: WebAddress?) -> Feed.Entry? {
        let enclosure = post.attachments?.value?.compactMap(\.value).firstValue { attachment in
            Enclosure(
                url: attachment.url, type: attachment.mimeType?.value,
                length: attachment.sizeInBytes?.text.flatMap { Int($0) },
                duration: FeedValues.duration(attachment.durationInSeconds?.text.flatMap(FeedValues.seconds)),
                base: base)
        }
        guard let enclosure else { return nil }
        let notes =
            post.contentHtml?.value?.nonEmpty ?? (post.contentText?.value ?? post.summary?.value).map(Entities.escape)
        var item = Item(
            kind: .episode,
            title: FeedValues.title(post.title?.value) ?? FeedValues.standInTitle(notes: notes, mediaURL: enclosure.url)
        )
        item.guid = post.id?.text?.trimmed.nonEmpty
        item.creators = names(post.authors, post.author)
        item.url = FeedValues.link(post.url?.value, base: base)
        item.mediaURL = enclosure.url
        item.mediaType = enclosure.type
        item.imageURL = FeedValues.link(post.image?.value, base: base)
        item.published = [post.datePublished, post.dateModified].firstValue {
            $0?.value.flatMap(Timestamp.parseWholeSeconds)
        }
        item.durationSeconds = enclosure.duration
        item.details = .episode(EpisodeDetails())
        return Feed.Entry(item: item, notes: notes, mediaLength: enclosure.length)
    }

    private static func names(_ authors: Lenient<[Author]>?, _ author: Lenient<Author>?) -> [String] {
        (authors?.value?.map(\.name) ?? [author?.value?.name]).compactMap(FeedValues.title)
    }
}

private struct Document: Decodable {
    let version, title, homePageUrl, description, icon, favicon, language, nextUrl: Lenient<String>?
    let author: Lenient<Author>?
    let authors: Lenient<[Author]>?
    let items: [Lenient<Post>]
}

private struct Post: Decodable {
    let id: TextOrNumber?
    let title, url, image, contentHtml, contentText, summary, datePublished, dateModified: Lenient<String>?
    let author: Lenient<Author>?
    let authors: Lenient<[Author]>?
    let attachments: Lenient<[Lenient<Attachment>]>?
}

private struct Attachment: Decodable {
    let url: String
    let mimeType: Lenient<String>?
    let sizeInBytes, durationInSeconds: TextOrNumber?
}

private struct Author: Decodable {
    let name: String?
}
