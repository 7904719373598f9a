import Foundation
import SatchelBase
import SatchelKit

package let youTubeAPI = "https://youtube.googleapis.com/youtube/v3/"
package let unsplashAPI = "https://api.unsplash.com/"
package let openverseAPI = "https://api.openverse.org/v1/images/"
package let oEmbedURL = "https://www.youtube.com/oembed"
package let channelID = "UCmothsmothsmothsmoths00"
package let channelFeedURL = "https://www.youtube.com/feeds/videos.xml?channel_id=" + channelID

package func videoID(_ number: Int) -> String { "video" + String(format: "%06d", number) }
package func photoID(_ number: Int) -> String { "photo-" + String(format: "%05d", number) }
package func imageID(_ number: Int) -> String { "0a000000-0000-4000-8000-" + String(format: "%012d", number) }

package func videoSnippet(title: String) -> String {
    let sizes = [("default", 120), ("medium", 320), ("high", 480)].map { name, width in
        #""\#(name)": {"url": "https://i.ytimg.com/\#(name).jpg", "width": \#(width)}"#
    }
    return """
        "snippet": {"title": "\(title)", "description": "On lamps & wings", "publishedAt": "2026-03-01T10:00:00.000Z",
          "channelId": "\(channelID)", "channelTitle": "Moth TV", "thumbnails": {\(sizes.joined(separator: ","))}}
        """
}

package func searchHit(_ number: Int, title: String? = nil) -> String {
    #"{"id": {"kind": "youtube#video", "videoId": "\#(videoID(number))"}, \#(videoSnippet(title: title ?? "Hit \(number)"))}"#
}

