import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel

/// What ffprobe finds in a recording.
package struct SoundFile: Sendable {
    private struct Report: Decodable {
        struct Stream: Decodable {
            let codecType: String?
            let channels: Int?
            let disposition: [String: Int]?

            /// Cover art is a video stream too.
            var isMovingPicture: Bool {
                codecType == "video" && disposition?["attached_pic"] != 1 && disposition?["timed_thumbnails"] != 1
            }
        }

        struct Mark: Decodable {
            let startTime: String?
            let tags: [String: String]?
        }

        struct Format: Decodable {
            let duration: String?
        }

        let streams: [Stream]
        let chapters: [Mark]
        let format: Format
    }

    let path: String
    let channelCount: Int
    let hasVideo: Bool
    /// For some formats it is an estimate.
    package let seconds: Double
    /// In order of time.
    package let chapters: [Chapter]

    /// This call blocks.
    package init(path: String) throws(SoundError) {
        guard let ffprobe = FFmpeg.prober else { throw .notInstalled }
        let entries =
            "format=duration:stream=codec_type,channels:stream_disposition:chapter=start_time:chapter_tags=title"
        let arguments = ["-v", "error", "-of", "json", "-show_entries", entries] + FFmpeg.input(path)
        let outcome = ffprobe.run(arguments, timeLimit: .seconds(30))
        guard outcome.succeeded, let report = Self.report(from: outcome.output),
            let sound = report.streams.first(where: { $0.codecType == "audio" })
        else { throw .unreadable }

        self.path = path
        channelCount = sound.channels ?? 2
        hasVideo = report.streams.contains(where: \.isMovingPicture)
        seconds = report.format.duration.flatMap(FeedValues.seconds) ?? 0
        chapters = report.chapters.map { mark in
            Chapter(
                startSeconds: mark.startTime.flatMap(FeedValues.seconds) ?? 0, title: mark.tags?["title"]?.trimmed ?? ""
            )
        }.sorted { $0.startSeconds < $1.startSeconds }
    }

    private static func report(from json: [UInt8]) -> Report? {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return try? decoder.decode(Report.self, from: Data(json))
    }
}
