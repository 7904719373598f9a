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
            let codecName: String?
            let bitRate: String?
            let disposition: [String: Int]?
            let tags: [String: String]?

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
            let size: String?
            let tags: [String: String]?
        }

        let streams: [Stream]
        let chapters: [Mark]
        let format: Format
    }

    let path: String
    let channelCount: Int
    package let hasVideo: Bool
    package let hasCover: Bool
    /// By their names in lower case.
    let tags: [String: String]
    /// For some formats it is an estimate.
    package let seconds: Double
    /// False if it has no length, or is far smaller than its header says, as a file that is half copied is.
    package let isWhole: Bool
    /// In order of time.
    package let chapters: [Chapter]

    /// This call blocks.
    package init(path: String) throws(SoundError) {
        guard let ffprobe = FFmpeg.prober else { throw .notInstalled }
        let entries = [
            "format=duration,size", "format_tags", "stream=codec_type,codec_name,channels,bit_rate",
            "stream_disposition", "stream_tags",
            "chapter=start_time", "chapter_tags=title",
        ].joined(separator: ":")
        let arguments = ["-v", "error", "-of", "json", "-show_entries", entries] + FFmpeg.input(path)
        let outcome = ffprobe.run(arguments, timeLimit: .seconds(30))
        guard outcome.succeeded, let report = Self.report(from: outcome.output),
            let sound = report.streams.first(where: { $0.codecType == "audio" })
        else { throw .unreadable }

        self.path = path
        channelCount = sound.channels ?? 2
        hasVideo = report.streams.contains(where: \.isMovingPicture)
        hasCover = report.streams.contains { $0.disposition?["attached_pic"] == 1 }
        // Ogg keeps its tags with the stream. In MP4 those are only about the track, such as `SoundHandler`.
        let ofStream = sound.tags?["handler_name"] == nil ? sound.tags : nil
        let found = [report.format.tags, ofStream].flatMap { $0 ?? [:] }
        tags = Dictionary(found.map { ($0.key.lowercased(), $0.value) }) { first, _ in first }
        seconds = report.format.duration.flatMap(FeedValues.seconds) ?? 0
        // Other codecs state a rate that they only aim for.
        let rate = ["mp3", "aac"].contains(sound.codecName) ? sound.bitRate.flatMap(Double.init) : nil
        let size = report.format.size.flatMap(Double.init) ?? .infinity
        isWhole = seconds > 0 && (rate ?? 0) / 8 * seconds * 0.8 <= size
        chapters = report.chapters.map { mark in
            Chapter(
                startSeconds: mark.startTime.flatMap(FeedValues.seconds) ?? 0, title: mark.tags?["title"]?.trimmed ?? ""
            )
        }.sorted { $0.startSeconds < $1.startSeconds }
    }

    /// The picture inside a recording, as it is stored. This call blocks.
    package static func cover(in path: String) -> [UInt8]? {
        let output = ["-map", "0:v:0", "-codec", "copy", "-frames:v", "1", "-f", "image2pipe", "pipe:1"]
        let outcome = FFmpeg.converter?.run(
            ["-nostdin", "-v", "error"] + FFmpeg.input(path) + output, timeLimit: .seconds(30))
        return outcome?.succeeded == true ? outcome?.output : nil
    }

    private static func report(from json: [UInt8]) -> Report? {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return try? decoder.decode(Report.self, from: Data(json))
    }
}