package func youTubeList(_ items: [String], next: String? = nil) -> Reply {
    .text(#"{\#(next.map { #""nextPageToken": "\#($0)", "# } ?? "")"items": [\#(items.joined(separator: ","))]}"#)
}

package func youTubeError(_ status: Int, _ reason: String, _ message: String = "") -> Reply {
    .text(#"{"error": {"message": "\#(message)", "errors": [{"reason": "\#(reason)"}]}}"#, status: status)
}

/// A channel's feed. Even numbers are Shorts.
package func channelFeed(_ numbers: Int...) -> Reply { channelFeed(numbers) }

package func channelFeed(_ numbers: some Sequence<Int>) -> Reply {
    let entries = numbers.map { number in
        let (id, date) = (videoID(number), Date(timeIntervalSince1970: 1_800_000_000 + Double(number) * 60))
        return """
            <entry><id>yt:video:\(id)</id><yt:videoId>\(id)</yt:videoId><title>Upload \(number)</title>
            <link href="https://www.youtube.com/\(number.isMultiple(of: 2) ? "shorts/" : "watch?v=")\(id)"/>
            <published>\(date.formatted(.iso8601))</published></entry>
            """
    }
    return .file(
        """
        <feed xmlns="http://www.w3.org/2005/Atom" xmlns:yt="http://www.youtube.com/xml/schemas/2015">
        <yt:channelId>\(channelID.dropFirst(2))</yt:channelId><title>Moth TV</title>\(entries.joined())</feed>
        """.utf8)
}

package func photoJSON(_ number: Int) -> String {
    let sizes = ["raw", "full", "regular", "small", "thumb"].map {
        #""\#($0)": "https://images.unsplash.com/\#(number)-\#($0)?ixid=7""#
    }
    return """
        {"id": "\(photoID(number))", "width": 3000, "height": 2000, "color": "#5E7285", "likes": 2, "description": null,
         "alt_description": "moth number \(number)", "created_at": "2015-04-10T12:03:03-04:00",
         "urls": {\(sizes.joined(separator: ","))},
         "links": {"download_location": "https://elsewhere.example/download?ixid=found-by-\(number)"},
         "user": {"username": "lamp", "name": "Lamp Studio", "bio": "Night work", "location": "Oslo", "total_photos": 55,
                  "portfolio_url": "https://lamp.example", "profile_image": {"large": "https://images.unsplash.com/lamp"}}}
        """
}

/// Even numbers have only the fields that Openverse always gives.
package func imageJSON(_ number: Int) -> String {
    let bare = #""id": "\#(imageID(number))", "url": "https://host.example/\#(number).png", "license": "by-nd""#
    guard !number.isMultiple(of: 2) else { return #"{\#(bare), "width": null, "creator": null}"# }
    return """
        {\(bare), "title": "Moth \(number)", "creator": "Lamp Studio", "creator_url": "https://host.example/lamp",
         "width": 1024, "height": 683, "license_version": "2.0", "license_url": "https://licence.example/by-nd",
         "thumbnail": "\(openverseAPI)\(imageID(number))/thumb/", "foreign_landing_url": "https://host.example/\(number)",
         "attribution": "Moth \(number) by Lamp Studio is licensed under CC BY-ND 2.0.", "tags": [{"name": "night"}]}
        """
}

extension FakeWeb {
    /// Images 1 and 2 as the results of any search.
    package func serveOpenverse() {
        serve(openverseAPI, .text(#"{"page_count": 1, "results": [\#(imageJSON(1)), \#(imageJSON(2))]}"#))
        for number in 1...2 {
            serve("\(openverseAPI)\(imageID(number))/", .text(imageJSON(number)))
            serve("https://host.example/\(number).png", .file(image(count: 5000)))
        }
    }

    /// Two pages of results, 1 to 3 and 3 to 5, and a channel whose uploads are 1 and 7.
    package func serveYouTube(titled title: String = "Video") {
        serve(youTubeAPI + "search") { request in
            request.address["pageToken"] == nil
                ? youTubeList((1...3).map { searchHit($0) }, next: "more") : youTubeList((3...5).map { searchHit($0) })
        }
        serve(youTubeAPI + "videos") { request in
            let ids = (request.address["id"] ?? "").split(separator: ",")
            return youTubeList(
                ids.compactMap { Int($0.dropFirst(5)) }.map { number in
                    """
                    {"id": "\(videoID(number))", \(videoSnippet(title: "\(title) \(number)")),
                     "contentDetails": {"duration": "PT21M3S"}, "statistics": {"viewCount": "12345"},
                     "status": {"embeddable": true, "madeForKids": false}}
                    """
                })
        }
        let channel = """
            {"id": "\(channelID)", "snippet": {"title": "Moth TV", "thumbnails": {"high": {"url": "https://yt3.ggpht.com/moth"}}},
             "contentDetails": {"relatedPlaylists": {"uploads": "UU1"}}}
            """
        serve(youTubeAPI + "channels") { youTubeList($0.address["forHandle"] == "@nobody" ? [] : [channel]) }
        let uploads = [
            (1, #", "videoPublishedAt": "2027-02-01T00:00:00Z""#),
            (7, #", "videoPublishedAt": "2027-02-01T00:00:00Z""#), (9, ""),
        ]
        serve(
            youTubeAPI + "playlistItems",
            youTubeList(
                uploads.map {
                    #"{\#(videoSnippet(title: "Entry")), "contentDetails": {"videoId": "\#(videoID($0))"\#($1)}}"#
                }))
    }

    /// Two pages of results, 1 to 2 and 2 to 3, and everything about photo 1.
    package func serveUnsplash() {
        let limits: HTTPHeaders = ["x-ratelimit-limit": "50", "x-ratelimit-remaining": "41"]
        let photos = { @Sendable (request: HTTPRequest) in
            "["
                + (request.address["page"] == "1" ? [1, 2] : request.address["page"] == "2" ? [2, 3] : []).map(
                    photoJSON
                ).joined(separator: ",") + "]"
        }
        serve(unsplashAPI + "photos") { .text(photos($0), headers: limits) }
        serve(unsplashAPI + "search/photos") {
            .text(#"{"total_pages": 2, "results": \#(photos($0))}"#, headers: limits)
        }
        serve(unsplashAPI + "photos/" + photoID(1), .text(photoJSON(1), headers: limits))
        serve(
            unsplashAPI + "photos/\(photoID(1))/download",
            .text(#"{"url": "https://images.unsplash.com/original?ixid=7"}"#))
        serve("https://images.unsplash.com/original", .file(image(count: 5000)))
    }
}
