import Foundation
import SatchelBase
import SatchelModel

/// Writes a recording again as AAC, with shorter silences or even voices. It listens once, and then writes.
package struct SoundRenderer: Sendable {
    private struct Analysis {
        var silences: [Range<Double>] = []
        /// Of the whole, in LUFS.
        var loudness = SoundRenderer.targetLoudness
    }

    private static let sampleRate = 44_100
    /// ffmpeg reports times with six digits, which past a day are too coarse to cut by.
    private static let hourLimit = 24
    /// In dB. Anything below it is silence, in a recording that is at least `speechMargin` louder.
    private static let usualSilence = -40.0
    private static let speechMargin = 14.0
    private static let targetLoudness = -18.0
    /// In dB. More would only bring up the noise.
    private static let gainLimit = 24.0

    private let source: SoundFile
    private let effects: SoundEffects
    private let ffmpeg: Program

    package init(_ source: SoundFile, effects: SoundEffects) throws(SoundError) {
        guard let ffmpeg = FFmpeg.converter else { throw .notInstalled }
        guard !source.hasVideo else { throw .isVideo }
        guard source.seconds <= Double(Self.hourLimit * 3600) else { throw .tooLong(hours: Self.hourLimit) }
        self.source = source
        self.effects = effects
        self.ffmpeg = ffmpeg
    }

    /// About how large the result will be.
    package var expectedBytes: Int { Int(source.seconds) * bitsPerSecond / 8 }

    /// Writes an M4A file, and a script beside it which is then deleted. Returns what was left out.
    package func render(to path: String) async throws -> [Cut] {
        var analysis = try await analyze(silenceBelow: Self.usualSilence)
        let quietSilence = analysis.loudness - Self.speechMargin
        if effects.trimsSilence, quietSilence < Self.usualSilence {
            analysis = try await analyze(silenceBelow: quietSilence)
        }
        let list = CutList(silences: effects.trimsSilence ? analysis.silences : [])

        // The cuts of a long recording do not fit into one argument.
        let script = URL(filePath: path + ".filters")
        try Data(filters(cutting: list, loudness: analysis.loudness).utf8).write(to: script)
        defer { try? FileManager.default.removeItem(at: script) }
        let outcome = try await run([
            "-loglevel", "error", "-filter_script:a", script.path, "-map_metadata", "-1", "-map_chapters", "-1",
            "-c:a", "aac", "-aac_coder", "fast", "-b:a", String(bitsPerSecond),
            "-movflags", "+faststart", "-f", "ipod", "-y", "file:" + path,
        ])
        guard outcome.succeeded else { throw SoundError.notWritten }
        return list.cuts
    }

    private var isMono: Bool { source.channelCount == 1 }
    private var bitsPerSecond: Int { isMono ? 64_000 : 96_000 }

    /// Both passes begin so, and therefore count the same samples.
    private var commonFilters: [String] {
        ["aformat=sample_rates=\(Self.sampleRate):channel_layouts=\(isMono ? "mono" : "stereo")", "asetpts=N/SR/TB"]
    }

    private func filters(cutting list: CutList, loudness: Double) -> String {
        var filters = commonFilters
        if !list.frames.isEmpty {
            let frameLength = Self.sampleRate / CutList.framesPerSecond
            filters += ["asetnsamples=n=\(frameLength):p=0", "aselect='\(list.selection)'", "asetpts=N/SR/TB"]
        }
        if effects.boostsVoice {
            // The first brings the whole to one loudness, and the second evens out speakers over a few seconds.
            let gain = min(Self.targetLoudness - loudness, Self.gainLimit)
            filters += ["volume=\(gain)dB:precision=float", "dynaudnorm=f=250:g=11:m=4:r=0.125:p=0.89"]
        }
        return filters.joined(separator: ",")
    }

    private func analyze(silenceBelow level: Double) async throws -> Analysis {
        let filters = commonFilters + ["silencedetect=n=\(level)dB:d=0.4", "ebur128=framelog=verbose"]
        let outcome = try await run([
            "-af", filters.joined(separator: ","), "-map_metadata", "-1", "-map_chapters", "-1", "-f", "null", "-",
        ])
        guard outcome.succeeded else { throw SoundError.unreadable }

        // The log also quotes the file's tags, so only lines that begin as the filters' do are believed.
        var analysis = Analysis()
        var start: Double?
        for line in String(decoding: outcome.log, as: UTF8.self).split(whereSeparator: \.isNewline) {
            if let match = line.prefixMatch(
                of: /\[silencedetect[^\]]*\] silence_(start|end): (-?\d{1,6}(?:\.\d+)?)(?: |$)/)
            {
                let seconds = max(Double(match.2) ?? 0, analysis.silences.last?.upperBound ?? 0)
                if let start, match.1 == "end", start < seconds { analysis.silences.append(start..<seconds) }
                start = match.1 == "start" ? seconds : nil
            } else if let match = line.wholeMatch(of: /\ {4}I: +(-?\d{1,2}\.\d) LUFS/), let loudness = Double(match.1) {
                analysis.loudness = loudness
            }
        }
        return analysis
    }

    /// A slow computer that is busy with other work may need as long as the recording lasts.
    private func run(_ output: [String]) async throws -> Program.Outcome {
        let general = ["-nostdin", "-hide_banner", "-nostats", "-filter_threads", "1", "-threads", "1"]
        return try await ffmpeg.runInBackground(
            general + FFmpeg.input(source.path) + ["-map", "0:a:0"] + output, timeLimit: .seconds(source.seconds + 300))
    }
}
